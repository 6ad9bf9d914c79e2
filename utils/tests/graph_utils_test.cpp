#include "datasets/npy.h"
#include "library/tests/support.h"
#include "utils/GraphUtils.h"

#include <fstream>
#include <unistd.h>

namespace arm_compute::test {
namespace {

using namespace graph_utils;
using testing::ElementsAre;
using testing::FloatEq;

class ScratchFile {
public:
    explicit ScratchFile(const std::string& contents) { std::ofstream(path, std::ios::binary) << contents; }
    ~ScratchFile() { std::remove(path.c_str()); }

    const std::string path = testing::TempDir() + "graph_utils_" + std::to_string(getpid());
};

std::string counting_npy(const TensorShape& shape, DataType type = DataType::F32, double step = 1) {
    reference::Array array(shape, type);
    for (size_t i = 0; i < array.size(); ++i) array.set(i, step * static_cast<double>(i));
    return to_npy(array);
}

auto Refuses(const std::string& text) {
    return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(text));
}

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(GraphUtils);

TEST_P(GraphUtils, WeightsAreReorderedToTheLayoutAndFeedOneRun) {
    const ScratchFile file(counting_npy({3, 1, 2, 2}));
    const auto weights = floats({2, 3, 1, 2}, {0}, DataLayout::NHWC);
    NumPyBinLoader loader(file.path);
    EXPECT_TRUE(loader.access_tensor(*weights));
    EXPECT_THAT(read(*weights), ElementsAre(0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11));
    EXPECT_FALSE(loader.access_tensor(*weights));
    EXPECT_TRUE(loader.access_tensor(*weights));
}

TEST_P(GraphUtils, WeightsOfAnotherShapeAreRefused) {
    const ScratchFile file(counting_npy({3, 2, 4}));
    const auto load = [&](const TensorShape& shape, DataLayout layout) {
        return [=, this, &file] { NumPyBinLoader(file.path).access_tensor(*floats(shape, {0}, layout)); };
    };
    EXPECT_THAT(load({2, 3, 4}, DataLayout::NCHW), Refuses("its shape is (4, 2, 3), but must be (4, 3, 2)"));
    EXPECT_THAT(load({3, 2, 4}, DataLayout::NHWC), Refuses("must be (3, 4, 2)"));
}

TEST_P(GraphUtils, FloatsAreQuantisedAndIntegersMustFit) {
    const auto quantized = make_tensor(GetParam(), TensorInfo(TensorShape(4), 1, DataType::QASYMM8, {0.5F, 10}));
    NumPyBinLoader(ScratchFile(counting_npy(4, DataType::F32, 50)).path).access_tensor(*quantized);
    EXPECT_THAT(read<uint8_t>(*quantized), ElementsAre(10, 110, 210, 255));
    const ScratchFile integers(counting_npy(4, DataType::S32, 100));
    EXPECT_THAT([&] { NumPyBinLoader(integers.path).access_tensor(*quantized); }, Refuses("cannot hold 300"));
}

TEST_P(GraphUtils, ImagesArePreprocessed) {
    const ScratchFile file("P3 2 1 255  255 0 51  10 20 30");
    const auto planar = floats({2, 1, 3}), interleaved = floats({3, 2}, {0}, DataLayout::NHWC);
    ImageAccessor(file.path, true, std::make_unique<CaffePreproccessor>(std::array{1.F, 2.F, 3.F}, true, 2))
        .access_tensor(*planar);
    EXPECT_THAT(read(*planar), ElementsAre(96, 54, -4, 36, 508, 18));
    ImageAccessor(file.path, false, std::make_unique<TFPreproccessor>()).access_tensor(*interleaved);
    EXPECT_THAT(read(*interleaved), ElementsAre(1, -1, FloatEq(-0.6F), testing::_, testing::_, testing::_));
    ImageAccessor(file.path, false, std::make_unique<TorchPreprocessor>()).access_tensor(*interleaved);
    EXPECT_FLOAT_EQ(read(*interleaved)[1], -0.456F / 0.224F);
}

TEST_P(GraphUtils, ImagesAreCutAroundTheirCentreAndFillTheBatch) {
    const ScratchFile file("P2 4 2 255  0 77 77 255  0 77 77 255");
    const auto batch = floats({1, 1, 1, 2});
    ImageAccessor(file.path).access_tensor(*batch);
    EXPECT_THAT(read(*batch), ElementsAre(77, 77));
}

TEST_P(GraphUtils, PredictionsAreRankedForEachImage) {
    const ScratchFile labels("cat\ndog\nsea lion\n");
    std::ostringstream text;
    TopNPredictionsAccessor top(labels.path, 1, text);
    top.access_tensor(*floats({3, 2}, {NAN, -2, -1, 0.25F, 0.5F, 0.25F}));
    EXPECT_EQ(text.str(), "---------- Top 1 predictions ----------\n\n-1.0000 - [id = 2], sea lion\n"
                          "---------- Top 1 predictions ----------\n\n0.5000 - [id = 1], dog\n");
    EXPECT_THAT([&] { top.access_tensor(*floats(2)); }, Refuses("3 lines, but the network has 2 classes"));
}

TEST_P(GraphUtils, TensorsPrintByRowsAndPlanes) {
    std::ostringstream text;
    PrintAccessor(text).access_tensor(*floats({2, 2, 2}, {0.1F, -2, 3, 4, 5}));
    EXPECT_EQ(text.str(), "0.1 -2\n3 4\n\n5 0.1\n-2 3\n\n");
}

TEST_P(GraphUtils, RandomIntegersReachBothBounds) {
    const auto bytes = tensor<int8_t>(100, DataType::S8, {0});
    RandomAccessor(-2, 1).access_tensor(*bytes);
    const std::vector<int8_t> values = read<int8_t>(*bytes);
    EXPECT_THAT(std::set(values.begin(), values.end()), ElementsAre(-2, -1, 0, 1));
}

} // namespace
} // namespace arm_compute::test
