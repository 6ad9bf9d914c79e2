#include "reference/quantization.h"

#include "reference/pointwise.h"
#include "reference/reduction.h"

#include <cfloat>

namespace arm_compute::reference {
namespace {

int64_t wrapped(int64_t value) {
    return static_cast<int32_t>(value);
}

} // namespace

Oracle conversion(const Array& input, const Storage& output, DataLayout layout) {
    return
        [&input, output, layout](const Index& i) { return stored_in(output, {input.real(i, channel_of(i, layout))}); };
}

Oracle quantized_by_range(const Array& input) {
    return [&input, range = min_max(input)](const Index& i) {
        double low = range({0, i[3], i[4], i[5]}).value, high = range({1, i[3], i[4], i[5]}).value;
        // GPUs divide only by what is under 2^126.
        if (!(high - low < 0x1p126) || (high > low && high - low < 0x1p-100)) return Expected::anything();
        if (low == high) std::tie(low, high) = std::pair(0, 1);
        // Both differences are rounded, and GPUs are allowed 2.5 ulp for the quotient.
        const double steps = 256 * (input.at(i) - low) / (high - low), error = 7 * unit_roundoff * std::abs(steps);
        const double least = std::clamp(std::trunc(steps - error), 0.0, 255.0),
                     most = std::clamp(std::trunc(steps + error), 0.0, 255.0);
        return Expected{(least + most) / 2, (most - least) / 2};
    };
}

Oracle dequantized_by_range(const Array& input, const Array& min_max) {
    return [&input, &min_max](const Index& i) {
        const double low = min_max.at({0, i[3], i[4], i[5]}), high = min_max.at({1, i[3], i[4], i[5]});
        if (!(std::abs(low) + std::abs(high) < FLT_MAX / 512)) return Expected::anything();
        const double rise = input.at(i) * (high - low) / 255;
        return rounded_to(DataType::F32, {low + rise, 4 * unit_roundoff * std::abs(rise) + 256 * FLT_MIN});
    };
}

Oracle output_stage(const Array& input, const Array* bias, const GEMMLowpOutputStageInfo& stage) {
    return [&input, bias, stage](const Index& i) {
        const int64_t sum = wrapped(static_cast<int64_t>(input.at(i) + (bias ? bias->at(i) : 0)));
        const int shift = stage.gemmlowp_shift;
        double result = 0;
        if (stage.type == GEMMLowpOutputStageType::QUANTIZE_DOWN) {
            const int64_t product = wrapped(wrapped(sum + stage.gemmlowp_offset) * stage.gemmlowp_multiplier);
            result = std::floor(std::ldexp(static_cast<double>(product), -shift));
        } else {
            const int64_t raised = wrapped(sum * (int64_t{1} << std::max(-shift, 0)));
            const int64_t high = (raised * stage.gemmlowp_multiplier + (1 << 30)) >> 31;
            result = std::round(std::ldexp(static_cast<double>(high), -std::max(shift, 0))) + stage.gemmlowp_offset;
        }
        if (stage.gemmlowp_min_bound != stage.gemmlowp_max_bound)
            result = std::clamp<double>(result, stage.gemmlowp_min_bound, stage.gemmlowp_max_bound);
        return Expected{converted(result, stage.output_data_type, ConvertPolicy::SATURATE)};
    };
}

} // namespace arm_compute::reference
