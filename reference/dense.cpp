#include "reference/dense.h"

#include "reference/pointwise.h"

#include <cfloat>
#include <memory>

namespace arm_compute::reference {

namespace {

/// Winograd's error at one output. Whatever the tiling, its tile reads inputs up to 4 from its window's centre,
/// and the transforms mix them, so each counts as the largest of those.
class WinogradBound {
public:
    WinogradBound(const Array& input, const Array& weights, const ConvolutionGeometry& g)
        : weights_(weights), g_(g), largest_(input) {
        for (size_t i = 0; i < input.size(); ++i) largest_.set(i, std::isnan(input[i]) ? INFINITY : std::abs(input[i]));
        // The maximum over 9x9, one axis after the other.
        for (const size_t axis : {g.x_axis(), g.y_axis()}) {
            const Array before = largest_;
            for (size_t i = 0; i < input.size(); ++i) {
                Index index = index_in(input.shape(), i);
                const size_t centre = index[axis], end = std::min(centre + 5, input.shape()[axis]);
                for (index[axis] = centre - std::min<size_t>(centre, 4); index[axis] < end; ++index[axis])
                    largest_.set(i, std::max(largest_[i], before.at(index)));
            }
        }
    }

    double operator()(const Index& i) const {
        const size_t taps = weights_.shape()[g_.x_axis()], filter = i[g_.channel_axis()];
        const auto centre = [&](size_t axis, size_t pad) {
            return std::clamp(i[axis] + taps / 2, pad, pad + largest_.shape()[axis] - 1) - pad;
        };
        const size_t x = centre(g_.x_axis(), g_.pad_stride.pad_left()),
                     y = centre(g_.y_axis(), g_.pad_stride.pad_top());
        const size_t channels = weights_.shape()[g_.channel_axis()],
                     first = filter / (weights_.shape()[3] / g_.groups) * channels;
        double magnitude = 0, spread = 0, extreme = 0;
        for (size_t c = 0; c < channels; ++c) {
            const double input = largest_.at(g_.place(x, y, first + c, i[3]));
            double sum = 0, squares = 0;
            for (size_t tap = 0; tap < taps * taps; ++tap) {
                const double weight = weights_.at(g_.place(tap % taps, tap / taps, c, filter));
                sum += std::abs(weight);
                squares += weight * weight;
            }
            magnitude += sum * input;
            spread += std::sqrt(squares) * input;
            extreme += sum + input;
        }
        // The transforms may overflow where the convolution does not.
        if (!(magnitude + extreme < FLT_MAX / 4096)) return INFINITY;
        // They amplify each of about ten roundings 28 times, in the root-mean-square: 256 units is seven deviations.
        return unit_roundoff * (12 * std::sqrt(channels) * magnitude + 256 * spread) + 4096 * FLT_MIN * (1 + extreme);
    }

private:
    const Array& weights_;
    ConvolutionGeometry g_;
    Array largest_;
};

double as_bf16(double value) {
    if (value == 0 || !std::isfinite(value)) return value;
    const int exponent = std::ilogb(value);
    const double rounded = std::ldexp(std::nearbyint(std::ldexp(value, 7 - exponent)), exponent - 7);
    return std::abs(rounded) > FLT_MAX ? value * INFINITY : rounded;
}

/// One output of a layer: products, and what is added to them.
class Neuron {
public:
    Neuron(const Array& input, const Array& weights, size_t filter, const DenseOptions& options)
        : options_(options), quantized_(is_data_type_quantized(input.type())), filter_(filter),
          bias_unit_(quantized_
                         ? double{input.quantization().uniform().scale} * weights.quantization().uniform(filter).scale
                         : 1) {}

    void multiply(double a, double b) {
        sum_.add(a * b);
        if (options_.fast_math && !quantized_) coarse_.add(as_bf16(a) * as_bf16(b));
    }
    void add(double term) {
        sum_.add(term);
        coarse_.add(term);
        added_ += std::abs(term);
    }
    void add_bias(const Array* biases) {
        if (biases) add((*biases)[filter_] * bias_unit_);
    }

    /// `least_bound` is for an algorithm that errs more than a plain sum.
    Expected result(double least_bound = 0) const {
        Expected sum = sum_.expected();
        // Integers are summed exactly. What remains is a conversion, two products of scales, and the additions.
        if (quantized_) sum.bound = 4 * unit_roundoff * (std::abs(sum.value) + 2 * added_);
        if (least_bound > 0)
            sum.bound = std::max(
                sum.bound, least_bound + unit_roundoff * (std::isfinite(sum.value) ? std::abs(sum.value) + added_ : 0));
        if (options_.fast_math && !quantized_) sum = either(sum, coarse_.expected());
        return stored_in(options_.output, activated(sum, options_.activation));
    }

private:
    static Expected either(Expected a, Expected b) {
        if (!a.is_defined() || !b.is_defined()) return Expected::anything();
        if (!std::isfinite(a.value) || !std::isfinite(b.value))
            return a.value == b.value || (std::isnan(a.value) && std::isnan(b.value)) ? a : Expected::anything();
        return {(a.value + b.value) / 2, std::abs(a.value - b.value) / 2 + std::max(a.bound, b.bound)};
    }

