// A task takes a block of tiles through the input transform, the products and the output transform while they are in
// cache. It works on F32 in NHWC; any other input and output are converted on the way in and out.
#include "runtime/winograd.h"
#include "cpu/gemm/conversions.h"
#include "cpu/gemm/gemm.h"
#include "cpu/parallel.h"
#include "cpu/products.h"
#include "cpu/winograd_kernels.h"
#include "cpu/workspace.h"
#include "runtime/host_memory.h"
#include "runtime/plan_steps.h"

namespace arm_compute::cpu {
namespace {

constexpr size_t cache_line = 16, widest_side = 6, most_points = widest_side * widest_side, most_tiles = 54;

/// Along each side of the weights.
size_t taps_of(const Convolution& convolution) {
    return convolution.weights->info()->dimension(convolution.axes().x);
}

/// Estimates for one group in cycles, for a core with two multiply-add pipes. In a network the weights come from
/// memory, at about 8 bytes a cycle, and mostly while it multiplies.
double product_cycles(size_t rows, size_t weight_vectors) {
    const auto vectors = static_cast<double>(weight_vectors);
    const double multiplying = 0.53 * static_cast<double>(rows) * vectors,
                 fetching = vectors * static_cast<double>(gemm_kernels().lanes) / 2;
    return std::max(multiplying, fetching) + 0.3 * std::min(multiplying, fetching);
}

double winograd_cycles(const Convolution& convolution, size_t tile) {
    const WinogradShape shape(convolution, tile);
    const size_t lanes = gemm_kernels().lanes, side = tile + taps_of(convolution) - 1, points = side * side;
    const size_t filter_vectors = divide_up(shape.filters, lanes),
                 vectors = divide_up(shape.channels, lanes) + filter_vectors;
    const size_t transposed = convolution.axes().channel == 0 ? 0 : 6 * tile * tile;
    return product_cycles(shape.tiles, points * shape.channels * filter_vectors) +
           static_cast<double>(shape.tiles * vectors * (4 * points + transposed));
}

/// The larger tile must gain enough to pay for weights of over twice the size.
size_t best_tile(const Convolution& convolution) {
    return taps_of(convolution) == 3 && 1.05 * winograd_cycles(convolution, 4) <= winograd_cycles(convolution, 2) ? 4
                                                                                                                  : 2;
}

/// Copies the input to dense F32 in NHWC, or finishes the output from such sums.
class Exchange final : public Plan {
public:
    Exchange(const Convolution& job, const ITensor& plain, bool back) : job_(job), plain_(plain), back_(back) {}

    void run() override {
        const Matrix map = pixels_of(back_ ? job_.output : job_.input), residual = pixels_of(job_.residual);
        const size_t pixels = map.rows.size(), channels = map.columns.size(), pitch = plain_.info()->dimension(0);
        const TensorInfo& info = *map.tensor->info();
        const size_t threads = threads_for(3 * nanoseconds_to_move(plain_.info()->total_size()));
        parallel_for(back_ ? "FromPlain" : "ToPlain", threads, threads, [&](size_t task, size_t) {
            const Range part = share(divide_up(pixels, cache_line), threads, task);
            auto cursor = map.rows.from(part.begin * cache_line);
            for (size_t i = part.begin * cache_line, end = std::min(pixels, part.end * cache_line); i < end;) {
                const size_t count =
                    std::min({end - i, 8 * cache_line,
                              map.columns.is_contiguous() ? cursor.evenly_spaced() : cursor.adjacent()});
                const uint8_t* const first = map.data(0, cursor.skip(count));
                float* const plain = first_element<float>(plain_) + i * pitch;
                const auto rows = [&](const Matrix& m) {
                    return m.tensor ? OutputRows{{m.data(0), &m.rows, i}, m.columns.stride()} : OutputRows();
                };
                if (back_)
                    converters_.finish({plain, pitch, count, channels, nullptr, info.data_type(), rows(map),
                                        rows(residual), 1, job_.activation});
                else
                    converters_.stage(
                        {first, {info.data_type()}, count, channels, map.rows.stride(), map.columns.stride()},
                        reinterpret_cast<uint8_t*>(plain));
                i += count;
            }
        });
    }

private:
    Matrix pixels_of(const ITensor* tensor) const {
        if (!tensor) return {};
        const auto [x, y, channel] = job_.axes();
        return {tensor, {axis_of(*tensor, x), axis_of(*tensor, y), axis_of(*tensor, 3)}, {axis_of(*tensor, channel)}};
    }

