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

Oracle activation_layer(const Array& input, const ActivationLayerInfo& info) {
    return [&input, info](const Index& i) {
        const Expected y = activated({input.at(i)}, info);
        // F16 is computed in F32, and rounded a second time.
        return rounded_to(input.type(), input.type() == DataType::F16 ? rounded_to(DataType::F32, y) : y);
    };
}

Oracle signed_sum(const Array& a, double sign, const Array& b, DataType output, ConvertPolicy policy,
                  const ActivationLayerInfo& info) {
    return [&a, sign, &b, output, policy, info](const Index& i) {
        const double sum = a.at(i) + sign * b.at(i);
        return format_of(output).is_float() ? finished(sum, output, info) : Expected{converted(sum, output, policy)};
    };
}

Oracle scaled_product(const Array& a, const Array& b, double divisor, DataType output, ConvertPolicy policy,
                      const ActivationLayerInfo& info) {
    return [&a, &b, divisor, output, policy, info](const Index& i) {
        const double product = a.at(i) * b.at(i);
        if (!format_of(output).is_float())
            return Expected{
                converted(divisor == 255 ? std::round(product / 255) : std::trunc(product / divisor), output, policy)};
        // The product is rounded to F32, where it may overflow, before it is scaled.
        const bool overflows = std::isinf(static_cast<float>(product));
        const Expected unscaled = rounded_to(DataType::F32, {overflows ? std::copysign(INFINITY, product) : product});
        const double scale = static_cast<float>(1 / divisor);
        const Expected scaled = rounded_to(DataType::F32, {unscaled.value * scale, unscaled.bound * scale});
        return rounded_to(output, info.enabled() ? rounded_to(DataType::F32, activated(scaled, info)) : scaled);
    };
}

} // namespace arm_compute::reference
