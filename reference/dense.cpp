#include "reference/dense.h"

#include "reference/pointwise.h"

#include <cfloat>
#include <memory>

namespace arm_compute::reference {

namespace {

/// Winograd's error at one output. Whatever the tiling, its tile reads inputs from 3 before its window to 3 after it,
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
        const auto centre = [&](size_t axis, size_t pad) {
            return std::clamp(i[axis] + 1, pad, pad + largest_.shape()[axis] - 1) - pad;
        };
        const size_t x = centre(g_.x_axis(), g_.pad_stride.pad_left()),
                     y = centre(g_.y_axis(), g_.pad_stride.pad_top());
        const size_t channels = largest_.shape()[g_.channel_axis()];
        double magnitude = 0, spread = 0, extreme = 0;
        for (size_t c = 0; c < channels; ++c) {
            const double input = largest_.at(g_.place(x, y, c, i[3]));
            double sum = 0, squares = 0;
            for (size_t tap = 0; tap < 9; ++tap) {
                const double weight = weights_.at(g_.place(tap % 3, tap / 3, c, i[g_.channel_axis()]));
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

} // namespace

Oracle gemm(const Array& a, const Array& b, const Array* c, double alpha, double beta,
            const ActivationLayerInfo& info) {
    return [&a, &b, c, alpha, beta, info](const Index& i) {
        const size_t column = i[0], row = i[1], batch = i[2];
        Sum sum;
        for (size_t k = 0; k < a.shape()[0]; ++k) sum.add(a.at({k, row, batch}) * b.at({column, k, batch}));
        sum.scale(alpha);
        if (c && beta != 0) sum.add(beta * c->at(i));
        return rounded_to(DataType::F32, activated(sum.expected(), info));
    };
}

size_t window_count(size_t padded, size_t taps, size_t stride, size_t dilation, DimensionRoundingType rounding) {
    const double room =
        static_cast<double>(padded) - (static_cast<double>(taps - 1) * static_cast<double>(dilation) + 1);
    if (stride == 0 || dilation == 0 || room < 0) return 0;
    const double steps = room / static_cast<double>(stride);
    return static_cast<size_t>(rounding == DimensionRoundingType::CEIL ? std::ceil(steps) : std::floor(steps)) + 1;
}

Oracle convolution(const Array& input, const Array& weights, const Array* biases, const ConvolutionGeometry& geometry,
                   const ActivationLayerInfo& info, bool winograd) {
    const auto tiled = winograd ? std::make_shared<WinogradBound>(input, weights, geometry) : nullptr;
    return [&input, &weights, biases, g = geometry, info, tiled](const Index& i) {
        const size_t x_axis = g.x_axis(), y_axis = g.y_axis(), channel_axis = g.channel_axis();
        const TensorShape& w = weights.shape();
        const size_t filter = i[channel_axis], first_channel = filter / (w[3] / g.groups) * w[channel_axis];
        Sum sum;
        for (size_t ky = 0; ky < w[y_axis]; ++ky)
            for (size_t kx = 0; kx < w[x_axis]; ++kx) {
                // Left of or above the input, these wrap around to values that are too large.
                const size_t x =
                    i[x_axis] * g.pad_stride.stride().first + kx * g.dilation.width - g.pad_stride.pad_left();
                const size_t y =
                    i[y_axis] * g.pad_stride.stride().second + ky * g.dilation.height - g.pad_stride.pad_top();
                const bool inside = x < input.shape()[x_axis] && y < input.shape()[y_axis];
                for (size_t c = 0; c < w[channel_axis]; ++c)
                    sum.add((inside ? input.at(g.place(x, y, first_channel + c, i[3])) : 0) *
                            weights.at(g.place(kx, ky, c, filter)));
            }
        if (biases) sum.add((*biases)[filter]);
        Expected result = sum.expected();
        if (tiled)
            result.bound = std::max(
                result.bound, (*tiled)(i) + unit_roundoff * (std::isfinite(result.value) ? std::abs(result.value) : 0));
        return rounded_to(DataType::F32, activated(result, info));
    };
}

} // namespace arm_compute::reference