    Convolution job_;
    const ITensor& plain_;
    bool back_;
    Converters converters_ = converters();
};

/// A feature map of F32 in NHWC.
struct Map {
    explicit Map(const ITensor* tensor) : tensor(tensor) {
        if (tensor) std::tie(x, y, images) = std::tuple(axis_of(*tensor, 1), axis_of(*tensor, 2), axis_of(*tensor, 3));
    }
    bool is_past_l2() const { return y.extent * y.stride * images.extent * sizeof(float) > 1'500'000; }

    const ITensor* tensor;
    IndexMap::Axis x, y, images;
};

class WinogradPlan final : public Plan {
public:
    /// The maps and the activation stand in for those of `convolution`.
    WinogradPlan(const Convolution& convolution, Map input, Map residual, Map output,
                 const ActivationLayerInfo& activation)
        : convolution_(convolution), tile_(best_tile(convolution)), taps_(taps_of(convolution) * taps_of(convolution)),
          side_(tile_ + taps_of(convolution) - 1), points_(side_ * side_), shape_(convolution, tile_),
          kernels_(winograd_kernels(tile_, taps_of(convolution))), input_(input), residual_(residual), output_(output),
          activation_(activation), panels_(divide_up(shape_.filters, gemm_.panel_width)),
          row_(round_up(shape_.channels, gemm_.lanes)), nanoseconds_(winograd_cycles(convolution, tile_) / 4),
          zeros_(std::max(shape_.channels, gemm_.panel_width)),
          weights_(allocate_scratch<float>(checked_product(
              points_, shape_.channels * round_up(shape_.filters, gemm_.lanes) + panels_ * cache_line))) {
        share_among(threads_for(nanoseconds_));
    }

    void prepare() override {
        convolution_.weights->mark_as_unused();
        if (!std::exchange(prepared_, true)) transform_weights();
    }

    void run() override {
        if (const size_t threads = threads_for(nanoseconds_); threads != threads_) share_among(threads);
        if (!prepared_) transform_weights();
        float* const scratch = all_scratch();
        parallel_for(tile_ == 4 ? "Winograd4x4" : "Winograd2x2", tile_parts_ * filter_parts_, threads_,
                     [&](size_t task, size_t thread) {
                         const Range blocks = share(blocks_, tile_parts_, task / filter_parts_);
                         for (size_t i = blocks.begin; i < blocks.end; ++i)
                             run_block(share(shape_.tiles, blocks_, i),
                                       share(panels_, filter_parts_, task % filter_parts_),
                                       scratch + thread * scratch_size_);
                     });
    }

private:
    float* all_scratch() {
        return reinterpret_cast<float*>(workspace_.at_least(threads_ * scratch_size_ * sizeof(float)));
    }
    Range filters_of(size_t panel) const {
        return {panel * gemm_.panel_width, std::min(shape_.filters, (panel + 1) * gemm_.panel_width)};
    }
    /// One panel's weights: for each point, a packed b of the GEMM.
    float* weights_of(size_t panel) const { return weights_.get() + panel * points_ * weights_stride(0); }
    size_t weights_stride(size_t panel) const {
        return shape_.channels * round_up(filters_of(panel).size(), gemm_.lanes) + cache_line;
    }
    /// Here and above, the extra line keeps the points out of each other's cache sets.
    static size_t point_stride(size_t tiles, size_t row) { return round_up(tiles * row, 2 * cache_line) + cache_line; }

