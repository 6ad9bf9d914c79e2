#pragma once

#include "gpu/kernel.h"
#include "operators/colour/plans.h"

#include <optional>

namespace arm_compute::colour {

/// Gives a kernel BT.709's factors from YUV to RGB, with 16 bits after the point.
void set_rgb_factors(gpu::Kernel& kernel);

/// A job in the terms of interleave.kernel: each byte of a block of the result, from the same block of the sources.
class Interleave {
public:
    /// Nothing unless the tensors are laid out as that kernel needs.
    static std::optional<Interleave> of(const Shuffle& shuffle);
    static std::optional<Interleave> of(const ToRgb& job);

    PlanPtr plan(const char* name) const;

private:
    struct Source {
        const ITensor* plane;
        size_t bytes;
        std::string_view row; ///< In terms of the result's row, y.
    };

    explicit Interleave(const ITensor* result) : result_(result) {}
    /// Returns the place of its first byte among all the sources'.
    size_t add(const Source& source);
    std::optional<Interleave> if_possible() const;

    const ITensor* result_;
    std::vector<Source> sources_;
    size_t source_bytes_ = 0;
    std::vector<std::string> result_bytes_;
};

} // namespace arm_compute::colour
