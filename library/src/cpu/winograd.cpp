// A task takes a block of tiles through the input transform, the products and the output transform while they are in
// cache. It works on NHWC; an NCHW input and output are transposed on the way in and out.
#include "runtime/winograd.h"
#include "cpu/gemm/kernels.h"
#include "cpu/parallel.h"
#include "cpu/products.h"
#include "cpu/winograd_kernels.h"
#include "runtime/host_memory.h"

namespace arm_compute::cpu {
namespace {

constexpr size_t cache_line = 16, most_points = 36;

/// Estimates in cycles, for a core with two multiply-add pipes.
double winograd_cycles(const Convolution& convolution, size_t tile) {
    const WinogradShape shape(convolution, tile);
    const size_t lanes = gemm_kernels().lanes, points = (tile + 2) * (tile + 2);
    const size_t filter_vectors = divide_up(shape.filters, lanes),
                 vectors = divide_up(shape.channels, lanes) + filter_vectors;
    const double weight_vectors = static_cast<double>(points * shape.channels * filter_vectors),
                 tiles = static_cast<double>(shape.tiles);
    // Transformed weights stream from L3 at about 40 bytes a cycle, or from memory at 10.
    const double weight_bytes = weight_vectors * static_cast<double>(lanes * sizeof(float));
    const size_t transposed = convolution.axes().channel == 0 ? 0 : 6 * tile * tile;
    return 0.55 * tiles * weight_vectors + tiles * static_cast<double>(vectors * (3 * points + transposed)) +
           weight_bytes / (weight_bytes < 2e7 ? 40 : 10);
}

size_t best_tile(const Convolution& convolution) {
    return winograd_cycles(convolution, 4) <= winograd_cycles(convolution, 2) ? 4 : 2;
}

/// A feature map with its channels adjacent: the tensor itself, or for NCHW a copy.
class ChannelsLast {
public:
    ChannelsLast(const ITensor& tensor, const ImageAxes& axes)
        : width(tensor.info()->dimension(axes.x)), height(tensor.info()->dimension(axes.y)), tensor_(tensor) {
        const TensorInfo& info = *tensor.info();
        const size_t channels = info.dimension(axes.channel);
        strides_ = {stride_of(info, 1), stride_of(info, 2), stride_of(info, 3)};
        if (axes.channel == 0) return;
        strides_ = {channels, channels * width, channels * width * height};
        copy_ = allocate_scratch<float>(info.tensor_shape().total_size());
    }

    float* data() const { return copy_ ? copy_.get() : first_element<float>(tensor_); }
    size_t offset(size_t x, size_t y, size_t image) const {
        return x * strides_[0] + y * strides_[1] + image * strides_[2];
    }

    /// Brings the copy up to date, or with `back` the tensor.
    void exchange(const WinogradKernels& kernels, bool back) const {
        if (!copy_) return;
        const TensorInfo& info = *tensor_.info();
        const IndexMap plane{{width, 1}, {height, stride_of(info, 1)}};
        const size_t channels = strides_[0], plane_stride = stride_of(info, 2),
                     lines = divide_up(plane.size(), cache_line);
        const size_t threads = threads_for(3 * nanoseconds_to_move(info.total_size()));
        parallel_for(back ? "ToNCHW" : "ToNHWC", threads * info.dimension(3), threads, [&](size_t task, size_t) {
            const Range part = share(lines, threads, task % threads);
            const size_t image = task / threads, end = std::min(plane.size(), part.end * cache_line);
            auto pixels = plane.from(part.begin * cache_line);
            for (size_t i = part.begin * cache_line; i < end;) {
                const Run run = pixels.next_run(std::min(end - i, 8 * cache_line));
                float* const planar = first_element<float>(tensor_) + image * stride_of(info, 3) + run.offset;
                float* const interleaved = copy_.get() + offset(i, 0, image);
                back ? kernels.transpose(interleaved, channels, run.length, channels, planar, plane_stride)
                     : kernels.transpose(planar, plane_stride, channels, run.length, interleaved, channels);
                i += run.length;
            }
        });
    }

