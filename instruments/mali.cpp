#include "instruments/mali.h"

#include <fstream>
#include <set>
#include <sstream>

namespace arm_compute::test {
namespace {

constexpr std::string_view busy_prefix = "drm-engine-", cycles_prefix = "drm-cycles-";

/// The first word after each "key:".
std::map<std::string, std::string> fields_of(const std::filesystem::path& file) {
    std::map<std::string, std::string> fields;
    std::ifstream stream(file);
    for (std::string line, key; std::getline(stream, line);) {
        std::istringstream words(line);
        if (std::getline(words, key, ':')) words >> fields[key];
    }
    return fields;
}

const bool registered = register_scales<Mali>("mali", count_scales);

} // namespace

Mali::Mali(const Scale& scale, const InstrumentSettings& /*settings*/, std::filesystem::path fdinfo)
    : scale_(scale), fdinfo_(std::move(fdinfo)) {}

Mali::Counters Mali::read() const {
    Counters counters;
    std::set<std::string> clients; // Duplicated descriptors show the same client.
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(fdinfo_, ignored)) {
        auto fields = fields_of(entry);
        if ((fields["drm-driver"] != "panfrost" && fields["drm-driver"] != "panthor") ||
            !clients.insert(fields["drm-client-id"]).second)
            continue;
        ++counters["clients"];
        for (const auto& [key, value] : fields)
            if (key.starts_with(cycles_prefix) ||
                (key.starts_with(busy_prefix) && !key.starts_with("drm-engine-capacity-")))
                counters[key] += std::strtoull(value.c_str(), nullptr, 10);
    }
    return counters;
}

void Mali::start() {
    at_start_ = read();
    start_ = now_ns();
}

void Mali::stop(Readings& readings) {
    const int64_t end = now_ns();
    const Counters now = read();
    const std::string prefix = "Mali Counter/";
    if (now.empty())
        return readings.unavailable(prefix + "GPU active", "this process has no Panfrost or Panthor device open");
    readings.add(prefix + "Timespan", static_cast<double>(end - start_), "ns");
    double cycles = 0, busy = 0;
    for (const auto& [key, value] : now) {
        // The kernel allows a counter to step back for a moment.
        const auto used = static_cast<double>(value - std::min(value, at_start_[key]));
        if (key.starts_with(cycles_prefix)) cycles += used;
        if (key.starts_with(busy_prefix)) busy += used;
    }
    const auto report = [&](const char* name, double total, double divisor, const std::string& unit) {
        if (total > 0)
            readings.add(prefix + name, total / divisor, unit);
        else
            readings.unavailable(prefix + name,
                                 "the driver counted nothing; if the case ran on this GPU, write 1 (Panfrost) or 3 "
                                 "(Panthor) to /sys/bus/platform/drivers/pan*/*.gpu/profiling");
    };
    report("GPU active", cycles, scale_.divisor, std::string(scale_.unit) + "cycles");
    report("GPU busy time", busy, 1, "ns");
}

} // namespace arm_compute::test
