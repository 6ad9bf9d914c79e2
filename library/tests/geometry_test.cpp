#include "arm_compute/operators/Geometry.h"
#include "arm_compute/runtime/CL/CLPyramid.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCPyramid.h"
#include "library/tests/support.h"

#include <cmath>
#include <numeric>

namespace arm_compute::test {
namespace {

using enum BorderMode;
using enum DataType;
using enum InterpolationPolicy;
using enum SamplingPolicy;
using testing::Each;
using testing::ElementsAre;
using Pixels = std::vector<uint8_t>;

class Geometry : public OnEachBackend {
protected:
    std::unique_ptr<ITensor> image(const TensorShape& shape, const Pixels& pixels = {0}) const {
        return tensor(shape, U8, pixels);
    }

    template <class T>
    std::vector<T> scaled(DataType type, const std::vector<T>& row, size_t width, const ScaleKernelInfo& info) const {
        const auto input = tensor(row.size(), type, row), output = tensor<T>(width, type, {0});
        op::Scale scale;
        scale.configure(input.get(), output.get(), info);
        scale.run();
        return read<T>(*output);
    }

    template <class T>
    void check_bilinear_conventions(DataType type) const {
        const auto from_0_and_12 = [&](SamplingPolicy sampling, bool align_corners) {
            return scaled<T>(type, {0, 12}, 4, {BILINEAR, REPLICATE, {}, sampling, true, align_corners});
        };
        EXPECT_THAT(from_0_and_12(CENTER, false), ElementsAre(0, 3, 9, 12));
        EXPECT_THAT(from_0_and_12(TOP_LEFT, true), ElementsAre(0, 4, 8, 12));
        EXPECT_THAT(from_0_and_12(TOP_LEFT, false), ElementsAre(0, 6, 12, 12));
    }

    std::shared_ptr<IPyramid> pyramid(const PyramidInfo& info) const {
        const auto allocated = [&](auto made) -> std::shared_ptr<IPyramid> {
            made->init(info);
            made->allocate();
            return made;
        };
        if (GetParam() == Backend::NEON) return allocated(std::make_shared<Pyramid>());
        return GetParam() == Backend::CL ? allocated(std::make_shared<CLPyramid>())
                                         : allocated(std::make_shared<GCPyramid>());
    }
};
INSTANTIATE_TEST_SUITE_P(, Geometry, testing::ValuesIn(built_backends()),
                         [](const auto& info) { return std::string(to_string(info.param)); });

std::array<int, 4> valid_box(const ITensor& image) {
    const ValidRegion valid = image.info()->valid_region();
    return {valid.start(0), valid.end(0), valid.start(1), valid.end(1)};
}

TEST_P(Geometry, NearestScaleFollowsTheSamplingPolicy) {
    const Pixels row{10, 20, 30, 40, 50};
    EXPECT_THAT(scaled(U8, row, 3, {NEAREST_NEIGHBOR, REPLICATE}), ElementsAre(10, 30, 50));
    EXPECT_THAT(scaled(U8, row, 3, {NEAREST_NEIGHBOR, REPLICATE, {}, TOP_LEFT}), ElementsAre(10, 20, 40));
}

TEST_P(Geometry, BilinearScaleFollowsTheSamplingPolicy) {
    check_bilinear_conventions<uint8_t>(U8);
    check_bilinear_conventions<int16_t>(S16);
    check_bilinear_conventions<float>(F32);
}

TEST_P(Geometry, BilinearScaleKeepsFlatIntegersFlat) {
    EXPECT_THAT(scaled(U8, Pixels(7, 255), 100, {BILINEAR, REPLICATE}), Each(255));
    EXPECT_THAT(scaled(S16, std::vector<int16_t>(7, -32767), 100, {BILINEAR, REPLICATE}), Each(-32767));
}

TEST_P(Geometry, ScaleConvertsItsConstantByValue) {
    EXPECT_THAT(scaled<float>(F32, {4}, 2, {BILINEAR, CONSTANT, PixelValue(-4)}), ElementsAre(2, 2));
    EXPECT_THAT(scaled<uint8_t>(U8, {3}, 2, {BILINEAR, CONSTANT, PixelValue(1000.0F)}), ElementsAre(66, 66));
}

TEST_P(Geometry, AreaIsWiderThanItsFootprint) {
    // The windows are pixels -1 to 1 and 1 to 3.
    EXPECT_THAT(scaled<uint8_t>(U8, {10, 20, 40, 80}, 2, {AREA, REPLICATE}), ElementsAre(13, 46));
}

TEST_P(Geometry, UndefinedBorderShrinksTheScaledRegion) {
    const auto input = image({4, 4}), output = image({8, 4});
    op::Scale().configure(input.get(), output.get(), BILINEAR, UNDEFINED);
    EXPECT_THAT(valid_box(*output), ElementsAre(1, 7, 0, 4));
    op::Scale().configure(input.get(), output.get(), BILINEAR, REPLICATE);
    EXPECT_THAT(valid_box(*output), ElementsAre(0, 8, 0, 4));
}

TEST_P(Geometry, IdentityWarpReturnsTheImage) {
    Pixels pixels(25);
    std::iota(pixels.begin(), pixels.end(), 231);
    for (const InterpolationPolicy policy : {NEAREST_NEIGHBOR, BILINEAR}) {
        const auto input = image({5, 5}, pixels), output = image({5, 5});
        op::WarpAffine warp;
        warp.configure(input.get(), output.get(), {1, 0, 0, 1, 0, 0}, policy, CONSTANT, 7);
        warp.run();
        EXPECT_EQ(read<uint8_t>(*output), pixels);
    }
}

TEST_P(Geometry, WarpMatricesAreColumnMajorAndMapOutputToInput) {
    const auto input = image({3, 2}, {1, 2, 3, 4, 5, 6}), output = image({2, 2});
    op::WarpAffine affine; // u = x + y + 0.5, v = y.
    affine.configure(input.get(), output.get(), {1, 0, 1, 1, 0.5F, 0}, NEAREST_NEIGHBOR, CONSTANT);
    affine.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(1, 2, 5, 6));
    op::WarpPerspective perspective; // u = (2x + 0.5) / (y + 1), v = 0.5 / (y + 1).
    perspective.configure(input.get(), output.get(), {2, 0, 0, 0, 0, 1, 0.5F, 0.5F, 1}, NEAREST_NEIGHBOR, CONSTANT);
    perspective.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(1, 3, 1, 2));
}

