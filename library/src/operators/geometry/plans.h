#pragma once

#include "operators/geometry/sampling.h"
#include "runtime/plan.h"

// The three jobs that the family's operators are made of, each with a plan on the CPU and one on a GPU.
namespace arm_compute::geometry {

struct Resize {
    const ITensor* input;
    ITensor* output;
    InterpolationPolicy policy;
    Axis columns, rows;
    Border border{};
    DataLayout layout = DataLayout::NCHW;
    /// An S16 image to add, with saturation, to the nearest pixels of an S16 input. The output is then S16 or U8.
    const ITensor* addend = nullptr;

    size_t window_area() const { return columns.front().count() * rows.front().count(); }
};

struct Warp {
    enum class Kind { Affine, Perspective, Maps };
    Kind kind;
    const ITensor* input;
    ITensor* output;
    bool bilinear;
    Border border;
    /// For u, v and z in turn: the factors of x and y, and the constant.
    std::array<std::array<float, 3>, 3> matrix{};
    const ITensor *map_x = nullptr, *map_y = nullptr;

    /// The least coordinate whose nearest pixel is pixel 0. Maps are truncated, and the others floored.
    float least_inside() const { return kind == Kind::Maps ? -1 + 0x1p-24F : 0; }
};

/// One pass of Gaussian5x5 over a U8 image, for whichever outputs are not null.
struct PyramidStep {
    const ITensor* source;
    Border border;
    ITensor* copy = nullptr;
    ITensor* residual = nullptr; ///< S16: the source less its blur.
    ITensor* blurred = nullptr;  ///< S16; on a GPU also U8.
    ITensor* next = nullptr;     ///< The blur at `columns` and `rows`.
    Axis columns{}, rows{};
    bool halves = true; ///< Those are every second pixel.
};

PlanPtr plan_on_cpu(const char* name, const Resize& resize);
PlanPtr plan_on_cpu(const char* name, const Warp& warp);
PlanPtr plan_on_cpu(const char* name, const PyramidStep& step);
PlanPtr plan_on_gpu(const char* name, const Resize& resize);
PlanPtr plan_on_gpu(const char* name, const Warp& warp);
PlanPtr plan_on_gpu(const char* name, const PyramidStep& step);

template <class Job>
PlanPtr plan_on(Backend backend, const char* name, const Job& job) {
    return backend == Backend::NEON ? plan_on_cpu(name, job) : plan_on_gpu(name, job);
}

} // namespace arm_compute::geometry
