#pragma once

#include "arm_compute/core/IGpuTensor.h"
#include "gpu/device.h"
#include "runtime/plan.h"

#include <functional>

namespace arm_compute::gpu {

/// The text of a kernel file that the build embedded, by its file name.
std::string_view embedded_source(std::string_view file);

/// Whether every row of the tensor is whole, aligned groups of four elements, which kernels then move as one vector.
bool has_aligned_rows(const TensorInfo& info);
/// The same for groups of so many bytes.
bool has_rows_aligned_to(const TensorInfo& info, size_t bytes);

/// What a kernel loads from a tensor and stores to it.
enum class As {
    Value,   ///< ivec4 for integers. vec4 for floats, and for the real values of a quantised type with one scale.
    Integer, ///< ivec4 of a quantised type's stored integers.
    Bits,    ///< ivec4 of any type's bits, so that one program serves all types of a size.
    Words,   ///< ivec4 of the memory's 32-bit words, which indices then count. The tensor must start on one.
};

/// One kernel, in the language common to OpenCL C and GLSL ES (docs/gpu-kernels.md), with its tensors and arguments.
class Kernel {
public:
    Kernel(Backend backend, const char* name, std::initializer_list<std::string_view> files);

    /// The kernel gets `<name>_load`, `_load4`, `_gather` and, for an output, `_store4`.
    /// `aligned` promises that it only ever moves whole, aligned groups of four.
    Kernel& input(const std::string& name, const ITensor& tensor, bool aligned, As as = As::Value);
    Kernel& output(const std::string& name, const ITensor& tensor, bool aligned, As as = As::Value);
    /// A macro. Each new value costs a compilation.
    Kernel& define(std::string_view name, std::string_view value);
    Kernel& define(std::string_view name, size_t value) { return define(name, std::to_string(value)); }
    /// A run-time int or float. After build(), this changes the value for later launches.
    Kernel& argument(std::string_view name, size_t value);
    Kernel& argument(std::string_view name, int value);
    Kernel& argument(std::string_view name, float value);
    /// Lets the kernel call ACTIVATE(vec4).
    Kernel& activation(const ActivationLayerInfo& info);

    /// Has build() start from `preferred` in place of 128. The kernel must be right for every power of two from 16 to
    /// `largest`, among which the tuner chooses.
    Kernel& group_sizes(size_t preferred, size_t largest);

    /// Compiles for the largest GROUP_SIZE, up to the preferred one, that the device can run this kernel with.
    void build();
    /// Compiles for this GROUP_SIZE alone, and says whether the device can run the result.
    bool try_build(size_t group_size);
    size_t group_size() const { return group_size_; }
    /// Queues at least `groups` work-groups; a kernel ignores a GROUP_INDEX past its work.
    void launch(size_t groups);

private:
    friend PlanPtr plan_groups(Kernel kernel, const std::function<size_t(size_t)>& groups);

    struct BoundTensor {
        std::string name;
        const IGpuTensor* tensor;
        bool aligned, written;
        As as;
    };
    struct Argument {
        std::string name;
        bool is_float;
    };

    Kernel& bind(BoundTensor tensor);
    Kernel& set(std::string_view name, int32_t bits, bool is_float);
    std::string source() const;
    std::string tuning_key() const;
    std::vector<size_t> sizes_to_try() const;

    Backend backend_;
    Device& device_;
    const char* name_;
    std::vector<std::string_view> files_;
    std::string defines_;
    std::vector<BoundTensor> tensors_;
    std::vector<Argument> arguments_;
    std::vector<int32_t> values_;
    size_t preferred_group_ = preferred_group_size, largest_group_ = 0, group_size_ = 0;
    Program* program_ = nullptr;
};

/// A plan of one launch of `groups(GROUP_SIZE)` work-groups. The tuner chooses their size unless the kernel is built.
PlanPtr plan_groups(Kernel kernel, const std::function<size_t(size_t group_size)>& groups);

/// The same, with at least `invocations` of them.
PlanPtr plan_launch(Kernel kernel, size_t invocations);

} // namespace arm_compute::gpu
