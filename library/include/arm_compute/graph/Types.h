#pragma once

#include "arm_compute/runtime/GpuTuner.h"

#include <functional>
#include <set>

namespace arm_compute::graph {

/// A node's place in its graph. A node makes exactly one tensor, so this names the tensor too.
using NodeID = uint32_t;
/// Stands for an optional input that is absent.
inline constexpr NodeID EmptyNodeID = ~NodeID{0};

/// UNSPECIFIED means NEON.
enum class Target { UNSPECIFIED, NEON, CL, GC };
Backend backend_of(Target target);
Target target_of(Backend backend);

enum class EltwiseOperation { Add, Sub, Mul };

/// The optimisations, in the order in which they run. A graph runs with any of them switched off.
enum class Pass {
    FuseQuantization,       ///< Dequantize, a float node [, Activation], Quantize becomes one quantised node.
    FoldBatchNormalization, ///< Into the weights and biases of the layer before.
    FuseResiduals,          ///< An addition into the convolution that makes one of its terms.
    FuseActivations,        ///< Into the node before.
    ChooseLayouts,          ///< Feature maps are NHWC inside the graph, and weights are permuted as they load.
    ConcatenateInPlace,     ///< The parts are computed into views of the whole.
    WorkInPlace,            ///< A result takes the place of an input that nothing else needs; a reshape is a view.
    PlanMemory,             ///< Tensors that are never live together share memory, and so do the layers' scratch.
};
inline constexpr std::array all_passes{
    Pass::FuseQuantization, Pass::FoldBatchNormalization, Pass::FuseResiduals, Pass::FuseActivations,
    Pass::ChooseLayouts,    Pass::ConcatenateInPlace,     Pass::WorkInPlace,   Pass::PlanMemory};
/// As in "fuse-activations".
std::string_view to_string(Pass pass);

/// Takes one line, without its newline.
using Logger = std::function<void(const std::string&)>;

struct GraphConfig {
    /// Sets the process's Scheduler when the graph is finalised: 0 is its default, and a negative value leaves it.
    int num_threads = -1;
    /// Sets enable_fast_math in every convolution and fully connected layer.
    bool fast_math = false;
    /// On a GPU: tunes the kernels that `tuner_file` lacks while the graph is finalised, and saves them there.
    /// Without it the file is only read, if it exists. A tuner that the caller has attached takes the place of both.
    bool use_tuner = false;
    CLTunerMode tuner_mode = CLTunerMode::NORMAL;
    std::string tuner_file{}; ///< Empty means none.
    std::set<Pass> disabled_passes{};
    /// If set, is told what each pass did, which algorithm each layer got, and how memory was planned.
    Logger log{};
};

} // namespace arm_compute::graph