    const size_t width, height;

private:
    const ITensor& tensor_;
    std::array<size_t, 3> strides_{};
    std::shared_ptr<float> copy_;
};

class WinogradPlan final : public Plan {
public:
    explicit WinogradPlan(const Convolution& convolution)
        : convolution_(convolution), tile_(best_tile(convolution)), side_(tile_ + 2), points_(side_ * side_),
          shape_(convolution, tile_), gemm_(gemm_kernels()), kernels_(winograd_kernels(tile_)),
          input_(*convolution.input, convolution.axes()), output_(*convolution.output, convolution.axes()),
          panels_(divide_up(shape_.filters, gemm_.panel_width)), row_(round_up(shape_.channels, gemm_.lanes)),
          nanoseconds_(winograd_cycles(convolution, tile_) / 4), zeros_(shape_.channels),
          weights_(allocate_scratch<float>(
              checked_product(points_ * shape_.channels, round_up(shape_.filters, gemm_.lanes)))) {
        share_among(threads_for(nanoseconds_));
    }

    void prepare() override {
        if (!std::exchange(prepared_, true)) transform_weights();
    }

    void run() override {
        if (const size_t threads = threads_for(nanoseconds_); threads != threads_) share_among(threads);
        if (!prepared_) transform_weights();
        input_.exchange(kernels_, false);
        parallel_for(tile_ == 4 ? "Winograd4x4" : "Winograd2x2", blocks_ * filter_parts_, threads_,
                     [&](size_t task, size_t thread) {
                         run_block(share(shape_.tiles, blocks_, task / filter_parts_),
                                   share(panels_, filter_parts_, task % filter_parts_),
                                   scratch_.get() + thread * scratch_size_);
                     });
        output_.exchange(kernels_, true);
    }

private:
    Range filters_of(size_t panel) const {
        return {panel * gemm_.panel_width, std::min(shape_.filters, (panel + 1) * gemm_.panel_width)};
    }
    /// One panel's weights: for each point, a packed b of the GEMM.
    float* weights_of(Range filters) const { return weights_.get() + filters.begin * points_ * shape_.channels; }
    /// The extra line keeps a tile's points out of each other's cache sets.
    static size_t point_stride(size_t tiles, size_t row) { return round_up(tiles * row, 2 * cache_line) + cache_line; }

    void share_among(size_t threads) {
        // Weights that stay in L2 suit small blocks, which stay there with them. Others are read again for each block.
        const bool light = points_ * shape_.channels * shape_.filters * sizeof(float) <= 600'000;
        const size_t most_tiles = (light ? 2 : 9) * gemm_.tile_rows;
        blocks_ = divide_up(shape_.tiles, most_tiles);
        filter_parts_ = light || blocks_ >= 4 * threads ? 1 : std::min(panels_, threads / std::gcd(blocks_, threads));
        if (filter_parts_ == 1) blocks_ = std::min(shape_.tiles, round_up(blocks_, threads));
        const size_t tiles = divide_up(shape_.tiles, blocks_);
        scratch_size_ =
            std::max(points_ * (point_stride(tiles, row_) + point_stride(tiles, gemm_.panel_width)) + gemm_.panel_width,
                     9 * shape_.channels * gemm_.panel_width);
        scratch_ = allocate_scratch<float>(threads * scratch_size_);
        threads_ = threads;
    }

    void transform_weights() {
        const TensorInfo& info = *convolution_.weights->info();
        const auto axis = [&](size_t d) { return IndexMap::Axis{info.dimension(d), stride_of(info, d)}; };
        const MatrixLayout layout{{axis(0), axis(1), axis(2)}, {axis(3)}};
        const bool channels_last = convolution_.axes().channel == 0;
        parallel_for("WinogradWeights", panels_, threads_, [&](size_t panel, size_t thread) {
            const Range filters = filters_of(panel);
            const size_t width = round_up(filters.size(), gemm_.lanes), channels = shape_.channels;
            float* const packed = scratch_.get() + thread * scratch_size_;
            gemm_.pack(
                {first_element<float>(*convolution_.weights), layout, 0, 9 * channels, filters.begin, filters.size()},
                packed);
            std::array<const float*, 9> taps{};
            for (size_t c = 0; c < channels; ++c) {
                for (size_t i = 0; i < taps.size(); ++i)
                    taps[i] = packed + (channels_last ? i * channels + c : c * 9 + i) * width;
                kernels_.transform_weights(taps.data(), filters.size(), weights_of(filters) + c * width,
                                           channels * width);
            }
        });
    }

