#include "benchmark/start_up.h"

#include <fstream>
#include <malloc.h>

namespace arm_compute::test {

std::optional<double> StartUp::peak() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;)
        if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024;
    return {};
}

std::optional<double> StartUp::restart_peak() {
    malloc_trim(0); // Memory that is free but still resident would be reused unseen.
    return std::ofstream("/proc/self/clear_refs") << '5' << std::flush ? peak() : std::nullopt;
}

StartUp::StartUp() : at_start_(restart_peak()) {}

void StartUp::before_first_run() {
    loading_peak_ = peak();
    loaded_ = restart_peak();
}

void StartUp::after_first_run(double microseconds, Readings& readings) const {
    readings.add("Start-up/Load to first result", microseconds, "us");
    const std::optional<double> running_peak = peak();
    const auto add = [&](const char* key, const std::optional<double>& bytes) {
        if (at_start_ && loaded_ && bytes)
            readings.add(key, *bytes - *at_start_, "bytes");
        else
            readings.unavailable(key, "/proc/self cannot reset and report the peak of resident memory");
    };
    add("Start-up/Peak resident memory", std::max(loading_peak_, running_peak));
    add("Start-up/Resident memory when running", running_peak);
}

} // namespace arm_compute::test
