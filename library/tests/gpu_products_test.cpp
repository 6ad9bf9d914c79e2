#include "arm_compute/operators/Convolution.h"
#include "gpu/gemm.h"
#include "runtime/view.h"
#include "support.h"

#include <random>

namespace arm_compute::test {
namespace {

using enum DataLayout;

class GpuProducts : public OnEachBackend {
protected:
    /// Small whole numbers, whose sums are exact in any order.
    std::vector<float> noise(size_t count) {
        std::vector<float> values(count);
        for (float& value : values) value = static_cast<float>(random_() % 9) - 4;
        return values;
    }

    /// Several tiles each way, the last of them partial, as is the last pass of each split.
    void check_matrices(const gpu::Tiling& tiling) {
        const size_t m = tiling.tile_m() + 3, n = tiling.tile_n() + 4, k = 3 * tiling.depth() + 4;
        const auto a_values = noise(m * k), b_values = noise(k * n);
        std::vector<float> expected(m * n);
        for (size_t i = 0; i < m * n; ++i)
            for (size_t j = 0; j < k; ++j) expected[i] += a_values[i / n * k + j] * b_values[j * n + i % n];
        const auto a = floats({k, m}, a_values), b = floats({n, k}, b_values), d = floats({n, m});
        check(gpu::as_product(MatrixProduct{a.get(), b.get(), nullptr, d.get(), 1, 0, {}, false}), tiling, *d,
              expected);
    }

    /// A row of pixels, with a window of three.
    void check_windows(const gpu::Tiling& tiling) {
        const size_t width = tiling.tile_m() + 3, filters = tiling.tile_n() + 4, channels = tiling.depth() + 4;
        const auto pixels = noise(width * channels), taps = noise(3 * channels * filters);
        std::vector<float> expected(width * filters);
        for (size_t i = 0; i < expected.size(); ++i)
            for (size_t j = 0; j < 3 * channels; ++j)
                if (const size_t at = i / filters * channels + j - channels; at < pixels.size())
                    expected[i] += pixels[at] * taps[i % filters * 3 * channels + j];
        const auto input = floats({channels, width}, pixels, NHWC), output = floats({filters, width}, {0}, NHWC),
                   weights = floats({channels, 3, 1, filters}, taps, NHWC);
        const Convolution job{input.get(), weights.get(), nullptr, nullptr, output.get(),
                              {1, 1},      {1, 1},        {1, 0},  1,       {}};
        check(gpu::as_product(job), tiling, *output, expected);
    }

private:
    static void check(const gpu::Product& product, const gpu::Tiling& tiling, ITensor& result,
                      const std::vector<float>& expected) {
        for (const size_t splits : {1, 2}) {
            const gpu::Schedule schedule{tiling, splits};
            write<float>(result, {0.5F});
            gpu::plan(product, schedule)->run();
            EXPECT_EQ(read(result), expected) << schedule.name();
        }
    }

    std::minstd_rand random_{1};
};

std::vector<Backend> gpu_backends() {
    std::vector<Backend> backends = built_backends();
    std::erase(backends, Backend::NEON);
    return backends;
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(GpuProducts);
INSTANTIATE_TEST_SUITE_P(, GpuProducts, testing::ValuesIn(gpu_backends()),
                         [](const auto& info) { return std::string(to_string(info.param)); });

// Small cases reach few of them. To halve the programs, the two APIs take turns with the two kinds of operand.
TEST_P(GpuProducts, EveryTilingIsExact) {
    bool windows = GetParam() == Backend::CL;
    for (const gpu::Tiling& tiling : gpu::tilings(gpu::Target(GetParam())))
        (windows = !windows) ? check_windows(tiling) : check_matrices(tiling);
}

TEST_P(GpuProducts, TilingsShrinkToTheSmallestDevice) {
    gpu::Target target(GetParam());
    target.max_group_size = gpu::smallest_group_size;
    target.max_shared_bytes = gpu::guaranteed_shared_bytes;
    const std::vector<gpu::Tiling> tilings = gpu::tilings(target);
    for (const gpu::Tiling& tiling : tilings) {
        EXPECT_EQ(tiling.group_size(), gpu::smallest_group_size);
        EXPECT_LE(tiling.shared_vectors() * 16, gpu::guaranteed_shared_bytes);
    }
    check_windows(std::ranges::max(tilings, {}, &gpu::Tiling::tile_m));
}

TEST_P(GpuProducts, AResidualMayComeToShareTheOutputsMemory) {
    const auto input = floats({4, 2}, {1}, NHWC), weights = floats({4, 1, 1, 4}, {2}, NHWC), bias = floats(4, {100});
    const auto output = floats({4, 2}, {1, 2, 3, 4, 5, 6, 7, 8}, NHWC);
    const auto residual = make_view(*output, *output->info());
    op::ResidualConvolutionLayer layer;
    layer.configure(input.get(), weights.get(), bias.get(), residual.get(), output.get(), {});
    layer.run();
    EXPECT_THAT(read(*output), testing::ElementsAre(109, 110, 111, 112, 113, 114, 115, 116));
}

} // namespace
} // namespace arm_compute::test
