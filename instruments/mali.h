#pragma once

#include "instruments/scale.h"

#include <filesystem>

namespace arm_compute::test {

/// A Mali GPU's busy time and cycles, from the DRM usage statistics that Panfrost and Panthor put in fdinfo.
class Mali final : public Instrument {
public:
    Mali(const Scale& scale, const InstrumentSettings& settings, std::filesystem::path fdinfo = "/proc/self/fdinfo");

    void start() override;
    void stop(Readings& readings) override;

private:
    /// By fdinfo key, summed over this process's clients of the GPU.
    using Counters = std::map<std::string, uint64_t>;
    Counters read() const;

    Scale scale_;
    std::filesystem::path fdinfo_;
    Counters at_start_;
    int64_t start_ = 0;
};

} // namespace arm_compute::test
