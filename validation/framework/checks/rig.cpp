#include "validation/framework/checks/rig.h"

#include "arm_compute/runtime/Scheduler.h"
#include "datasets/npy.h"
#include "validation/framework/checks/comparison.h"
#include "validation/framework/logs/output_file.h"

#include <fmt/core.h>

namespace arm_compute::test {

void CaseRun::set_threads(unsigned count) const {
    Scheduler::get().set_num_threads(count);
    if (implementation.set_threads) implementation.set_threads(count);
}

Rig::Rig(const CaseRun& run, Placement placement, const std::string& in_place) : run_(run), in_place_(in_place) {
    for (const TensorSpec& spec : run.problem.tensors()) {
        const bool shared = !in_place.empty() && spec.name == run.problem.outputs[0].tensor.name;
        placed_[spec.name] = shared ? placed_.at(in_place) : std::make_shared<PlacedTensor>(spec, run.problem.layout, run.implementation.backend, placement);
        tensors_[spec.name] = placed_[spec.name]->tensor();
    }
    const int64_t start = now_ns();
    kernel_ = run.implementation.configure(run.params, tensors_);
    configure_ns_ = now_ns() - start;
}

void Rig::load(const Trial& trial) {
    poison_.clear();
    for (size_t i = 0; i < trial.outputs.size(); ++i) {
        poison_.push_back(i == 0 && !in_place_.empty() ? trial.inputs.at(in_place_) : poison(run_.problem.outputs[i].tensor, trial.outputs[i]));
        output(i).write(poison_[i]);
    }
    for (const auto& [name, values] : trial.inputs) placed_.at(name)->write(values);
    if (kernel_.before_run) kernel_.before_run();
}

void Rig::run(size_t count) const {
    for (size_t i = 0; i < count; ++i) kernel_.run();
    sync(run_.implementation.backend);
}

std::vector<Array> Rig::verify(const Trial& trial) {
    if (kernel_.after_run) kernel_.after_run();
    for (const auto& [name, values] : trial.inputs)
        if (name != in_place_ && placed_.at(name)->read() != values) throw Failure(fmt::format("the input {} was changed", name));

    const Implementation& implementation = run_.implementation;
    Accuracy accuracy{run_.result.accuracy.value_or(Accuracy()).worst_share};
    std::vector<Array> outputs;
    for (size_t i = 0; i < trial.outputs.size(); ++i) {
        const std::string& name = run_.problem.outputs[i].tensor.name;
        const Array& got = outputs.emplace_back(output(i).read());
        try {
            const Allowances allowances{implementation.backend == Backend::GC, implementation.extra_error};
            accuracy.worst_share = std::max(accuracy.worst_share, compare(name, got, poison_[i], trial.outputs[i], allowances));
            if (trial.kind == FillKind::Ordinary && implementation.extra_error == 0) check_bias(name, got, trial.outputs[i]);
        } catch (const Failure&) {
            dump(trial, i, got);
            throw;
        }
        accuracy.checked += trial.outputs[i].values.size();
        accuracy.elements += got.size();
    }
    run_.result.accuracy = accuracy;
    return outputs;
}

void Rig::dump(const Trial& trial, size_t index, const Array& got) const {
    if (run_.options.dump_directory.empty()) return;
    const auto folder = std::filesystem::path(run_.options.dump_directory) /
                        fmt::format("{}-{}-{:08x}", run_.implementation.name, run_.implementation.fixture, stable_hash(run_.c.name()) >> 32);
    std::filesystem::create_directories(folder);
    const auto save = [&](const std::string& name, const Array& array) { OutputFile(folder / (name + ".npy")).finish(to_npy(array)); };
    // Where the reference was not asked or has no answer, the two files agree.
    Array wanted = got;
    const Expectations& expected = trial.outputs[index];
    for (size_t i = 0; i < expected.values.size(); ++i)
        if (expected.values[i].is_defined()) wanted.set(expected.position(i), expected.values[i].value);
    for (const auto& [name, values] : trial.inputs) save(name, values);
    save(run_.problem.outputs[index].tensor.name + "-got", got);
    save(run_.problem.outputs[index].tensor.name + "-expected", wanted);
    run_.result.infos.push_back("The tensors are in " + folder.string());
}

} // namespace arm_compute::test
