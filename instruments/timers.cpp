// The wall clock, and the per-kernel timers of the scheduler and the two GPU APIs, with their timestamp variants.
#include "arm_compute/runtime/Devices.h"
#include "instruments/kernel_name.h"
#include "instruments/scale.h"

#include <fmt/format.h>

#include <cmath>

namespace arm_compute::test {
namespace {

enum class Reports { Durations, Timestamps };

class Timer : public Instrument {
public:
    Timer(const Scale& scale, const InstrumentSettings& /*settings*/, std::string prefix, Reports reports)
        : scale_(scale), prefix_(std::move(prefix)), reports_(reports) {}

protected:
    bool stamps() const { return reports_ == Reports::Timestamps; }
    std::string key(std::string_view name) const { return fmt::format("{}/{}", prefix_, name); }

    void add_duration(Readings& readings, std::string_view name, double nanoseconds) const {
        readings.add(key(name), nanoseconds / scale_.divisor, scale_.unit);
    }
    void add_stamp(Readings& readings, std::string_view name, int64_t nanoseconds) const {
        readings.add(key(name), std::floor(static_cast<double>(nanoseconds) / scale_.divisor), scale_.unit);
    }
    void add_span(Readings& readings, const std::string& name, TimeSpan time) const {
        if (!stamps()) return add_duration(readings, name, static_cast<double>(time.duration()));
        add_stamp(readings, "[start]" + name, time.start);
        add_stamp(readings, "[end]" + name, time.end);
    }

private:
    Scale scale_;
    std::string prefix_;
    Reports reports_;
};

class WallClock final : public Timer {
public:
    using Timer::Timer;

    void start() override { start_ = now_ns(); }
    void stop(Readings& readings) override {
        const int64_t end = now_ns();
        add_span(readings, "Wall clock time", {start_, end});
    }
    bool adopt_samples(std::span<const double> nanoseconds, Readings& readings) override {
        if (stamps()) return false;
        for (const double sample : nanoseconds) add_duration(readings, "Wall clock time", sample);
        return true;
    }

private:
    int64_t start_ = 0;
};

class SchedulerTimer final : public Timer, IObserver {
public:
    using Timer::Timer;
    ~SchedulerTimer() override { set_observer(nullptr); }

    void start() override {
        kernels_.clear();
        set_observer(this);
    }
    void stop(Readings& readings) override {
        set_observer(nullptr);
        if (kernels_.empty()) readings.unavailable(key("Kernels"), "no kernel ran on the library's CPU scheduler");
        for (size_t i = 0; i < kernels_.size(); ++i) {
            const std::string name = fmt::format("{} #{}", kernels_[i].name, i);
            add_span(readings, name, kernels_[i].time);
            if (!stamps() && kernels_[i].threads > 1)
                readings.add(key(name + " imbalance"), kernels_[i].imbalance, "%");
        }
    }

private:
    struct Kernel {
        std::string name;
        TimeSpan time;
        size_t threads;
        double imbalance; ///< The share of the busiest thread's time that the average thread was idle.
    };

    void on_cpu_kernel(const CpuKernelRecord& record) override {
        double longest = 1, total = 0;
        for (const TimeSpan& busy : record.threads) {
            longest = std::max(longest, static_cast<double>(busy.duration()));
            total += static_cast<double>(busy.duration());
        }
        const size_t threads = record.threads.size();
        kernels_.push_back(
            {labelled_name(record), record.time, threads, 100 * (1 - total / static_cast<double>(threads) / longest)});
    }

    std::vector<Kernel> kernels_;
};

class GpuTimer final : public Timer, IObserver {
public:
    GpuTimer(const Scale& scale, const InstrumentSettings& settings, std::string prefix, Reports reports,
             Backend backend)
        : Timer(scale, settings, std::move(prefix), reports), backend_(backend) {}
    ~GpuTimer() override { set_observer(nullptr); }

    void start() override {
        kernels_.clear();
        set_observer(this);
    }
    void stop(Readings& readings) override {
        set_observer(nullptr);
        if (kernels_.empty())
            readings.unavailable(key("Kernels"), fmt::format("no kernel ran on the {} back end", to_string(backend_)));
        for (size_t i = 0; i < kernels_.size(); ++i) {
            const GpuKernelRecord& kernel = kernels_[i];
            const std::string name =
                fmt::format("{} GWS[{}] LWS[{}] #{}", labelled_name(kernel), fmt::join(kernel.global_size, ","),
                            fmt::join(kernel.local_size, ","), i);
            if (!kernel.unavailable.empty()) {
                readings.unavailable(key(name), kernel.unavailable);
                continue;
            }
            add_span(readings, name, kernel.time);
            if (!stamps()) continue;
            add_stamp(readings, "[queued]" + name, kernel.queued);
            add_stamp(readings, "[flushed]" + name, kernel.submitted);
        }
    }
    void end_case(Readings& readings) override {
        if (!stamps() || kernels_.empty() || backend_ != Backend::CL) return;
        // ACL's tools align the two clocks by this pair. Our stamps are on the host's clock already.
        const int64_t now = now_ns();
        readings.add(key("Now Wall clock"), std::floor(static_cast<double>(now) / 1e3), "us");
        add_stamp(readings, "Now OpenCL", now);
    }

private:
    void on_gpu_kernel(const GpuKernelRecord& record) override {
        if (record.backend == backend_) kernels_.push_back(record);
    }

    Backend backend_;
    std::vector<GpuKernelRecord> kernels_;
};

using enum Reports;
const bool registered =
    register_scales<WallClock>("wall_clock_timer", host_time_scales, "Wall clock", Durations) &&
    register_instrument(
        "wall_clock",
        [](const InstrumentSettings& settings) {
            return std::make_unique<WallClock>(host_time_scales[0], settings, "Wall clock", Durations);
        },
        "wall_clock_timer") &&
    register_scales<WallClock>("wall_clock_timestamps", host_time_scales, "Wall clock timestamps", Timestamps) &&
    register_scales<SchedulerTimer>("scheduler_timer", host_time_scales, "SchedulerTimer", Durations) &&
    register_scales<SchedulerTimer>("scheduler_timestamps", host_time_scales, "SchedulerTimestamps", Timestamps) &&
    register_scales<GpuTimer>("opencl_timer", gpu_time_scales, "OpenCLTimer", Durations, Backend::CL) &&
    register_scales<GpuTimer>("opencl_timestamps", gpu_time_scales, "OpenCLTimestamps", Timestamps, Backend::CL) &&
    register_scales<GpuTimer>("gles_timer", gpu_time_scales, "GLESTimer", Durations, Backend::GC) &&
    register_scales<GpuTimer>("gles_timestamps", gpu_time_scales, "GLESTimestamps", Timestamps, Backend::GC);

} // namespace
} // namespace arm_compute::test
