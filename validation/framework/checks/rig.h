#pragma once

#include "validation/framework/case.h"
#include "validation/framework/checks/placed_tensor.h"
#include "validation/framework/checks/trial.h"
#include "validation/framework/options.h"

#include <deque>

namespace arm_compute::test {

/// One case on its way through a runner.
struct CaseRun {
    const Options& options;
    const Case& c;
    const Implementation& implementation;
    Params params;
    Problem problem;
    unsigned threads;
    CaseResult& result;
    /// Names what is being tried, for the message of a failure, a crash or a time-out.
    std::function<void(const std::string&)> announce;

    void set_threads(unsigned count) const;
};

/// An implementation, configured on tensors in one placement.
class Rig {
public:
    /// With `in_place`, that input is also the first output.
    Rig(const CaseRun& run, Placement placement, const std::string& in_place = {});

    const Kernel& kernel() const { return kernel_; }
    int64_t configure_ns() const { return configure_ns_; }

    /// Writes the inputs, and poisons the outputs.
    void load(const Trial& trial);
    /// Runs `count` times and waits for the device.
    void run(size_t count = 1) const;
    /// Checks the guards, that no input changed, and the outputs, which it returns. Throws Failure.
    Arrays verify(const Trial& trial);
    /// The same after any number of runs. An accumulator has moved on by then, so it starts over for one more.
    void verify_repeated(const Trial& trial);

    Arrays check(const Trial& trial) {
        load(trial);
        run();
        return verify(trial);
    }

private:
    PlacedTensor& output(size_t index) { return *placed_.at(run_.problem.outputs[index].tensor.name); }
    /// The input whose memory an output has, if any.
    std::string overwritten_by(size_t output) const;
    Accuracy verify_network(const Trial& trial, const Arrays& outputs);
    void dump(const Trial& trial, size_t index, const Array& got) const;

    const CaseRun& run_;
    std::string in_place_;
    std::map<std::string, std::shared_ptr<PlacedTensor>> placed_;
    Tensors tensors_;
    Kernel kernel_;
    int64_t configure_ns_;
    std::vector<Array> poison_;
    /// A network's outputs that have been traced through its layers, which is too slow to repeat.
    std::map<const Trial*, Arrays> verified_;
};

} // namespace arm_compute::test
