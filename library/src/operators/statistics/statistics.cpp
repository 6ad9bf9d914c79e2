#include "arm_compute/operators/Statistics.h"

#include "arm_compute/runtime/Devices.h"
#include "core/sizes.h"
#include "operators/pixel/lookup.h"
#include "operators/pointwise/family.h"
#include "operators/statistics/statistics.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/statistics/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/statistics/cpu_kernels-inl.h"

namespace arm_compute::statistics {

Area::Area(const ITensor& image) : image(&image), stride(broadcast_stride_of(*image.info(), 1)) {
    const ValidRegion region = image.info()->valid_region();
    left = static_cast<size_t>(region.start(0));
    top = static_cast<size_t>(region.start(1));
    first = top * stride + left;
    row_length = width = region.shape[0];
    rows = region.shape[1];
    if (stride == width) row_length *= std::exchange(rows, 1);
}

void MomentResults::write(const Moments& moments, uint64_t pixels) const {
    // Squares are taken about the mean's whole part, in integers, so that nothing large cancels in floats.
    const uint64_t whole = moments.sum / pixels, rest = moments.sum % pixels;
    const auto per_pixel = [&](uint64_t total) { return static_cast<double>(total) / static_cast<double>(pixels); };
    const double variance =
        per_pixel(moments.squares - whole * (moments.sum + rest)) - per_pixel(rest) * per_pixel(rest);
    *mean = static_cast<float>(per_pixel(moments.sum));
    if (stddev) *stddev = static_cast<float>(std::sqrt(variance));
}

void ExtremeResults::write(DataType type, float extreme, uint32_t occurrences) const {
    if (type == DataType::F32)
        *static_cast<float*>(value) = extreme + 0.0F; // Adding makes either zero +0.
    else
        *static_cast<int32_t*>(value) = static_cast<int32_t>(extreme);
    if (count) *count = occurrences;
}

std::shared_ptr<ITensor> scratch_tensor(Backend backend, const TensorShape& shape, DataType type) {
    return make_tensor(backend, TensorInfo(shape, 1, type));
}

} // namespace arm_compute::statistics

namespace arm_compute::op {
namespace {

using namespace cpu;
using namespace statistics;
using enum DataType;

void check_measurable(const TensorInfo* input, std::initializer_list<DataType> types) {
    const ValidRegion region = checked_input("input", input, types, 2).valid_region();
    const size_t pixels = region.shape.total_size();
    require(pixels > 0, "input has an empty valid region, so there is nothing to measure");
    require<LimitExceeded>(pixels <= INT32_MAX, "input has {} pixels, but must have under 2^31", pixels);
    for (size_t d = 0; d < 2; ++d)
        require(region.start(d) >= 0 && static_cast<size_t>(region.start(d)) + region.shape[d] <= input->dimension(d),
                "input is {}, and its valid region reaches outside that", to_string(input->tensor_shape()));
}

void check_histogram(const TensorInfo* input, const TensorInfo* output) {
    check_measurable(input, {U8});
    checked_input("output", output, {U32}, 1);
}

PlanPtr plan_histogram(const char* name, const Area& area, const Bins& bins) {
    return area.image->backend() == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_counts)(name, area, bins)
                                                  : plan_gpu_histogram(name, area, bins);
}

TensorInfo equalized_output(const TensorInfo* input, const TensorInfo* output) {
    check_measurable(input, {U8});
    return pointwise::unary_output(input, output, {U8}, U8);
}

PlanPtr plan_cpu_equalizer(const ITensor& counts, size_t pixels, ITensor& table) {
    return plan_call([&counts, pixels, &table] {
        const uint32_t* const count = first_element<uint32_t>(counts);
        const auto darkest = static_cast<size_t>(std::find_if(count, count + 256, std::identity()) - count);
        const uint64_t others = pixels - count[darkest];
        uint8_t* const entries = first_element(table);
        entries[darkest] = others == 0 ? static_cast<uint8_t>(darkest) : 0;
        for (uint64_t value = darkest + 1, below = 0; value < 256 && others > 0; ++value) {
            below += count[value];
            entries[value] = static_cast<uint8_t>((510 * below + others) / (2 * others));
        }
    });
}

TensorInfo integral_output(const TensorInfo* input, const TensorInfo* output) {
    return pointwise::unary_output(&checked_input("input", input, {U8}, 2), output, {U8}, U32);
}

void check_moments(const TensorInfo* input, const float* mean) {
    check_measurable(input, {U8});
    require(mean, "mean is null");
}

void check_extremes(const TensorInfo* input, const void* min, const void* max) {
    check_measurable(input, {U8, S16, F32});
    require(min && max, "{} is null", min ? "max" : "min");
}

template <class Container>
ITensor* storage_of(const Container* container) {
    return container ? container->storage() : nullptr;
}

} // namespace