    void share_among(size_t threads) {
        // Weights that stay in L2 suit small blocks, which stay there with them. Others are read again for each block.
        light_ = points_ * shape_.channels * shape_.filters * sizeof(float) <= 600'000;

        // Neighbouring blocks go to one thread, which made their inputs and will read their outputs. Few tiles are not
        // cut, since each part reads all the weights.
        filter_parts_ = light_ || shape_.tiles >= 24 * threads ? 1 : std::min(panels_, threads);
        tile_parts_ = std::min(shape_.tiles, threads / filter_parts_);
        blocks_ = std::min(shape_.tiles,
                           round_up(divide_up(shape_.tiles, light_ ? most_tiles / 3 : most_tiles), tile_parts_));
        if (nanoseconds_ > 4e6 * static_cast<double>(threads))
            tile_parts_ = std::min(blocks_, 4 * tile_parts_); // For slow cores.
        const size_t tiles = divide_up(shape_.tiles, blocks_);
        scratch_size_ = std::max(points_ * (point_stride(tiles, row_) + point_stride(tiles, gemm_.panel_width)) +
                                     2 * gemm_.panel_width,
                                 taps_ * shape_.channels * gemm_.panel_width);
        threads_ = threads;
        all_scratch();
    }

    void transform_weights() {
        const ITensor& weights = *convolution_.weights;
        const IndexMap rows{axis_of(weights, 0), axis_of(weights, 1), axis_of(weights, 2)},
            columns{axis_of(weights, 3)}, in_order{{rows.size(), 1}};
        float* const scratch = all_scratch();
        const bool channels_last = convolution_.axes().channel == 0;
        parallel_for("WinogradWeights", panels_, threads_, [&](size_t panel, size_t thread) {
            const Range filters = filters_of(panel);
            const size_t width = round_up(filters.size(), gemm_.lanes), channels = shape_.channels;
            float* const packed = scratch + thread * scratch_size_;
            converters_.pack({first_element(weights),
                              {weights.info()->data_type()},
                              rows,
                              columns,
                              0,
                              rows.size(),
                              filters.begin,
                              filters.size(),
                              in_order,
                              rows.size()},
                             packed, nullptr);
            std::array<const float*, most_points> taps{};
            for (size_t c = 0; c < channels; ++c) {
                for (size_t i = 0; i < taps_; ++i)
                    taps[i] = packed + (channels_last ? i * channels + c : c * taps_ + i) * width;
                kernels_.transform_weights(taps.data(), filters.size(), weights_of(panel) + c * width,
                                           weights_stride(panel));
            }
        });
    }

    struct Place {
        size_t x, y, image;
    };

    /// The `side` x `side` pixels of a tile. Those outside the map are `outside`.
    template <class Pointer>
    void locate(Place tile, size_t side, const Map& map, Size2D padding, Pointer data, Pointer outside,
                Pointer* pixels) const {
        // Left of or above the map, these wrap around.
        const size_t left = tile.x * tile_ - padding.width, top = tile.y * tile_ - padding.height;
        const IndexMap::Axis along = map.x, down = map.y;
        data += tile.image * map.images.stride;
        const bool whole_rows = left < along.extent && left + side <= along.extent;
        for (size_t y = top; y != top + side; ++y, pixels += side) {
            const bool inside = y < down.extent;
            if (whole_rows && inside) {
                const Pointer first = data + left * along.stride + y * down.stride;
                for (size_t x = 0; x < widest_side; ++x)
                    pixels[x] = first + x * along.stride; // A fixed count, so no branches.
            } else {
                for (size_t x = 0; x < side; ++x)
                    pixels[x] = inside && left + x < along.extent ? data + (left + x) * along.stride + y * down.stride
                                                                  : outside;
            }
        }
    }

