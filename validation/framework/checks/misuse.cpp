#include "validation/framework/checks/misuse.h"

#include <fmt/core.h>

namespace arm_compute::test {
namespace {

/// A case's tensors without memory, of which one may then be replaced.
class Described {
public:
    explicit Described(const CaseRun& run) : run_(run) {
        for (const TensorSpec& spec : run.problem.tensors()) replace(spec, run.implementation.backend);
    }

    Described& replace(const TensorSpec& spec, Backend backend) {
        tensors[spec.name] = owned_.emplace_back(describe_tensor(spec, run_.problem.layout, backend)).get();
        return *this;
    }
    Described& replace(const TensorSpec& spec) { return replace(spec, run_.implementation.backend); }

    Status validate() const { return run_.implementation.validate(run_.params, tensors); }
    Kernel configure() const { return run_.implementation.configure(run_.params, tensors); }

    Tensors tensors;

private:
    const CaseRun& run_;
    std::vector<std::unique_ptr<ITensor>> owned_;
};

/// Whether `message` has `name` as a word of its own.
bool mentions(const std::string& message, const std::string& name) {
    return name.empty() || (" " + message + " ").find(" " + name + " ") != std::string::npos;
}

void expect_error(const std::function<void()>& call, const char* what, const std::string& misuse,
                  const std::string& name) {
    try {
        call();
    } catch (const Error& error) {
        if (mentions(error.what(), name)) return;
        throw Failure(fmt::format("{} refuses {}, but without naming it: {}", what, misuse, error.what()));
    }
    throw Failure(fmt::format("{} accepts {}", what, misuse));
}

void expect_refusal(const Described& described, const std::string& misuse, const std::string& name) {
    const Status status = described.validate();
    expect_error([&] { status.throw_if_error(); }, "validate()", misuse, name);
    expect_error([&] { described.configure(); }, "configure()", misuse, name);
}

} // namespace

void check_refused(const CaseRun& run) {
    expect_refusal(Described(run), "a case in which " + run.problem.invalid, "");
}

void check_misuse(const CaseRun& run) {
    if (const Status status = Described(run).validate(); !status)
        throw Failure("validate() refuses a valid case: " + status.error_description());
    for (TensorSpec spec : run.problem.tensors()) {
        const std::string name = spec.name;
        const Backend other = run.implementation.backend == Backend::NEON ? Backend::CL : Backend::NEON;
        expect_error([&] { Described(run).replace(spec, other).configure(); }, "configure()",
                     name + " on another device", name);
        if (!spec.optional) {
            Described described(run);
            described.tensors[name] = nullptr;
            expect_refusal(described, "a null " + name, name);
        }
        spec.type = DataType::F64;
        spec.format = Format::UNKNOWN;
        expect_refusal(Described(run).replace(spec), name + " as F64", name);
    }
    for (const OutputSpec& output : run.problem.outputs) {
        TensorSpec spec = output.tensor;
        if (spec.sets_own_shape || run.problem.is_input(spec.name)) continue;
        spec.shape.set(0, spec.shape[0] + spec.channels);
        expect_refusal(Described(run).replace(spec), "an oversized " + spec.name, spec.name);

        spec.shape = {};
        Described described(run);
        const Kernel kernel = described.replace(spec).configure();
        const TensorShape inferred = described.tensors[spec.name]->info()->tensor_shape(),
                          right = Described(run).tensors[spec.name]->info()->tensor_shape();
        if (inferred != right)
            throw Failure(fmt::format("configure() infers {} for {}, but it is {}", to_string(inferred), spec.name,
                                      to_string(right)));
        expect_error(kernel.run, "run()", "tensors without memory", run.problem.tensors().front().name);
    }
}

} // namespace arm_compute::test