TEST_P(Geometry, NearestRemapTruncates) {
    const auto input = image(2, {10, 20}), output = image(5), ys = floats(5);
    const auto xs = floats(5, {-1, -0.9F, 1.9F, 2, NAN});
    op::Remap remap;
    remap.configure(input.get(), xs.get(), ys.get(), output.get(), NEAREST_NEIGHBOR, CONSTANT, 7);
    remap.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(7, 10, 20, 7, 7));
}

TEST_P(Geometry, HalfPyramidSamplesByTheParityOfItsSource) {
    const auto next_level = [&](const Pixels& row) {
        const auto levels = pyramid({2, SCALE_PYRAMID_HALF, row.size(), 1, Format::U8});
        write(*levels->get_pyramid_level(0), row);
        op::GaussianPyramidHalf half;
        half.configure(levels->get_pyramid_level(0), levels.get(), REPLICATE);
        half.run();
        return read<uint8_t>(*levels->get_pyramid_level(1));
    };
    EXPECT_THAT(next_level({0, 0, 160, 0, 0}), ElementsAre(10, 60, 10));
    EXPECT_THAT(next_level({0, 0, 160, 0, 0, 0}), ElementsAre(40, 40, 0));
}

TEST_P(Geometry, LaplacianRoundTripKeepsAFlatImageAndTracksWhatIsValid) {
    const auto input = image({32, 31}, {200}), output = image({32, 31});
    const auto low = tensor<int16_t>({16, 16}, S16, {0});
    const auto levels = pyramid({2, SCALE_PYRAMID_HALF, 32, 31, Format::S16});
    op::LaplacianPyramid split;
    op::LaplacianReconstruct join;
    split.configure(input.get(), levels.get(), low.get(), REPLICATE);
    join.configure(levels.get(), low.get(), output.get(), REPLICATE);
    split.run();
    join.run();
    EXPECT_THAT(read<uint8_t>(*output), Each(200));

    split.configure(input.get(), levels.get(), low.get(), UNDEFINED);
    join.configure(levels.get(), low.get(), output.get(), UNDEFINED);
    EXPECT_THAT(valid_box(*levels->get_pyramid_level(0)), ElementsAre(2, 30, 2, 29));
    EXPECT_THAT(valid_box(*low), ElementsAre(3, 13, 3, 13));
    EXPECT_THAT(valid_box(*output), ElementsAre(6, 26, 6, 25));
}

