#pragma once

#include "gpu/kernel.h"
#include "operators/windows/jobs.h"

namespace arm_compute::windows {

/// Throws LimitExceeded where the driver would silently cut an invocation's loops short.
void check_iterations(Backend backend, size_t iterations);

/// Gives a kernel the sizes and steps of the windows. With `fixed`, their shape and the layout are compiled in.
void add_geometry(gpu::Kernel& kernel, const Windows& windows, bool fixed);

/// Plans a kernel of window_team.kernel with `items` sums, each over about `usual` taps and at most `most`.
PlanPtr plan_teams(Backend backend, gpu::Kernel kernel, size_t items, Size2D usual, Size2D most, bool adjacent);

/// The sliding-window driver. It binds `source` and `result`, and an operator adds what its own file needs.
class WindowKernel {
public:
    /// Regions are windows that window_regions.kernel moves and resizes.
    enum Kind { Unweighted, Weighted, Regions };
    WindowKernel(const char* name, const Windows& windows, Kind kind, gpu::As source = gpu::As::Value);

    gpu::Kernel& kernel() { return kernel_; }
    /// An argument that is compiled in if the windows' shape is.
    void add_constant(std::string_view name, size_t value);
    PlanPtr plan() &&;

private:
    Windows w_;
    Kind kind_;
    size_t strip_; ///< Rows for each invocation of window_strip.kernel, or 0 for window_any.kernel.
    gpu::Kernel kernel_;
    size_t items_;
};

} // namespace arm_compute::windows