    const DenseOptions& options_;
    bool quantized_;
    size_t filter_;
    double bias_unit_, added_ = 0;
    Sum sum_, coarse_;
};

} // namespace

Oracle gemm(const Array& a, const Array& b, const Array* c, double alpha, double beta, const DenseOptions& options) {
    return [&a, &b, c, alpha, beta, options](const Index& i) {
        const size_t column = i[0], row = i[1], batch = i[2];
        Sum sum;
        for (size_t k = 0; k < a.shape()[0]; ++k) sum.add(a.at({k, row, batch}) * b.at({column, k, batch}));
        sum.scale(alpha);
        if (c && beta != 0) sum.add(beta * c->at(i));
        return stored_in(options.output, activated(sum.expected(), options.activation));
    };
}

Oracle gemm_lowp(const Array& a, const Array& b, const Array* c) {
    return [&a, &b, c](const Index& i) {
        const auto shifted = [](const Array& array, const Index& index) {
            return static_cast<uint32_t>(static_cast<int64_t>(array.at(index)) + array.quantization().uniform().offset);
        };
        uint32_t sum = c ? shifted(*c, i) : 0;
        for (size_t k = 0; k < a.shape()[0]; ++k) sum += shifted(a, {k, i[1], i[2]}) * shifted(b, {i[0], k, i[2]});
        return Expected{static_cast<double>(static_cast<int32_t>(sum))};
    };
}

Oracle fully_connected(const Array& input, DataLayout layout, const Array& weights, const Array* biases,
                       const FullyConnectedLayerInfo& info, const Storage& output) {
    const DenseOptions options{output, info.activation_info, info.enable_fast_math};
    return [&input, layout, &weights, biases, info, options](const Index& i) {
        const bool by_rows = info.transpose_weights && !info.are_weights_reshaped;
        const size_t depth = weights.shape()[by_rows ? 0 : 1];
        const TensorShape& s = input.shape();
        const auto element = [&](size_t k) -> Index {
            if (s.total_size_lower(3) != depth) return {k, i[1]};
            if (layout == info.weights_trained_layout) return {k % s[0], k / s[0] % s[1], k / s[0] / s[1], i[1]};
            if (layout == DataLayout::NHWC) return {k / s[1] / s[2], k % s[1], k / s[1] % s[2], i[1]};
            return {k / s[2] % s[0], k / s[2] / s[0], k % s[2], i[1]};
        };
        Neuron neuron(input, weights, i[0], options);
        for (size_t k = 0; k < depth; ++k)
            neuron.multiply(input.real(element(k)), weights.real(by_rows ? Index{k, i[0]} : Index{i[0], k}, i[0]));
        neuron.add_bias(biases);
        return neuron.result();
    };
}

size_t window_count(size_t padded, size_t taps, size_t stride, size_t dilation, DimensionRoundingType rounding) {
    const double room =
        static_cast<double>(padded) - (static_cast<double>(taps - 1) * static_cast<double>(dilation) + 1);
    if (stride == 0 || dilation == 0 || room < 0) return 0;
    const double steps = room / static_cast<double>(stride);
    return static_cast<size_t>(rounding == DimensionRoundingType::CEIL ? std::ceil(steps) : std::floor(steps)) + 1;
}

bool may_use_winograd(const TensorShape& weights, DataType type, const ConvolutionGeometry& g, bool fast_math) {
    const size_t taps = weights[g.x_axis()];
    return is_data_type_float(type) && (taps == 3 || (taps == 5 && fast_math)) && weights[g.y_axis()] == taps &&
           g.pad_stride.stride() == std::pair(1U, 1U) && g.dilation == Size2D(1, 1) &&
           std::min(weights[g.channel_axis()], weights[3] / g.groups) >= 16;
}

Oracle convolution(const Array& input, const Array& weights, const Array* biases, const Array* residual,
                   const ConvolutionGeometry& geometry, const DenseOptions& options) {
    const auto tiled = options.winograd ? std::make_shared<WinogradBound>(input, weights, geometry) : nullptr;
    return [&input, &weights, biases, residual, g = geometry, options, tiled](const Index& i) {
        const size_t x_axis = g.x_axis(), y_axis = g.y_axis(), channel_axis = g.channel_axis();
        const TensorShape& w = weights.shape();
        const size_t filter = i[channel_axis], first_channel = filter / (w[3] / g.groups) * w[channel_axis];
        Neuron neuron(input, weights, filter, options);
        for (size_t ky = 0; ky < w[y_axis]; ++ky)
            for (size_t kx = 0; kx < w[x_axis]; ++kx) {
                // Left of or above the input, these wrap around to values that are too large.
                const size_t x =
                    i[x_axis] * g.pad_stride.stride().first + kx * g.dilation.width - g.pad_stride.pad_left();
                const size_t y =
                    i[y_axis] * g.pad_stride.stride().second + ky * g.dilation.height - g.pad_stride.pad_top();
                const bool inside = x < input.shape()[x_axis] && y < input.shape()[y_axis];
                for (size_t c = 0; c < w[channel_axis]; ++c)
                    neuron.multiply(inside ? input.real(g.place(x, y, first_channel + c, i[3])) : 0,
                                    weights.real(g.place(kx, ky, c, filter), filter));
            }
        neuron.add_bias(biases);
        if (residual) neuron.add(residual->real(i));
        return neuron.result(tiled ? (*tiled)(i) : 0);
    };
}

} // namespace arm_compute::reference
