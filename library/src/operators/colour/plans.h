#pragma once

#include "core/formats.h"
#include "runtime/plan.h"

// The jobs that the family's operators are made of: moving bytes between planes, and the two directions of BT.709.
namespace arm_compute::colour {

struct Picture {
    std::vector<ChannelLayout> channels;
    std::vector<const ITensor*> planes;
};

inline size_t row_bytes(const ITensor* plane) {
    return plane->info()->dimension(0) * plane->info()->element_size();
}
inline size_t height_of(const ITensor* plane) {
    return plane->info()->dimension(1);
}

/// How the bytes of a unit, which is one pixel or two, are picked from the same unit of up to four sources.
struct Pattern {
    enum class Rows : uint8_t { Same, Repeat, Average };
    static constexpr uint8_t opaque = 0xFF;

    std::array<uint8_t, 4> source_bytes;
    uint8_t result_bytes;
    std::array<uint8_t, 4> picks; ///< Into the sources' bytes end to end, or `opaque` for 255.
    Rows rows = Rows::Same;

    bool operator==(const Pattern&) const = default;
};

struct Shuffle {
    std::vector<const ITensor*> sources;
    const ITensor* result;
    Pattern pattern;
};

/// The shuffles that fill each plane of `to` with the like channels of `from`.
std::vector<Shuffle> shuffles_between(const Picture& from, const Picture& to);

struct ToRgb {
    Picture from;
    const ITensor* to;
};

struct FromRgb {
    const ITensor* from;
    Picture to;
};

namespace bt709 {
inline constexpr double red_in_luma = 0.2126, blue_in_luma = 0.0722;
inline constexpr double red_per_v = 1.5748, blue_per_u = 1.8556, green_per_u = -0.1873, green_per_v = -0.4681;
} // namespace bt709

/// `value` as a fixed-point number with `bits` after the point.
constexpr int fixed_point(double value, int bits) {
    return static_cast<int>(value * (1 << bits) + (value < 0 ? -0.5 : 0.5));
}

PlanPtr plan_on_cpu(const char* name, const std::vector<Shuffle>& shuffles);
PlanPtr plan_on_cpu(const char* name, const ToRgb& job);
PlanPtr plan_on_cpu(const char* name, const FromRgb& job);
PlanPtr plan_on_gpu(const char* name, const std::vector<Shuffle>& shuffles);
PlanPtr plan_on_gpu(const char* name, const ToRgb& job);
PlanPtr plan_on_gpu(const char* name, const FromRgb& job);

} // namespace arm_compute::colour
