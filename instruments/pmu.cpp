#include "instruments/perf_counter.h"
#include "instruments/scale.h"

#include <deque>

namespace arm_compute::test {
namespace {

class Pmu final : public Instrument {
public:
    Pmu(const Scale& scale, const InstrumentSettings& settings) : scale_(scale) {
        for (const std::string& event : settings.pmu_events) events_.push_back({event, event, "events"});
    }

    /// Counters are opened for each run, which also finds the threads that earlier runs started.
    void start() override {
        counters_.clear();
        for (const Event& event : events_) counters_.emplace_back(event.pfm_name);
        for (PerfCounter& counter : counters_) counter.enable(true);
    }

    void stop(Readings& readings) override {
        for (PerfCounter& counter : counters_) counter.enable(false);
        std::vector<EventCount> counts;
        for (size_t i = 0; i < events_.size(); ++i) {
            counts.push_back(counters_[i].read());
            report(readings, events_[i].name, counts[i], scale_.divisor, scale_.unit + events_[i].unit);
        }
        const EventCount &cycles = counts[0], &instructions = counts[1];
        report(readings, "IPC",
               {instructions.value / cycles.value, cycles.scaled || instructions.scaled,
                cycles.unavailable.empty() ? instructions.unavailable : cycles.unavailable},
               1, "instructions/cycle");
        counters_.clear();
    }

private:
    struct Event {
        std::string name, pfm_name, unit;
    };

    static void report(Readings& readings, const std::string& name, const EventCount& count, double divisor,
                       const std::string& unit) {
        const std::string key = "PMU Counter/" + name;
        if (count.unavailable.empty())
            readings.add(key, count.value / divisor, unit).scaled |= count.scaled;
        else
            readings.unavailable(key, count.unavailable);
    }

    Scale scale_;
    std::vector<Event> events_{{"CPU cycles", "perf::PERF_COUNT_HW_CPU_CYCLES", "cycles"},
                               {"CPU instructions", "perf::PERF_COUNT_HW_INSTRUCTIONS", "instructions"},
                               {"Cache misses", "perf::PERF_COUNT_HW_CACHE_MISSES", "misses"},
                               {"Branch misses", "perf::PERF_COUNT_HW_BRANCH_MISSES", "misses"}};
    std::deque<PerfCounter> counters_;
};

const bool registered = register_scales<Pmu>("pmu", count_scales);

} // namespace
} // namespace arm_compute::test