    /// The `side` x `side` pixels of a tile. Those outside the map are `outside`.
    template <class Pointer>
    void locate(size_t tile, size_t side, const ChannelsLast& map, Size2D padding, Pointer data, Pointer outside,
                Pointer* pixels) const {
        const size_t band = tile / shape_.across, image = band / shape_.down;
        // Left of or above the map, these wrap around.
        const size_t left = tile % shape_.across * tile_ - padding.width,
                     top = band % shape_.down * tile_ - padding.height;
        for (size_t y = top; y != top + side; ++y)
            for (size_t x = left; x != left + side; ++x)
                *pixels++ = x < map.width && y < map.height ? data + map.offset(x, y, image) : outside;
    }

    void run_block(Range tiles, Range panels, float* scratch) const {
        const size_t input_stride = point_stride(tiles.size(), row_),
                     product_stride = point_stride(tiles.size(), gemm_.panel_width);
        float *const inputs = scratch, *const products = inputs + points_ * input_stride,
                     *const discarded = products + points_ * product_stride;
        const float* const input = input_.data();
        float* const output = output_.data();
        for (size_t t = 0; t < tiles.size(); ++t) {
            std::array<const float*, most_points> pixels;
            locate(tiles.begin + t, side_, input_, convolution_.padding_before, input, zeros_.data(), pixels.data());
            kernels_.transform_input(pixels.data(), shape_.channels, inputs + t * row_, input_stride);
        }

        const IndexMap input_rows{{tiles.size(), row_}}, product_rows{{tiles.size(), gemm_.panel_width}};
        const Run all_channels{0, shape_.channels};
        for (size_t panel = panels.begin; panel < panels.end; ++panel) {
            const Range filters = filters_of(panel);
            const size_t width = round_up(filters.size(), gemm_.lanes);
            for (size_t p = 0; p < points_; ++p)
                gemm_.multiply({.a = inputs + p * input_stride,
                                .a_rows = &input_rows,
                                .a_runs = {&all_channels, 1},
                                .b = {weights_of(filters) + p * shape_.channels * width, 0, width, nullptr},
                                .c = products + p * product_stride,
                                .c_rows = &product_rows,
                                .addend_rows = &product_rows,
                                .alpha = 1,
                                .height = tiles.size(),
                                .width = width});
            const float* const bias =
                convolution_.bias ? first_element<float>(*convolution_.bias) + filters.begin : nullptr;
            for (size_t t = 0; t < tiles.size(); ++t) {
                std::array<float*, most_points> pixels;
                locate(tiles.begin + t, tile_, output_, {}, output + filters.begin, discarded, pixels.data());
                kernels_.transform_output(products + t * gemm_.panel_width, product_stride, filters.size(), bias,
                                          convolution_.activation, pixels.data());
            }
        }
    }

    Convolution convolution_;
    size_t tile_, side_, points_;
    WinogradShape shape_;
    const GemmKernels& gemm_;
    const WinogradKernels& kernels_;
    ChannelsLast input_, output_;
    size_t panels_, row_;
    double nanoseconds_;
    std::vector<float> zeros_;
    std::shared_ptr<float> weights_, scratch_;
    bool prepared_ = false;
    size_t threads_ = 0, blocks_ = 0, filter_parts_ = 0, scratch_size_ = 0;
};

} // namespace

bool prefers_winograd(const Convolution& convolution) {
    const WinogradShape pixels(convolution, 1);
    const double gemm_cycles =
        0.53 * static_cast<double>(pixels.tiles) *
        static_cast<double>(9 * pixels.channels * divide_up(pixels.filters, gemm_kernels().lanes));
    return winograd_cycles(convolution, best_tile(convolution)) < gemm_cycles;
}

PlanPtr plan_winograd(const Convolution& convolution) {
    return std::make_unique<WinogradPlan>(convolution);
}

} // namespace arm_compute::cpu