    /// Fetches `count` values of each pixel that a tile adds to the tiles before it.
    void prefetch(Place tile, const Map& map, Size2D padding, const float* data, size_t count) const {
        std::array<const float*, most_points> pixels;
        locate<const float*>(tile, tile_, map, padding, data, nullptr, pixels.data());
        for (size_t i = 0; i < tile_ * tile_; ++i)
            for (size_t c = 0; c < count && pixels[i]; c += cache_line) __builtin_prefetch(pixels[i] + c, 0, 2);
    }

    void run_block(Range tiles, Range panels, float* scratch) const {
        const size_t input_stride = point_stride(tiles.size(), row_),
                     product_stride = point_stride(tiles.size(), gemm_.panel_width);
        float *const inputs = scratch, *const products = inputs + points_ * input_stride,
                     *const discarded = products + points_ * product_stride,
                     *const bias = discarded + gemm_.panel_width;
        const float *const input = first_element<float>(*input_.tensor), *const residual = residual_.tensor
                                                                                               ? first_element<float>(
                                                                                                     *residual_.tensor)
                                                                                               : nullptr;
        float* const output = first_element<float>(*output_.tensor);
        const Size2D newest(convolution_.padding_before.width - (side_ - tile_),
                            convolution_.padding_before.height - (side_ - tile_));
        std::array<Place, most_tiles> places;
        Place next{tiles.begin % shape_.across, tiles.begin / shape_.across % shape_.down,
                   tiles.begin / shape_.across / shape_.down};
        for (size_t t = 0; t < tiles.size(); ++t) {
            places[t] = next;
            if (++next.x == shape_.across)
                next = next.y + 1 < shape_.down ? Place{0, next.y + 1, next.image} : Place{0, 0, next.image + 1};
        }
        for (size_t t = 0; t < tiles.size(); ++t) {
            std::array<const float*, most_points> pixels;
            if (input_.is_past_l2() && t + 1 < tiles.size())
                prefetch(places[t + 1], input_, newest, input, shape_.channels);
            locate(places[t], side_, input_, convolution_.padding_before, input, zeros_.data(), pixels.data());
            kernels_.transform_input(pixels.data(), shape_.channels, inputs + t * row_, input_stride);
        }

        const IndexMap input_rows{{tiles.size(), row_}}, product_rows{{tiles.size(), gemm_.panel_width}};
        const Run all_channels{0, shape_.channels * sizeof(float)};
        const float* const end_of_weights = weights_of(panels.end - 1) + points_ * weights_stride(panels.end - 1);
        for (size_t panel = panels.begin; panel < panels.end; ++panel) {
            const Range filters = filters_of(panel);
            const size_t width = round_up(filters.size(), gemm_.lanes);
            const size_t size = weights_stride(panel);
            for (size_t p = 0; p < points_; ++p) {
                const float* const b = weights_of(panel) + p * size;
                // The transforms do too little to hide a miss, so their pixels arrive during the products.
                const Range outputs = output_.is_past_l2() ? share(tiles.size(), points_, p) : Range{0, 0};
                for (size_t t = outputs.begin; t < outputs.end; ++t) {
                    prefetch(places[t], output_, {}, output + filters.begin, filters.size());
                    if (residual && residual != output)
                        prefetch(places[t], residual_, {}, residual + filters.begin, filters.size());
                }
                gemm_.multiply({.a = {reinterpret_cast<uint8_t*>(inputs + p * input_stride), &input_rows},
                                .a_runs = {&all_channels, 1},
                                .b = {b, 0, width, nullptr},
                                .height = tiles.size(),
                                .width = width,
                                .c = {reinterpret_cast<uint8_t*>(products + p * product_stride), &product_rows},
                                .ahead = std::as_bytes(std::span(
                                    b + size, light_ ? 0 : std::min<size_t>(size, end_of_weights - b - size)))});
            }
            if (const ITensor* const biases = convolution_.bias)
                converters_.stage({first_element(*biases) + filters.begin * biases->info()->element_size(),
                                   {biases->info()->data_type()},
                                   1,
                                   filters.size(),
                                   0,
                                   1},
                                  reinterpret_cast<uint8_t*>(bias));
            for (size_t t = 0; t < tiles.size(); ++t) {
                std::array<float*, most_points> pixels;
                std::array<const float*, most_points> added;
                locate(places[t], tile_, output_, {}, output + filters.begin, discarded, pixels.data());
                if (residual)
                    locate(places[t], tile_, residual_, {}, residual + filters.begin, zeros_.data(), added.data());
                kernels_.transform_output(products + t * gemm_.panel_width, product_stride, filters.size(),
                                          convolution_.bias ? bias : nullptr, residual ? added.data() : nullptr,
                                          activation_, pixels.data());
            }
        }
    }

