#pragma once

#include "arm_compute/runtime/Devices.h"
#include "instruments/instrument.h"

#include <optional>

// What one case yields. schema/log-v1.schema.json describes the fields.
namespace arm_compute::test {

enum class Outcome { Passed, Failed, Crashed, Timeout, Skipped };
std::string_view to_string(Outcome outcome);

struct Accuracy {
    double worst_share = 0;
    size_t checked = 0, elements = 0;
};

struct Roofline {
    double peak_gflops = 0, copy_gbytes_per_second = 0;
    std::string bound;
    double share = 0;
};

struct Performance {
    unsigned threads = 1;
    std::string cache;
    size_t batch = 1;
    std::string stop_reason;
    double median_us = 0;
    std::vector<double> interval_us, round_medians_us;
    double cpu_us = 0, configure_us = 0, first_run_us = 0;
    double operations = 0, bytes = 0, gflops = 0, gbytes_per_second = 0;
    std::optional<Roofline> roofline;
    std::vector<double> samples_ns, round_cpu_us; ///< Not logged: for pooling rounds, and for Google Benchmark.
};

struct CaseResult {
    Outcome outcome = Outcome::Passed;
    std::vector<std::string> errors, infos;
    Readings readings;
    std::optional<Accuracy> accuracy;
    std::optional<Performance> performance;
    std::optional<DeviceInfo> device;
    double seconds = 0;
    std::string replay;

    bool is_bad() const { return outcome != Outcome::Passed && outcome != Outcome::Skipped; }
    /// Ends the case without a pass, which also withdraws its times.
    void end_as(Outcome ending, std::string why);
};

} // namespace arm_compute::test
