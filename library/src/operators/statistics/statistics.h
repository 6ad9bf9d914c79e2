#pragma once

#include "arm_compute/core/IArray.h"
#include "runtime/plan.h"

// What the statistics operators ask of a back end, and the last steps that all back ends share.
namespace arm_compute::statistics {

/// The pixels to measure, as rows in memory: a single long one if there are no gaps.
struct Area {
    /// The image's valid region.
    explicit Area(const ITensor& image);

    size_t pixels() const { return row_length * rows; }

    const ITensor* image;
    size_t left, top, width; ///< Of the region, to turn a place in raster order into coordinates.
    size_t first, stride;    ///< In elements.
    size_t row_length, rows;
};

/// The values from `offset` on, `range` of them, spread over the U32 elements of `counts`.
struct Bins {
    ITensor* counts;
    int32_t offset = 0;
    uint32_t range = 256;
};

struct Moments {
    uint64_t sum = 0, squares = 0;
};

struct MomentResults {
    float *mean, *stddev;

    void write(const Moments& moments, uint64_t pixels) const;
};

/// Where the minimum or the maximum goes. Only `value` must be given.
struct ExtremeResults {
    void* value;
    ICoordinates2DArray* locations;
    uint32_t* count;

    /// The value and the count; a back end fills the list itself.
    void write(DataType type, float extreme, uint32_t occurrences) const;
};

PlanPtr plan_gpu_histogram(const char* name, const Area& area, const Bins& bins);
/// From the 256 counts of `pixels` pixels to the U8 table that equalises them.
PlanPtr plan_gpu_equalizer(const ITensor& counts, size_t pixels, ITensor& table);
PlanPtr plan_gpu_integral(const ITensor& input, ITensor& output);
PlanPtr plan_gpu_moments(const Area& area, const MomentResults& results);
PlanPtr plan_gpu_extremes(const Area& area, const ExtremeResults& min, const ExtremeResults& max);

/// A plan that calls `body`, which owns whatever it needs.
template <class Body>
PlanPtr plan_call(Body body) {
    struct Call final : Plan {
        explicit Call(Body&& body) : body(std::move(body)) {}
        void run() override { body(); }
        Body body;
    };
    return std::make_unique<Call>(std::move(body));
}

template <class... Plans>
std::vector<PlanPtr> in_order(Plans... plans) {
    std::vector<PlanPtr> steps;
    (steps.push_back(std::move(plans)), ...);
    return steps;
}

/// Memory for a plan's own use.
std::shared_ptr<ITensor> scratch_tensor(Backend backend, const TensorShape& shape, DataType type);

} // namespace arm_compute::statistics