    Convolution convolution_;
    size_t tile_, taps_, side_, points_;
    WinogradShape shape_;
    GemmKernels gemm_ = gemm_kernels();
    Converters converters_ = converters();
    const WinogradKernels& kernels_;
    Map input_, residual_, output_;
    ActivationLayerInfo activation_;
    size_t panels_, row_;
    double nanoseconds_;
    std::vector<float> zeros_;
    std::shared_ptr<float> weights_;
    Workspace workspace_;
    bool prepared_ = false, light_ = false;
    size_t threads_ = 0, blocks_ = 0, tile_parts_ = 0, filter_parts_ = 0, scratch_size_ = 0;
};

PlanPtr plan_each_group(const Convolution& whole) {
    PlanSteps steps(Backend::NEON);
    for (size_t group = 0; group < whole.groups; ++group) {
        const auto part = [&](const ITensor* tensor, size_t dimension) -> ITensor* {
            if (!tensor) return nullptr;
            TensorShape shape = tensor->info()->tensor_shape();
            shape.set(dimension, shape[dimension] / whole.groups);
            Coordinates origin;
            origin.set(dimension, static_cast<int>(group * shape[dimension]));
            return &steps.view(*tensor, tensor->info()->view(shape, origin));
        };
        const size_t channel = whole.axes().channel;
        steps.add(plan_winograd({part(whole.input, channel), part(whole.weights, 3), part(whole.bias, 0),
                                 part(whole.residual, channel), part(whole.output, channel), whole.stride,
                                 whole.dilation, whole.padding_before, 1, whole.activation}));
    }
    return steps.finish();
}

} // namespace

bool prefers_winograd(const Convolution& convolution) {
    const WinogradShape pixels(convolution, 1);
    const size_t per_word =
        elements_per_word(arithmetic_for(convolution.input->info()->data_type(), convolution.fast_math));
    const size_t depth = taps_of(convolution) * taps_of(convolution) * divide_up(pixels.channels, per_word);
    return winograd_cycles(convolution, best_tile(convolution)) <
           product_cycles(pixels.tiles, depth * divide_up(pixels.filters, gemm_kernels().lanes));
}

PlanPtr plan_winograd(const Convolution& convolution) {
    if (convolution.groups > 1) return plan_each_group(convolution);
    const ImageAxes axes = convolution.axes();
    if (axes.channel == 0 && convolution.input->info()->data_type() == DataType::F32)
        return std::make_unique<WinogradPlan>(convolution, Map(convolution.input), Map(convolution.residual),
                                              Map(convolution.output), convolution.activation);
    PlanSteps steps(Backend::NEON);
    const auto plain = [&](const ITensor* tensor, size_t multiple) {
        const TensorShape& shape = tensor->info()->tensor_shape();
        return steps.scratch({round_up(shape[axes.channel], multiple), shape[axes.x], shape[axes.y], shape[3]},
                             DataType::F32);
    };
    const ITensor *const input = plain(convolution.input, 1), *const sums =
                                                                  plain(convolution.output, gemm_kernels().lanes);
    steps.add(std::make_unique<Exchange>(convolution, *input, false));
    steps.add(std::make_unique<WinogradPlan>(convolution, Map(input), Map(nullptr), Map(sums), ActivationLayerInfo()));
    steps.add(std::make_unique<Exchange>(convolution, *sums, true));
    return steps.finish();
}

} // namespace arm_compute::cpu
