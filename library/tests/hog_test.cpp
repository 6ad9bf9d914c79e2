// Small inputs with answers worked out by hand, so that they check the references' conventions too.
#include "arm_compute/operators/HOG.h"
#include "arm_compute/runtime/CL/CLMultiHOG.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCMultiHOG.h"
#include "library/tests/feature_support.h"

namespace arm_compute::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Hog);

/// One model, with zero weights and a bias of 1.
std::unique_ptr<IMultiHOG> make_models(Backend backend, const HOGInfo& info) {
    const auto make = [&]<class Models>(std::unique_ptr<Models> models) -> std::unique_ptr<IMultiHOG> {
        models->model(0)->init(info);
        const Mapped mapped(*models->model(0)->storage());
        models->model(0)->descriptor()[info.descriptor_size() - 1] = 1;
        return models;
    };
    if (backend == Backend::NEON) return make(std::make_unique<MultiHOG>(1));
    return backend == Backend::CL ? make(std::make_unique<CLMultiHOG>(1)) : make(std::make_unique<GCMultiHOG>(1));
}

const HOGInfo pedestrians({8, 8}, {16, 16}, {64, 128}, {8, 8}, 9);

TEST(HogInfo, SizesOfTheClassicModel) {
    EXPECT_EQ(pedestrians.descriptor_size(), 3780 + 1);
    const TensorInfo descriptor(pedestrians, 647, 480);
    EXPECT_EQ(descriptor.tensor_shape(), TensorShape(79, 59));
    EXPECT_EQ(descriptor.num_channels(), 36);
}

TEST(HogInfo, RefusesImpossibleModels) {
    EXPECT_THAT([] { HOGInfo({0, 8}, {16, 16}, {64, 128}, {8, 8}, 9); }, FailsWith("cell_size"));
    EXPECT_THAT([] { HOGInfo({8, 8}, {12, 16}, {64, 128}, {8, 8}, 9); }, FailsWith("block_size"));
    EXPECT_THAT([] { HOGInfo({8, 8}, {16, 16}, {64, 128}, {8, 0}, 9); }, FailsWith("block_stride"));
    EXPECT_THAT([] { HOGInfo({8, 8}, {16, 16}, {60, 128}, {8, 8}, 9); }, FailsWith("detection_window_size"));
    EXPECT_THAT([] { HOGInfo({8, 8}, {16, 16}, {64, 128}, {8, 8}, 0); }, FailsWith("num_bins"));
    EXPECT_THAT([] { TensorInfo(pedestrians, 15, 100); }, FailsWith("holds no HOG block"));
    EXPECT_THAT([] { HOG().init({}); }, FailsWith("empty"));
    EXPECT_THAT([] { MultiHOG(2).model(2); }, FailsWith("2 models"));
}

// Each of the 4 pixels has magnitude 10 and phase 0, which the half-bin offset splits evenly between bins 0 and 1.
TEST_P(Hog, DescriptorOfARamp) {
    const auto image = painted(GetParam(), 2, 2, [](int x, int) { return 10 * x; });
    const auto describe = [&](HOGNormType norm) {
        const auto models = make_models(GetParam(), HOGInfo({2, 2}, {2, 2}, {2, 2}, {2, 2}, 3, norm));
        const auto output = make_tensor(GetParam(), TensorInfo(*models->model(0)->info(), 2, 2));
        op::HOGDescriptor descriptor;
        descriptor.configure(image.get(), output.get(), models->model(0), BorderMode::REPLICATE);
        descriptor.run();
        return read(*output);
    };
    const auto split = [](float value) { return Pointwise(FloatNear(1e-5F), std::vector{value, value, 0.0F}); };
    EXPECT_THAT(describe(HOGNormType::L2_NORM), split(20 / (28.284271F + 0.3F)));
    EXPECT_THAT(describe(HOGNormType::L1_NORM), split(20 / (6.3245553F + 0.3F)));
    EXPECT_THAT(describe(HOGNormType::L2HYS_NORM), split(0.2F / (0.28284271F + 0.001F)));
}

TEST_P(Hog, DetectorAppendsAndSkipsTheLastWindowThatFits) {
    const auto models = make_models(GetParam(), pedestrians);
    const auto descriptor = make_tensor(GetParam(), TensorInfo(pedestrians, 80, 136));
    write<float>(*descriptor, {0.5});
    const auto windows = make_array<DetectionWindow>(GetParam(), 3);
    op::HOGDetector detector;
    detector.configure(descriptor.get(), models->model(0), windows.get(), {8, 8}, 0.5, 7);
    detector.run();
    const DetectionWindow first{0, 0, 64, 128, 7, 1}, second{8, 0, 64, 128, 7, 1};
    EXPECT_THAT(contents(*windows), ElementsAre(first, second));
    detector.run();
    EXPECT_THAT(contents(*windows), ElementsAre(first, second, first));
    EXPECT_TRUE(windows->overflow());

    windows->clear();
    detector.configure(descriptor.get(), models->model(0), windows.get(), {8, 8}, 1);
    detector.run();
    EXPECT_EQ(windows->num_values(), 0);
    EXPECT_THAT([&] { detector.configure(descriptor.get(), models->model(0), windows.get(), {4, 8}); },
                FailsWith("whole block strides"));
}

TEST_P(Hog, MultiDetectionSuppressesOnlyCloserWindows) {
    const auto models = make_models(GetParam(), pedestrians);
    const auto image = painted(GetParam(), 96, 136, [](int x, int y) { return x + y; });
    const auto windows = make_array<DetectionWindow>(GetParam(), 9);
    const auto strides = make_array<Size2D>(GetParam(), 1);
    op::HOGMultiDetection detection;
    const auto configure = [&] {
        detection.configure(image.get(), models.get(), windows.get(), strides.get(), BorderMode::REPLICATE, 0, 0, true,
                            16);
    };
    EXPECT_THAT(configure, FailsWith("detection_window_strides has 0 values"));
    strides->push_back({8, 8});
    configure();
    detection.run();
    detection.run();
    EXPECT_THAT(contents(*windows),
                ElementsAre(DetectionWindow{0, 0, 64, 128, 0, 1}, DetectionWindow{16, 0, 64, 128, 0, 1}));
}

} // namespace
} // namespace arm_compute::test
