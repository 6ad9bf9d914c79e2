#include "instruments/scale.h"

namespace arm_compute::test {
namespace {

/// What the library allocates on one back end, per run and over the whole case.
class MemoryInstrument final : public Instrument {
public:
    MemoryInstrument(const Scale& scale, const InstrumentSettings& /*settings*/, const std::string& prefix,
                     Backend backend)
        : scale_(scale), prefix_(prefix + "/"), backend_(backend) {}

    void begin_case(Backend /*backend*/) override {
        reset_peak_memory(backend_);
        at_begin_ = memory_usage(backend_);
    }
    void start() override { at_start_ = memory_usage(backend_); }
    void stop(Readings& readings) override {
        const MemoryUsage now = memory_usage(backend_);
        add_count(readings, "Num buffers allocated per run", now.allocations - at_start_.allocations);
        add_bytes(readings, "Total memory allocated per run", now.total_bytes, at_start_.total_bytes);
        add_bytes(readings, "Memory in use at start of run", at_start_.bytes_in_use, at_begin_.bytes_in_use);
    }
    void end_case(Readings& readings) override {
        const MemoryUsage now = memory_usage(backend_);
        add_count(readings, "Num buffers", now.allocations - at_begin_.allocations);
        add_bytes(readings, "Total memory allocated", now.total_bytes, at_begin_.total_bytes);
        add_bytes(readings, "Max memory allocated", now.peak_bytes, at_begin_.bytes_in_use);
        add_bytes(readings, "Memory leaked", now.bytes_in_use, at_begin_.bytes_in_use);
        if (backend_ == Backend::NEON) return;
        add_count(readings, "Num programs in cache", now.programs);
        add_bytes(readings, "Total programs memory in cache", now.program_bytes, 0);
    }

private:
    void add_count(Readings& readings, const char* name, size_t count) const {
        readings.add(prefix_ + name, static_cast<double>(count), "");
    }
    void add_bytes(Readings& readings, const char* name, size_t bytes, size_t baseline) const {
        readings.add(prefix_ + name, (static_cast<double>(bytes) - static_cast<double>(baseline)) / scale_.divisor,
                     scale_.unit);
    }

    Scale scale_;
    std::string prefix_;
    Backend backend_;
    MemoryUsage at_begin_, at_start_;
};

const bool registered =
    register_scales<MemoryInstrument>("host_memory_usage", count_scales, "HostMemoryUsage", Backend::NEON) &&
    register_scales<MemoryInstrument>("opencl_memory_usage", count_scales, "OpenCLMemoryUsage", Backend::CL) &&
    register_scales<MemoryInstrument>("gles_memory_usage", count_scales, "GLESMemoryUsage", Backend::GC);

} // namespace
} // namespace arm_compute::test
