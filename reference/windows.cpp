#include "reference/windows.h"

#include <cfloat>
#include <memory>
#include <optional>

namespace arm_compute::reference {
namespace {

/// The positions from `begin` up to `end`.
struct Span {
    ptrdiff_t begin, end;

    Span within(Span other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
    double size() const { return static_cast<double>(end - begin); }
};

Span span(size_t origin, size_t before, size_t after) {
    return {static_cast<ptrdiff_t>(origin - before), static_cast<ptrdiff_t>(origin + after)};
}

/// Calls use(index) for each element of the array that lies in the box. Other coordinates are those of `index`.
template <class Use>
void for_each_in(const Array& array, Index index, size_t x_axis, Span xs, size_t y_axis, Span ys, const Use& use) {
    xs = xs.within(span(0, 0, array.shape()[x_axis]));
    ys = ys.within(span(0, 0, array.shape()[y_axis]));
    for (ptrdiff_t y = ys.begin; y < ys.end; ++y)
        for (ptrdiff_t x = xs.begin; x < xs.end; ++x) {
            index[x_axis] = x;
            index[y_axis] = y;
            use(index);
        }
}

double larger(double a, double b) {
    return std::isnan(a) || std::isnan(b) ? NAN : std::max(a, b);
}

ConvolutionGeometry axes_of(DataLayout layout) {
    return {layout, {}, {1, 1}, 1};
}

/// GPUs divide to within 2.5 ulp, and take roots to within 4.
Expected mean_of(const Expected& sum, double count, bool root) {
    if (!sum.is_defined() || !std::isfinite(sum.value)) return sum;
    const double mean = sum.value / count, bound = sum.bound / count + 5 * unit_roundoff * std::abs(mean);
    if (!root) return {mean, bound};
    const double value = std::sqrt(mean), flushed = bound + (mean > 0 ? FLT_MIN : 0);
    return {value, std::max(std::sqrt(mean + flushed) - value, value - std::sqrt(std::max(mean - flushed, 0.0))) +
                       8 * unit_roundoff * value};
}

} // namespace

size_t pooled_size(size_t inputs, size_t taps, size_t stride, size_t before, size_t after,
                   DimensionRoundingType rounding) {
    if (before >= taps || after >= taps) return 0;
    size_t count = window_count(before + inputs + after, taps, stride, 1, rounding);
    while (count > 0 && (count - 1) * stride >= before + inputs) --count;
    return count;
}

Oracle pooling(const Array& input, DataLayout layout, const PoolingLayerInfo& info, const Storage& output) {
    return [&input, g = axes_of(layout), info, output](const Index& i) {
        const size_t width = input.shape()[g.x_axis()], height = input.shape()[g.y_axis()];
        const Size2D size = info.is_global_pooling ? Size2D(width, height) : info.pool_size;
        const PadStrideInfo& ps = info.pad_stride_info;
        const Span xs = span(i[g.x_axis()] * ps.stride().first - ps.pad_left(), 0, size.width),
                   ys = span(i[g.y_axis()] * ps.stride().second - ps.pad_top(), 0, size.height);
        // A quantised input is summed in steps, which is exact.
        const bool quantized = is_data_type_quantized(input.type());
        const auto [step, offset] = quantized ? input.quantization().uniform() : UniformQuantizationInfo{1, 0};
        double largest = -HUGE_VAL;
        Sum sum;
        for_each_in(input, i, g.x_axis(), xs, g.y_axis(), ys, [&, offset = offset](const Index& index) {
            const double value = input.at(index) - offset;
            largest = larger(largest, value);
            sum.add(info.pool_type == PoolingType::L2 ? value * value : value);
        });
        if (info.pool_type == PoolingType::MAX) return stored_in(output, {largest * step});
        const PadStrideInfo counted = info.exclude_padding ? PadStrideInfo() : ps;
        const double count = xs.within(span(0, counted.pad_left(), width + counted.pad_right())).size() *
                             ys.within(span(0, counted.pad_top(), height + counted.pad_bottom())).size();
        const Expected mean = mean_of(sum.expected(), count, info.pool_type == PoolingType::L2);
        return stored_in(output, {mean.value * step, mean.bound * step});
    };
}

Oracle depthwise_convolution(const Array& input, const Array& weights, const Array* biases,
                             const ConvolutionGeometry& geometry, const DenseOptions& options) {
    // It is a convolution with a group for each channel, and filters that are one channel deep.
    ConvolutionGeometry g = geometry;
    g.groups = input.shape()[g.channel_axis()];
    const TensorShape& w = weights.shape();
    const Index extents = g.place(w[g.x_axis()], w[g.y_axis()], 1, w[g.channel_axis()]);
    const auto filters = std::make_shared<Array>(TensorShape(extents[0], extents[1], extents[2], extents[3]),
                                                 weights.type(), weights.quantization());
    for (size_t position = 0; position < filters->size(); ++position) {
        const Index i = index_in(filters->shape(), position);
        filters->set(position, weights.at(g.place(i[g.x_axis()], i[g.y_axis()], i[3], 0)));
    }
    return [filters, oracle = convolution(input, *filters, biases, nullptr, g, options)](const Index& i) {
        return oracle(i);
    };
}

Oracle normalization(const Array& input, DataLayout layout, const NormalizationLayerInfo& info, const Storage& output) {
    return [&input, g = axes_of(layout), info, output](const Index& i) -> Expected {
        const size_t radius = info.norm_size() / 2, axis = info.is_cross_map() ? g.channel_axis() : g.x_axis();
        const bool square = info.type() == NormType::IN_MAP_2D;
        const size_t rows = square ? radius : 0;
        Sum squares;
        for_each_in(input, i, axis, span(i[axis], radius, radius + 1), g.y_axis(), span(i[g.y_axis()], rows, rows + 1),
                    [&](const Index& index) { squares.add(input.real(index) * input.real(index)); });
        const Expected sum = squares.expected();
        const double side = info.norm_size(), beta = info.beta(), x = input.real(i);
        const double coefficient = info.alpha() / (!info.is_scaled() ? 1 : square ? side * side : side);
        const double base = info.kappa() + coefficient * sum.value, exponent = beta * std::log2(base);
        if (std::isnan(sum.value) && beta != 0) return stored_in(output, {NAN});
        // As a share of the base: the sum's error, three roundings, and a product that is flushed to 0.
        const double spread = (coefficient * sum.bound + FLT_MIN) / base + 3 * unit_roundoff;
        const bool in_range = base < FLT_MAX / 2 && std::abs(beta) * spread < 0.01 && exponent > -126;
        if (!in_range) return Expected::anything();
        // GLSL ES allows log2 an error of 3 ulp or 2^-21, and exp2 one of 3 + 2|x| ulp.
        const double share = 1.02 * std::abs(beta) * (spread + 0x1p-21) + (8 + 10 * std::abs(exponent)) * unit_roundoff;
        const double value = x * std::exp2(-exponent);
        return stored_in(output, {value, share * std::abs(value) + (exponent > 125 ? std::abs(value) : 0)});
    };
}

Oracle deconvolution(const Array& input, const Array& weights, const Array* biases, DataLayout layout,
                     const PadStrideInfo& info, Size2D inner_border, const Storage& output) {
    return [=, &input, &weights, g = axes_of(layout)](const Index& i) {
        const TensorShape& w = weights.shape();
        const size_t filter = i[g.channel_axis()];
        const auto source = [&](size_t axis, size_t tap, double shift, unsigned stride) {
            return (static_cast<double>(i[axis]) + shift - static_cast<double>(tap)) / stride;
        };
        Sum sum;
        for (size_t ky = 0; ky < w[g.y_axis()]; ++ky)
            for (size_t kx = 0; kx < w[g.x_axis()]; ++kx) {
                const double x = source(g.x_axis(), kx, info.pad_left(), info.stride().first),
                             y = source(g.y_axis(), ky, info.pad_top() - static_cast<double>(inner_border.height),
                                        info.stride().second);
                if (x != std::floor(x) || y != std::floor(y)) continue;
                const bool inside = x >= 0 && y >= 0 && static_cast<size_t>(x) < input.shape()[g.x_axis()] &&
                                    static_cast<size_t>(y) < input.shape()[g.y_axis()];
                for (size_t c = 0; c < w[g.channel_axis()]; ++c) {
                    const double weight = weights.real(g.place(kx, ky, c, filter), filter);
                    if (inside)
                        sum.add(input.real(g.place(static_cast<size_t>(x), static_cast<size_t>(y), c, i[3])) * weight);
                    else if (!std::isfinite(weight))
                        return Expected::anything(); // An implementation may multiply it by a zero beyond the edge.
                }
            }
        if (!is_data_type_quantized(input.type())) {
            if (biases) sum.add((*biases)[filter]);
            return stored_in(output, sum.expected());
        }
        // Integers are summed exactly, and only their scaling rounds.
        const double unit = double{input.quantization().uniform().scale} * weights.quantization().uniform(filter).scale,
                     bias = biases ? (*biases)[filter] * unit : 0, value = sum.expected().value + bias;
        return stored_in(output, {value, 4 * unit_roundoff * (std::abs(value) + 2 * std::abs(bias))});
    };
}

Oracle upsample(const Array& input, DataLayout layout, const PadStrideInfo& info) {
    return [&input, g = axes_of(layout), info](Index i) {
        const auto find_source = [&](size_t axis, size_t pad, size_t stride) {
            const bool on_grid = i[axis] >= pad && (i[axis] - pad) % stride == 0;
            i[axis] = (i[axis] - pad) / stride;
            return on_grid && i[axis] < input.shape()[axis];
        };
        const bool copied = find_source(g.x_axis(), info.pad_left(), info.stride().first) &&
                            find_source(g.y_axis(), info.pad_top(), info.stride().second);
        return Expected{copied ? input.at(i) : input.quantization().uniform().offset};
    };
}

Oracle locally_connected(const Array& input, const Array& weights, const Array* biases, DataLayout layout,
                         const PadStrideInfo& info) {
    return [&input, &weights, biases, g = axes_of(layout), info](const Index& i) {
        const TensorShape &in = input.shape(), &w = weights.shape();
        const size_t width = window_count(in[g.x_axis()] + info.pad_left() + info.pad_right(), w[g.x_axis()],
                                          info.stride().first, 1, info.round());
        const size_t filter = i[g.channel_axis()], position = i[g.y_axis()] * width + i[g.x_axis()];
        Sum sum;
        for (size_t k = 0; k < w.total_size_lower(3); ++k) {
            Index tap = index_in(w, k);
            tap[3] = filter;
            tap[4] = position;
            // Left of or above the input, these wrap around to values that are too large.
            const size_t x = i[g.x_axis()] * info.stride().first + tap[g.x_axis()] - info.pad_left(),
                         y = i[g.y_axis()] * info.stride().second + tap[g.y_axis()] - info.pad_top();
            const bool inside = x < in[g.x_axis()] && y < in[g.y_axis()];
            sum.add((inside ? input.at(g.place(x, y, tap[g.channel_axis()], i[3])) : 0) * weights.at(tap));
        }
        if (biases) sum.add(biases->at({filter, position}));
        return stored_in(input.type(), sum.expected());
    };
}

Oracle roi_pooling(const Array& input, DataLayout layout, const Array& rois, const ROIPoolingLayerInfo& info) {
    return [&input, &rois, g = axes_of(layout), info](Index i) {
        const size_t region = i[3];
        const auto bin = [&](size_t field, size_t index, double bins) {
            const auto scaled = [&](double pixels) -> double {
                return std::round(static_cast<float>(pixels) * info.spatial_scale());
            };
            const double first = rois.at({field, region}),
                         size = std::max(scaled(rois.at({field + 2, region}) - first), 1.0);
            const auto edge = [&](size_t n) {
                return static_cast<ptrdiff_t>(scaled(first) + std::floor(static_cast<double>(n) * size / bins));
            };
            return Span{edge(index), edge(index + 1)};
        };
        i[3] = static_cast<size_t>(rois.at({0, region}));
        std::optional<double> largest;
        if (i[3] < input.shape()[3])
            for_each_in(input, i, g.x_axis(), bin(1, i[g.x_axis()], info.pooled_width()), g.y_axis(),
                        bin(2, i[g.y_axis()], info.pooled_height()),
                        [&](const Index& index) { largest = larger(largest.value_or(-HUGE_VAL), input.at(index)); });
        return Expected{largest.value_or(0)};
    };
}

} // namespace arm_compute::reference
