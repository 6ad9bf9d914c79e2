#include "library/tests/feature_support.h"

namespace arm_compute::test {
namespace {

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(ArrayContainer);

TEST_P(ArrayContainer, AFullArrayDropsValuesAndKeepsAValidBound) {
    const auto array = make_array<Coordinates2D>(GetParam(), 2);
    EXPECT_EQ(array->num_values(), 0);
    EXPECT_TRUE(array->push_back({1, 2}));
    EXPECT_TRUE(array->push_back({3, 4}));
    EXPECT_FALSE(array->overflow());
    EXPECT_FALSE(array->push_back({5, 6}));
    EXPECT_TRUE(array->overflow());
    EXPECT_EQ(array->num_values(), 2);

    const Mapped mapped(*array->storage());
    EXPECT_EQ(array->at(1), (Coordinates2D{3, 4}));
    array->clear();
    EXPECT_FALSE(array->overflow());
    EXPECT_EQ(array->num_values(), 0);
}

TEST_P(ArrayContainer, NothingPastTheCapacityIsReachable) {
    const auto array = make_array<uint8_t>(GetParam(), 3);
    array->resize(3);
    EXPECT_EQ(array->num_values(), 3);
    EXPECT_THAT([&] { array->resize(4); }, FailsWith("its capacity is 3"));
    EXPECT_THAT([&] { array->at(3); }, FailsWith("its capacity is 3"));
    EXPECT_FALSE(make_array<KeyPoint>(GetParam(), 0)->push_back({}));
    EXPECT_THAT([&] { make_array<KeyPoint>(GetParam(), SIZE_MAX); }, FailsWith("capacity"));
}

#ifdef ARM_COMPUTE_WITH_OPENCL
TEST(GpuArray, ValuesNeedAMapping) {
    CLKeyPointArray array(1);
    array.push_back({.x = 7});
    EXPECT_THAT([&] { array.at(0); }, FailsWith("mapped"));
    array.map();
    EXPECT_EQ(array.at(0).x, 7);
    array.unmap();
    EXPECT_EQ(array.buffer(), nullptr);
}
#endif

} // namespace
} // namespace arm_compute::test
