#include "reference/pointwise.h"

#include <cfloat>

namespace arm_compute::reference {
namespace {

using enum ActivationLayerInfo::ActivationFunction;

/// f(x), and the error allowed for computing it in F32. exp() may be off by 3 + 2|x| ulp, as GLSL ES allows.
Expected evaluate(double x, const ActivationLayerInfo& info) {
    const double a = info.a(), b = info.b();
    const auto ulps = [](double value, double count) {
        return Expected{value, 2 * count * unit_roundoff * std::abs(value)};
    };
    const auto clamped = [](double value, double low, double high) {
        value = value < low ? low : value;
        return value > high ? high : value;
    };
    const double exp_ulps = 3 + 2 * std::clamp(-x, 0.0, 100.0);
    switch (info.activation()) {
    case LOGISTIC: return ulps(1 / (1 + std::exp(-x)), exp_ulps + 3);
    case TANH: {
        const Expected y = ulps(a * std::tanh(b * x), 8);
        return {y.value, y.bound + (std::abs(b * x) < FLT_MIN ? std::abs(y.value) : 0)}; // b * x may be flushed to 0.
    }
    case SOFT_RELU: return ulps(x > 0 ? x + std::log1p(std::exp(-x)) : std::log1p(std::exp(x)), exp_ulps + 4);
    case ELU: return x < 0 ? ulps(a * std::expm1(x), 6) : Expected{x};
    case RELU: return {clamped(x, 0, INFINITY)};
    case BOUNDED_RELU: return {clamped(x, 0, a)};
    case LU_BOUNDED_RELU: return {clamped(x, b, a)};
    case LEAKY_RELU: return {x > 0 ? x : a * x};
    case ABS: return {std::abs(x)};
    case SQUARE: return {x * x};
    case SQRT: return ulps(std::sqrt(x), 4);
    case LINEAR: return {a * x + b, unit_roundoff * std::abs(a * x) + FLT_MIN};
    case HARD_SWISH: return ulps(x * (clamped(x + 3, 0, 6) / 6), 2);
    case IDENTITY: break;
    }
    return {x};
}

/// A float result that one IEEE operation gives as `exact`, activated.
Expected finished(double exact, DataType output, const ActivationLayerInfo& info) {
    if (!info.enabled()) return rounded_to(output, {exact});
    // The operation has one right answer, which may be infinite.
    return rounded_to(output, rounded_to(DataType::F32, activated({static_cast<float>(exact)}, info)));
}

bool is_power_of_two(double scale) {
    return scale == std::exp2(std::ilogb(scale));
}

double scale_of(const Array& array) {
    return array.quantization().uniform().scale;
}

/// An implementation may apply the scales to the integers and to the offsets apart.
Expected quantized_sum(const Array& a, double sign, const Array& b, const Storage& output, const Index& i) {
    const auto size = [&](const Array& x) {
        return scale_of(x) * (std::abs(x.at(i)) + std::abs(x.quantization().uniform().offset));
    };
    const double magnitude = size(a) + size(b);
    const bool exact = is_power_of_two(scale_of(a)) && is_power_of_two(scale_of(b)) &&
                       is_power_of_two(output.quantization.uniform().scale) &&
                       magnitude <= 0x1p24 * std::min(scale_of(a), scale_of(b));
    return {a.real(i) + sign * b.real(i), exact ? 0 : 4 * unit_roundoff * magnitude};
}

/// Two real values, their product and its scaling are rounded, unless every scale is a power of two.
Expected quantized_product(const Array& a, const Array& b, double scale, const Index& i) {
    const double product = a.real(i) * b.real(i) * scale;
    if (is_power_of_two(scale_of(a)) && is_power_of_two(scale_of(b)) && is_power_of_two(scale))
        return rounded_to(DataType::F32, {product});
    return {product, 4 * unit_roundoff * std::abs(product)};
}

} // namespace

double converted(double value, DataType type, ConvertPolicy policy) {
    const NumberFormat& format = format_of(type);
    if (policy == ConvertPolicy::SATURATE) return std::clamp(value, format.lowest, format.highest);
    const double period = format.highest - format.lowest + 1;
    return value - period * std::floor((value - format.lowest) / period);
}

Expected activated(Expected x, const ActivationLayerInfo& info) {
    if (!x.is_defined()) return x;
    Expected y = evaluate(x.value, info);
    if (!std::isfinite(y.bound)) y.bound = 0;
    if (x.bound == 0 || !std::isfinite(x.value)) return y;
    const double below = evaluate(x.value - x.bound, info).value, above = evaluate(x.value + x.bound, info).value;
    if (std::isnan(below) != std::isnan(above)) return Expected::anything(); // The root of nearly zero.
    if (std::isfinite(y.value)) y.bound += std::max(std::abs(below - y.value), std::abs(above - y.value));
    return y;
}

Oracle activation_layer(const Array& input, const ActivationLayerInfo& info, const std::optional<Storage>& output) {
    return [&input, info, storage = output.value_or(Storage(input.type(), input.quantization()))](const Index& i) {
        const Expected x =
            input.quantization().empty() ? Expected{input.at(i)} : rounded_to(DataType::F32, {input.real(i)});
        return stored_in(storage, activated(x, info));
    };
}

Oracle signed_sum(const Array& a, double sign, const Array& b, const Storage& storage, ConvertPolicy policy,
                  const ActivationLayerInfo& info) {
    return [&a, sign, &b, storage, output = storage.type, policy, info](const Index& i) {
        if (is_data_type_quantized(output))
            return stored_in(storage, activated(quantized_sum(a, sign, b, storage, i), info));
        const double sum = a.at(i) + sign * b.at(i);
        return format_of(output).is_float() ? finished(sum, output, info) : Expected{converted(sum, output, policy)};
    };
}

Oracle scaled_product(const Array& a, const Array& b, double divisor, const Storage& storage, ConvertPolicy policy,
                      const ActivationLayerInfo& info) {
    return [&a, &b, divisor, storage, output = storage.type, policy, info](const Index& i) {
        const double product = a.at(i) * b.at(i), scale = static_cast<float>(1 / divisor);
        if (is_data_type_quantized(output))
            return stored_in(storage, activated(quantized_product(a, b, scale, i), info));
        if (!format_of(output).is_float())
            return Expected{
                converted(divisor == 255 ? std::round(product / 255) : std::trunc(product / divisor), output, policy)};
        // The product is rounded to F32, where it may overflow, before it is scaled.
        const bool overflows = std::isinf(static_cast<float>(product));
        const Expected unscaled = rounded_to(DataType::F32, {overflows ? std::copysign(INFINITY, product) : product});
        const Expected scaled = rounded_to(DataType::F32, {unscaled.value * scale, unscaled.bound * scale});
        return rounded_to(output, info.enabled() ? rounded_to(DataType::F32, activated(scaled, info)) : scaled);
    };
}

Oracle batch_normalization(const Array& input, const BatchStatistics& statistics, DataLayout layout,
                           const ActivationLayerInfo& info, const Storage& output) {
    return [&input, s = statistics, layout, info, output](const Index& i) {
        const Index c{channel_of(i, layout)};
        const double x = input.real(i), mean = s.mean.real(c), beta = s.beta ? s.beta->real(c) : 0;
        const double factor = (s.gamma ? s.gamma->real(c) : 1) / std::sqrt(s.var.real(c) + s.epsilon);
        if (!std::isnormal(static_cast<float>(factor)) && (factor != 0 || !std::isfinite(x)))
            return Expected::anything();
        const double y = factor * (x - mean) + beta;
        if (!std::isfinite(x)) return stored_in(output, activated({y}, info));
        // It may be computed as x * factor + (beta - mean * factor). GPUs are allowed 4 ulp for the root, and 2.5 for
        // the quotient.
        const double terms = std::abs(factor) * (std::abs(x) + std::abs(mean)) + std::abs(beta);
        if (!(terms < FLT_MAX / 2)) return Expected::anything();
        const double bound = unit_roundoff * (14 * std::abs(factor * (x - mean)) + 3 * terms) + 2 * FLT_MIN;
        return stored_in(output, activated({y, bound}, info));
    };
}

Oracle standardized(const Array& input, const Array& mean, const Array& deviation, DataLayout layout) {
    return [&input, &mean, &deviation, layout](const Index& i) {
        const size_t c = channel_of(i, layout);
        const double y = (input.at(i) - mean[c]) / deviation[c];
        // The difference is rounded, and GPUs are allowed 2.5 ulp for the quotient.
        return stored_in(input.type(), {y, std::isfinite(y) ? 6 * unit_roundoff * std::abs(y) : 0});
    };
}

} // namespace arm_compute::reference
