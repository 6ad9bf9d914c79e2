#include "validation/framework/measuring.h"

#include "instruments/tracer.h"

namespace arm_compute::test {

Measuring::Measuring(const CaseRun& run)
    : readings_(run.result.readings),
      instruments_(make_instruments(run.options.instruments, run.options.instrument_settings)) {
    if (!run.options.trace_file.empty()) instruments_.push_back(make_tracer());
    for (const auto& instrument : instruments_) instrument->begin_case(run.implementation.backend);
}

void Measuring::sample(const Rig& rig, size_t count, std::span<const double> timed_ns,
                       const std::function<void()>& before_each) {
    for (const auto& instrument : instruments_) {
        if (!timed_ns.empty() && instrument->adopt_samples(timed_ns, readings_)) continue;
        for (size_t i = 0; i < count; ++i) {
            if (before_each) before_each();
            instrument->start();
            rig.run();
            instrument->stop(readings_);
        }
    }
}

void Measuring::finish() {
    for (const auto& instrument : instruments_) instrument->end_case(readings_);
}

} // namespace arm_compute::test
