#pragma once

#include "validation/framework/checks/rig.h"

namespace arm_compute::test {

/// The chosen instruments, over one case. Create it before the rig, and finish it after the rig is gone.
class Measuring {
public:
    explicit Measuring(const CaseRun& run);

    /// Gives each instrument `count` runs of its own, calling `before_each` ahead of them; or `timed_ns`, if it takes
    /// those.
    void sample(const Rig& rig, size_t count, std::span<const double> timed_ns = {},
                const std::function<void()>& before_each = {});
    void finish();

private:
    Readings& readings_;
    std::vector<std::unique_ptr<Instrument>> instruments_;
};

} // namespace arm_compute::test
