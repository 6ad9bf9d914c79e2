#include "arm_compute/operators/Colour.h"
#include "arm_compute/runtime/CL/CLMultiImage.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCMultiImage.h"
#include "library/tests/support.h"

#include <numeric>

namespace arm_compute::test {
namespace {

using enum Format;
using testing::Each;
using testing::ElementsAre;
using Bytes = std::vector<uint8_t>;

class Colour : public OnEachBackend {
protected:
    std::unique_ptr<ITensor> image(unsigned width, unsigned height, Format format, const Bytes& bytes = {0}) const {
        auto result = make_tensor(GetParam(), TensorInfo(width, height, format));
        write(*result, bytes);
        return result;
    }

    std::shared_ptr<IMultiImage> planar(unsigned width, unsigned height, Format format) const {
        const auto allocated = [&](auto made) -> std::shared_ptr<IMultiImage> {
            made->init(width, height, format);
            made->allocate();
            return made;
        };
        if (GetParam() == Backend::NEON) return allocated(std::make_shared<MultiImage>());
        return GetParam() == Backend::CL ? allocated(std::make_shared<CLMultiImage>())
                                         : allocated(std::make_shared<GCMultiImage>());
    }

    template <class Function, class... Arguments>
    static void run(Arguments... arguments) {
        Function function;
        function.configure(arguments...);
        function.run();
    }
};
INSTANTIATE_TEST_SUITE_P(, Colour, testing::ValuesIn(built_backends()),
                         [](const auto& info) { return std::string(to_string(info.param)); });

TEST_P(Colour, YuvToRgbClampsAndDoesNotWrap) {
    const auto yuv = image(4, 1, YUYV422, {255, 128, 255, 255, 0, 0, 0, 128}), rgb = image(4, 1, RGB888);
    run<op::ColorConvert>(yuv.get(), rgb.get());
    EXPECT_THAT(read<uint8_t>(*rgb), ElementsAre(255, 195, 255, 255, 195, 255, 0, 23, 0, 0, 23, 0));
}

TEST_P(Colour, PrimariesFollowBt709AtFullRange) {
    const auto rgb = image(3, 1, RGB888, {255, 0, 0, 0, 255, 0, 0, 0, 255});
    const auto yuv = planar(3, 1, YUV444);
    run<op::ColorConvert>(rgb.get(), yuv.get());
    EXPECT_THAT(read<uint8_t>(*yuv->plane(0)), ElementsAre(54, 182, 18));
    EXPECT_THAT(read<uint8_t>(*yuv->plane(1)), ElementsAre(98, 29, 255));
    EXPECT_THAT(read<uint8_t>(*yuv->plane(2)), ElementsAre(255, 12, 116));
}

TEST_P(Colour, EveryGreySurvivesARoundTrip) {
    Bytes levels(256);
    std::iota(levels.begin(), levels.end(), 0);
    const auto grey = image(16, 16, U8, levels), rgb = image(16, 16, RGB888), back = image(16, 16, RGB888);
    const auto nv12 = planar(16, 16, NV12);
    run<op::ChannelCombine>(grey.get(), grey.get(), grey.get(), nullptr, rgb.get());
    run<op::ColorConvert>(rgb.get(), nv12.get());
    run<op::ColorConvert>(nv12.get(), back.get());
    EXPECT_EQ(read<uint8_t>(*nv12->plane(0)), levels);
    EXPECT_THAT(read<uint8_t>(*nv12->plane(1)), Each(128));
    EXPECT_EQ(read<uint8_t>(*back), read<uint8_t>(*rgb));
}

TEST_P(Colour, Nv21StoresVFirstButTakesUFirst) {
    const auto y = image(2, 2, U8), u = image(1, 1, U8, {11}), v = image(1, 1, U8, {22});
    const auto nv21 = planar(2, 2, NV21);
    run<op::ChannelCombine>(y.get(), u.get(), v.get(), nv21.get());
    EXPECT_THAT(read<uint8_t>(*nv21->plane(1)), ElementsAre(22, 11));
    run<op::ChannelExtract>(nv21.get(), Channel::U, v.get());
    EXPECT_THAT(read<uint8_t>(*v), ElementsAre(11));
}

TEST_P(Colour, OutputsGetTheirShapeAndValidRegion) {
    const auto yuyv = image(8, 3, YUYV422);
    const auto u = make_tensor(GetParam(), {}, false), rgb = make_tensor(GetParam(), {TensorShape(), RGB888}, false);
    yuyv->info()->set_valid_region({{1, 1}, {6, 2}});
    op::ChannelExtract().configure(yuyv.get(), Channel::U, u.get());
    op::ColorConvert().configure(yuyv.get(), rgb.get());
    EXPECT_EQ(u->info()->tensor_shape(), TensorShape(4, 3));
    EXPECT_EQ(u->info()->valid_region().shape, TensorShape(2, 2));
    EXPECT_EQ(rgb->info()->total_size(), 72);
    EXPECT_EQ(rgb->info()->valid_region().shape, TensorShape(6, 2));
}

TEST_P(Colour, MisuseIsNamed) {
    const auto grey = image(4, 2, U8), rgb = image(4, 2, RGB888), odd = image(3, 2, YUYV422);
    const auto nv12 = planar(4, 2, NV12), wide = planar(6, 2, NV12);
    MultiImage empty;
    EXPECT_THAT([&] { run<op::ChannelExtract>(rgb.get(), Channel::A, grey.get()); }, FailsWith("R, G or B"));
    EXPECT_THAT([&] { run<op::ChannelExtract>(nv12.get(), Channel::U, grey.get()); },
                FailsWith("output is 4x2, but must be 2"));
    EXPECT_THAT([&] { run<op::ChannelExtract>(odd.get(), Channel::Y, grey.get()); }, FailsWith("needs an even width"));
    EXPECT_THAT([&] { run<op::ChannelExtract>(&empty, Channel::Y, grey.get()); }, FailsWith("call its init()"));
    EXPECT_THAT([&] { run<op::ChannelCombine>(grey.get(), grey.get(), grey.get(), nv12.get()); },
                FailsWith("plane1 is 4x2"));
    EXPECT_THAT([&] { run<op::ChannelCombine>(grey.get(), grey.get(), grey.get(), grey.get(), rgb.get()); },
                FailsWith("plane3 must be null"));
    EXPECT_THAT([&] { run<op::ColorConvert>(grey.get(), rgb.get()); }, FailsWith("input has the format U8"));
    EXPECT_THAT([&] { run<op::ColorConvert>(nv12.get(), grey.get()); }, FailsWith("output has the format U8"));
    EXPECT_THAT([&] { run<op::ColorConvert>(rgb.get(), wide.get()); }, FailsWith("plane 0 of output is 6x2"));
    EXPECT_THAT([&] { run<op::ColorConvert>(rgb.get(), static_cast<IMultiImage*>(nullptr)); },
                FailsWith("output is null"));
}

TEST(ColourChecks, ValidateAgreesWithConfigure) {
    const TensorInfo grey(4, 2, U8), rgb(4, 2, RGB888), rgba(4, 2, RGBA8888);
    EXPECT_TRUE(op::ColorConvert::validate(&rgb, &grey));
    EXPECT_FALSE(op::ColorConvert::validate(&rgb, &rgb));
    EXPECT_FALSE(op::ColorConvert::validate(nullptr, &rgb));
    EXPECT_TRUE(op::ChannelExtract::validate(&rgba, Channel::A, &grey));
    EXPECT_FALSE(op::ChannelExtract::validate(&rgba, Channel::Y, &grey));
    EXPECT_TRUE(op::ChannelCombine::validate(&grey, &grey, &grey, &grey, &rgba));
    EXPECT_FALSE(op::ChannelCombine::validate(&grey, &grey, &grey, nullptr, &rgba));
}

TEST(MultiImages, HaveThePlanesOfTheirFormat) {
    MultiImage image;
    image.init(6, 4, NV12);
    EXPECT_EQ(image.plane(1)->info()->format(), UV88);
    EXPECT_EQ(image.plane(1)->info()->tensor_shape(), TensorShape(3, 2));
    EXPECT_THAT([&] { image.plane(2); }, FailsWith("index is 2, but must be below 2"));
    EXPECT_THAT([&] { image.init(6, 3, IYUV); }, FailsWith("6x3, but IYUV needs an even width and height"));
    EXPECT_THAT([] { TensorInfo(4, 4, NV12); }, FailsWith("needs a MultiImage"));
}

} // namespace
} // namespace arm_compute::test