TEST_P(Geometry, PyramidFunctionsNameWhatIsWrong) {
    const auto input = image({8, 8}), small = image({7, 8});
    const auto bytes = pyramid({2, SCALE_PYRAMID_HALF, 8, 8, Format::U8}),
               shorts = pyramid({2, SCALE_PYRAMID_HALF, 8, 8, Format::S16});
    Pyramid empty;
    op::GaussianPyramidHalf half;
    EXPECT_THAT([&] { half.configure(input.get(), nullptr, REPLICATE); }, FailsWith("pyramid is null"));
    EXPECT_THAT([&] { half.configure(input.get(), &empty, REPLICATE); }, FailsWith("pyramid has no levels"));
    EXPECT_THAT([&] { half.configure(small.get(), bytes.get(), REPLICATE); },
                FailsWith("input is 7x8, but must be 8x8"));
    EXPECT_THAT([&] { half.configure(input.get(), shorts.get(), REPLICATE); }, FailsWith("level 0 of pyramid is S16"));
    EXPECT_THAT([&] { op::GaussianPyramidOrb().configure(input.get(), bytes.get(), REPLICATE); },
                FailsWith("must have SCALE_PYRAMID_ORB"));
    EXPECT_THAT([&] { op::LaplacianPyramid().configure(input.get(), shorts.get(), small.get(), REPLICATE); },
                FailsWith("output is U8"));
    EXPECT_THAT(
        [&] {
            op::LaplacianReconstruct().configure(shorts.get(), shorts->get_pyramid_level(0), input.get(), REPLICATE);
        },
        FailsWith("input is 8x8, but must be 4x4"));
}

TEST(GeometryChecks, RefuseWhatHasNoMeaning) {
    const TensorInfo image(8, 8, Format::U8), unsized, huge(4000, 4000, Format::U8), dot(1, 1, Format::U8);
    EXPECT_THAT([&] { op::Scale::validate(&image, &unsized, BILINEAR, REPLICATE).throw_if_error(); },
                FailsWith("output has no shape"));
    EXPECT_THAT([&] { op::Scale::validate(&huge, &dot, AREA, REPLICATE).throw_if_error(); },
                FailsWith("4001x4001 pixels"));
    EXPECT_THAT([&] { op::WarpAffine::validate(&image, &image, {1, NAN}, BILINEAR, REPLICATE).throw_if_error(); },
                FailsWith("matrix[1] is nan"));
}

TEST(PyramidLevels, ShrinkByTheirScale) {
    const auto widths = [](float scale) {
        const PyramidInfo info(6, scale, 101, 1, Format::U8);
        std::vector<size_t> all(info.num_levels());
        for (size_t i = 0; i < all.size(); ++i) all[i] = info.level_shape(i)[0];
        return all;
    };
    EXPECT_THAT(widths(SCALE_PYRAMID_HALF), ElementsAre(101, 51, 26, 13, 7, 4));
    EXPECT_THAT(widths(SCALE_PYRAMID_ORB), ElementsAre(101, 85, 72, 61, 51, 43));
    EXPECT_THAT([] { PyramidInfo(0, 0.5F, 4, 4, Format::U8); }, FailsWith("num_levels is 0"));
    EXPECT_THAT([] { PyramidInfo(2, 2, 4, 4, Format::U8); }, FailsWith("scale is 2"));
    EXPECT_THAT([] { Pyramid().get_pyramid_level(0); }, FailsWith("index is 0, but must be below 0"));
}

TEST(PixelValues, TruncateAndSaturate) {
    EXPECT_EQ(PixelValue(-2.9F).get<int16_t>(), -2);
    EXPECT_EQ(PixelValue(-2).get<uint8_t>(), 0);
    EXPECT_EQ(PixelValue(NAN).get<int32_t>(), 0);
    EXPECT_EQ(PixelValue(INT64_MAX - 1).get<int64_t>(), INT64_MAX - 1);
}

} // namespace
} // namespace arm_compute::test
