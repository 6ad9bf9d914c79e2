#pragma once

#include "arm_compute/core/ITensor.h"
#include "datasets/dataset.h"
#include "datasets/fill.h"
#include "reference/expected.h"

// A fixture says what an operator computes; an implementation is anything that can compute it.
namespace arm_compute::test {

using reference::Array;
using reference::Arrays;
using reference::Expected;
using reference::Index;

struct TensorSpec {
    std::string name; ///< The argument's name, which error messages must use.
    TensorShape shape;
    DataType type;
    Fill fill{};
    bool optional = false;       ///< The operator also accepts null here.
    bool may_be_output = false;  ///< An input that the first output may overwrite, if shape and type agree.
    bool sets_own_shape = false; ///< An output whose shape is the caller's choice, and so cannot be inferred.
    /// Channels are interleaved, and `shape` counts them in dimension 0: a 4x2 RGB image is {12, 2}.
    size_t channels = 1;
    Format format = Format::UNKNOWN;
    QuantizationInfo quantization{};

    Array make_array() const { return {shape, type, quantization}; }
    reference::Storage storage() const { return {type, quantization}; }
};

/// An output with an input's name is that tensor, read and written: an accumulator.
struct OutputSpec {
    TensorSpec tensor;
    std::function<reference::Oracle(const Arrays& inputs)> reference;
    /// Where a result is discontinuous (a tie, an angle that wraps): whether a value that misses the reference is also
    /// right.
    std::function<bool(const Arrays& inputs, const Index& index, double got)> also_valid{};
};

struct Network;

/// One case of a fixture.
struct Problem {
    std::vector<TensorSpec> inputs;
    std::vector<OutputSpec> outputs;
    size_t terms = 1;      ///< How many elements of an input meet in one element of an output.
    double operations = 0; ///< Floating-point ones, for the roofline. Its bytes are those of all the tensors.
    DataLayout layout = DataLayout::NCHW;
    std::string invalid{}; ///< If not empty, why the operator must refuse these parameters.

    /// For results that cannot be judged element by element, such as lists in any order. Throws Failure.
    /// Their references may then leave every element undefined, and this answers for the case proving something.
    std::function<void(const Arrays& inputs, const Arrays& outputs)> check{};
    /// For a whole network, which is judged layer by layer instead of by its outputs' references.
    std::shared_ptr<const Network> network{};

    bool is_input(const std::string& name) const;
    /// Inputs, then outputs.
    std::vector<TensorSpec> tensors() const;
    double bytes() const;
};

enum class Mode { Precommit, Nightly, All, Disabled };

/// A named dataset, and when each runner takes it.
struct Suite {
    std::string name;
    std::function<Dataset()> dataset; ///< Called once the assets are known.
    std::optional<Mode> validated, timed;
};

/// Many quick cases that aim at tails and borders: validated on every commit, never timed.
Suite small(const Dataset& dataset);
/// Sizes that users run: timed on every commit, validated nightly.
Suite typical(const Dataset& dataset, std::string name = "RunTypical");
Suite large(const Dataset& dataset);
/// Parameters that validate() must refuse.
Suite invalid(const Dataset& dataset);
/// `dataset` for each photograph in the assets directory, under the key Image.
Suite photographs(const Dataset& dataset);

struct Fixture {
    std::string name;
    std::vector<Parameter> parameters;
    std::function<Problem(const Params&)> problem; ///< Gets every declared key.
    std::vector<Suite> suites;
};

/// A case's tensors, by name. Those the case leaves out are null.
class Tensors {
public:
    ITensor*& operator[](const std::string& name) { return tensors_[name]; }
    ITensor* operator[](const std::string& name) const { return tensors_.contains(name) ? tensors_.at(name) : nullptr; }

    /// The element at `index` of a host tensor, by reference. A dimension of size 1 repeats.
    template <class T>
    T& at(const std::string& name, const Index& index = {}) const {
        return *static_cast<T*>(address(name, index));
    }
    /// In elements.
    size_t stride(const std::string& name, size_t dimension) const;

private:
    void* address(const std::string& name, const Index& index) const;

    std::map<std::string, ITensor*> tensors_;
};

/// An implementation, configured for one case. Only `run` is required, and only it is timed.
struct Kernel {
    std::function<void()> run;
    std::function<void()> prepare{};                 ///< The weights will not change any more.
    std::function<void()> before_run{}, after_run{}; ///< To and from a layout of the implementation's own.
    /// For a network: runs once more, and gives the result of each node that was not fused into a later one.
    std::function<std::map<uint32_t, Array>()> run_layers{};
};

/// A check did not hold.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Thrown by configure to skip a case.
class Unsupported : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Implementation {
    std::string name; ///< The first part of its cases' names.
    std::string fixture;
    /// The tensors have memory but no data yet. They stay where they are for the life of the kernel.
    std::function<Kernel(const Params&, const Tensors&)> configure;
    Backend backend = Backend::NEON;
    /// If given, it and `configure` are also tried on misuse, which both must refuse.
    std::function<Status(const Params&, const Tensors&)> validate{};
    /// For threads of its own; the library's scheduler is set in any case.
    std::function<void(unsigned)> set_threads{};
    /// A peer promises less than we do: it gets only dense tensors of ordinary values, and may vary with its threads.
    bool is_peer = false;
    /// Added to every bound where a peer's definition differs from ours, as by rounding where we truncate.
    double extra_error = 0;
};

/// Both return true, so that they can initialise a static.
bool add_fixture(Fixture fixture);
bool add_implementation(Implementation implementation);

/// In the order of their ids: NEON, CL and GC first, then by name.
std::vector<const Implementation*> implementations();
const Fixture& fixture_of(const Implementation& implementation);

} // namespace arm_compute::test