Status Histogram::validate(const ITensorInfo* input, const IDistribution1D* output) {
    return status_of("Histogram", [&] { check_histogram(input, info_of(storage_of(output))); });
}

void Histogram::configure(const ITensor* input, IDistribution1D* output) {
    const Bins bins = output ? Bins{output->storage(), output->offset(), output->range()} : Bins{nullptr};
    bind("Histogram", {{"input", input}, {"output", bins.counts, Output}}, [=](Backend) {
        check_histogram(input->info(), bins.counts->info());
        return plan_histogram("Histogram", Area(*input), bins);
    });
}

Status EqualizeHistogram::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("EqualizeHistogram", [&] { equalized_output(input, output); });
}

void EqualizeHistogram::configure(const ITensor* input, ITensor* output) {
    constexpr const char* name = "EqualizeHistogram";
    bind(name, pointwise::Operands::of(input, output), [=](Backend backend) {
        complete_output(*output, equalized_output(input->info(), output->info()));
        const Area area(*input);
        const auto counts = scratch_tensor(backend, 256, U32), table = scratch_tensor(backend, 256, U8);
        const auto plan_equalizer = backend == Backend::NEON ? plan_cpu_equalizer : plan_gpu_equalizer;
        return plan_sequence(in_order(plan_histogram(name, area, {counts.get()}),
                                      plan_equalizer(*counts, area.pixels(), *table),
                                      plan_table_lookup(name, *input, *table, *output)),
                             {counts, table});
    });
}

Status IntegralImage::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("IntegralImage", [&] { integral_output(input, output); });
}

void IntegralImage::configure(const ITensor* input, ITensor* output) {
    bind("IntegralImage", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, integral_output(input->info(), output->info()));
        return (backend == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_integral) : plan_gpu_integral)(*input, *output);
    });
}

Status MeanStdDev::validate(const ITensorInfo* input, const float* mean, const float* /*stddev*/) {
    return status_of("MeanStdDev", [&] { check_moments(input, mean); });
}

void MeanStdDev::configure(const ITensor* input, float* mean, float* stddev) {
    bind("MeanStdDev", {{"input", input}}, [=](Backend backend) {
        check_moments(input->info(), mean);
        return (backend == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_moments) : plan_gpu_moments)(Area(*input),
                                                                                                 {mean, stddev});
    });
}

Status MinMaxLocation::validate(const ITensorInfo* input, const void* min, const void* max) {
    return status_of("MinMaxLocation", [&] { check_extremes(input, min, max); });
}

void MinMaxLocation::configure(const ITensor* input, void* min, void* max, ICoordinates2DArray* min_loc,
                               ICoordinates2DArray* max_loc, uint32_t* min_count, uint32_t* max_count) {
    bind("MinMaxLocation",
         {{"input", input},
          {"min_loc", storage_of(min_loc), Optional | Output},
          {"max_loc", storage_of(max_loc), Optional | Output}},
         [=](Backend backend) {
             check_extremes(input->info(), min, max);
             const auto plan = backend == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_extremes) : plan_gpu_extremes;
             return plan(Area(*input), {min, min_loc, min_count}, {max, max_loc, max_count});
         });
}

} // namespace arm_compute::op
