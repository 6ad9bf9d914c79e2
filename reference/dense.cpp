#include "reference/dense.h"

#include "reference/pointwise.h"

namespace arm_compute::reference {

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
                   const ActivationLayerInfo& info) {
    return [&input, &weights, biases, g = geometry, info](const Index& i) {
        const bool nhwc = g.layout == DataLayout::NHWC;
        const size_t x_axis = nhwc ? 1 : 0, y_axis = nhwc ? 2 : 1, channel_axis = nhwc ? 0 : 2;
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
        return rounded_to(DataType::F32, activated(sum.expected(), info));
    };
}

} // namespace arm_compute::reference
