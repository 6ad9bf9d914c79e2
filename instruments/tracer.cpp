#include "instruments/tracer.h"

#include "instruments/kernel_name.h"

#include <fmt/core.h>

namespace arm_compute::test {
namespace {

class Tracer final : public Instrument, IObserver {
public:
    ~Tracer() override { set_observer(nullptr); }

    void start() override {
        set_observer(this);
        start_ = now_ns();
    }
    void stop(Readings& readings) override {
        events_.push_back({"Runs", "run", {start_, now_ns()}});
        set_observer(nullptr);
        std::ranges::move(std::exchange(events_, {}), std::back_inserter(readings.trace));
    }

private:
    void on_cpu_kernel(const CpuKernelRecord& record) override {
        for (size_t thread = 0; thread < record.threads.size(); ++thread)
            events_.push_back({fmt::format("Thread {}", thread), labelled_name(record), record.threads[thread]});
    }
    void on_gpu_kernel(const GpuKernelRecord& record) override {
        if (record.unavailable.empty())
            events_.push_back({fmt::format("{} queue", to_string(record.backend)), labelled_name(record), record.time});
    }

    int64_t start_ = 0;
    std::vector<TraceEvent> events_;
};

} // namespace

std::unique_ptr<Instrument> make_tracer() {
    return std::make_unique<Tracer>();
}

} // namespace arm_compute::test
