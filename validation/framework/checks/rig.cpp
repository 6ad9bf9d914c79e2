#include "validation/framework/checks/rig.h"

#include "arm_compute/runtime/Scheduler.h"
#include "datasets/npy.h"
#include "datasets/output_file.h"
#include "validation/framework/checks/network.h"

#include <fmt/core.h>

namespace arm_compute::test {

void CaseRun::set_threads(unsigned count) const {
    Scheduler::get().set_num_threads(count);
    if (implementation.set_threads) implementation.set_threads(count);
}

Rig::Rig(const CaseRun& run, Placement placement, const std::string& in_place) : run_(run), in_place_(in_place) {
    const auto place = [&](const TensorSpec& spec, const std::string& sharing) {
        placed_[spec.name] = sharing.empty() ? std::make_shared<PlacedTensor>(spec, run.problem.layout,
                                                                              run.implementation.backend, placement)
                                             : placed_.at(sharing);
        tensors_[spec.name] = placed_[spec.name]->tensor();
    };
    for (const TensorSpec& spec : run.problem.inputs) place(spec, "");
    for (size_t i = 0; i < run.problem.outputs.size(); ++i) place(run.problem.outputs[i].tensor, overwritten_by(i));
    const int64_t start = now_ns();
    kernel_ = run.implementation.configure(run.params, tensors_);
    configure_ns_ = now_ns() - start;
}

std::string Rig::overwritten_by(size_t output) const {
    const std::string& name = run_.problem.outputs[output].tensor.name;
    return run_.problem.is_input(name) ? name : output == 0 ? in_place_ : "";
}

void Rig::load(const Trial& trial) {
    poison_.clear();
    for (size_t i = 0; i < trial.outputs.size(); ++i) {
        const std::string input = overwritten_by(i);
        poison_.push_back(input.empty() ? poison(run_.problem.outputs[i].tensor, trial.outputs[i])
                                        : trial.inputs.at(input));
        output(i).write(poison_[i]);
    }
    for (const auto& [name, values] : trial.inputs) placed_.at(name)->write(values);
    if (kernel_.before_run) kernel_.before_run();
}

void Rig::run(size_t count) const {
    for (size_t i = 0; i < count; ++i) kernel_.run();
    sync(run_.implementation.backend);
}

void Rig::verify_repeated(const Trial& trial) {
    const bool accumulates = std::ranges::any_of(
        run_.problem.outputs, [&](const OutputSpec& spec) { return run_.problem.is_input(spec.tensor.name); });
    accumulates ? check(trial) : verify(trial);
}

Arrays Rig::verify(const Trial& trial) {
    if (kernel_.after_run) kernel_.after_run();
    for (const auto& [name, values] : trial.inputs) {
        bool overwritten = false;
        for (size_t i = 0; i < trial.outputs.size(); ++i) overwritten = overwritten || overwritten_by(i) == name;
        if (!overwritten && placed_.at(name)->read() != values)
            throw Failure(fmt::format("the input {} was changed", name));
    }

    const Implementation& implementation = run_.implementation;
    Accuracy accuracy{run_.result.accuracy.value_or(Accuracy()).worst_share};
    Arrays outputs;
    for (size_t i = 0; i < trial.outputs.size(); ++i) {
        const OutputSpec& spec = run_.problem.outputs[i];
        const std::string& name = spec.tensor.name;
        const Array& got = outputs.emplace(name, output(i).read()).first->second;
        try {
            Allowances allowances{implementation.backend == Backend::GC, implementation.extra_error};
            if (spec.also_valid)
                allowances.also_valid = [&](const Index& index, double value) {
                    return spec.also_valid(trial.inputs, index, value);
                };
            accuracy.worst_share =
                std::max(accuracy.worst_share, compare(name, got, poison_[i], trial.outputs[i], allowances));
            if (trial.kind == FillKind::Ordinary && implementation.extra_error == 0)
                check_bias(name, got, trial.outputs[i]);
        } catch (const Failure&) {
            dump(trial, i, got);
            throw;
        }
        accuracy.checked += trial.outputs[i].values.size();
        accuracy.elements += got.size();
    }
    if (run_.problem.network) accuracy = verify_network(trial, outputs);
    if (run_.problem.check) run_.problem.check(trial.inputs, outputs);
    run_.result.accuracy = accuracy;
    return outputs;
}

Accuracy Rig::verify_network(const Trial& trial, const Arrays& outputs) {
    const Accuracy so_far = run_.result.accuracy.value_or(Accuracy());
    if (verified_.contains(&trial) && verified_.at(&trial) == outputs) return so_far;
    Accuracy accuracy;
    if (kernel_.run_layers)
        accuracy = check_layers(run_.problem, trial, outputs, kernel_.run_layers(),
                                {run_.implementation.backend == Backend::GC});
    else
        check_against_library(run_.problem, trial, outputs);
    verified_[&trial] = outputs;
    accuracy.worst_share = std::max(accuracy.worst_share, so_far.worst_share);
    return accuracy;
}

void Rig::dump(const Trial& trial, size_t index, const Array& got) const {
    if (run_.options.dump_directory.empty()) return;
    const auto folder = std::filesystem::path(run_.options.dump_directory) /
                        fmt::format("{}-{}-{:08x}", run_.implementation.name, run_.implementation.fixture,
                                    stable_hash(run_.c.name()) >> 32);
    std::filesystem::create_directories(folder);
    const auto save = [&](const std::string& name, const Array& array) {
        OutputFile(folder / (name + ".npy")).finish(to_npy(array));
    };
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
