#include "arm_compute/runtime/SubTensor.h"
#include "arm_compute/runtime/Tensor.h"
#include "library/tests/support.h"

namespace arm_compute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(TensorShape, DropsTrailingOnes) {
    TensorShape shape(4, 1, 3, 1);
    EXPECT_EQ(shape.num_dimensions(), 3);
    EXPECT_EQ(shape[5], 1);
    EXPECT_EQ(shape.total_size_upper(1), 3);
    shape.collapse(2, 1);
    EXPECT_EQ(to_string(shape), "4x3");
    EXPECT_EQ(shape.set(1, 1).num_dimensions(), 1);
    EXPECT_EQ(TensorShape().total_size(), 0);
    EXPECT_EQ(TensorShape().set(2, 5), TensorShape(1, 1, 5));
}

TEST(TensorInfo, SizesDoNotWrap) {
    const TensorInfo large({4864, 4864, 120}, 1, DataType::F32);
    EXPECT_EQ(large.total_size(), 4 * 2'839'019'520UL);
    EXPECT_EQ(large.offset_element_in_bytes({4863, 4863, 119}), large.total_size() - 4);
    EXPECT_THAT([] { TensorInfo({1UL << 32, 1UL << 32}, 1, DataType::U8); }, FailsWith("2^48"));
}

TEST(TensorInfo, IsDenseUntilPadded) {
    TensorInfo info(5, 3, Format::RGB888);
    EXPECT_EQ(info.strides_in_bytes()[1], 15);
    EXPECT_TRUE(info.extend_padding({1, 2, 3, 4}));
    EXPECT_FALSE(info.extend_padding(PaddingSize(1)));
    EXPECT_EQ(info.offset_first_element_in_bytes(), 33 + 12);
    EXPECT_EQ(info.total_size(), 33 * 7);
}

TEST(TensorInfo, RefusesStridesThatOverlapOrOverrun) {
    TensorInfo info;
    EXPECT_THAT([&] { info.init({4, 2}, 1, DataType::F32, {4, 12}, 0, 99); }, FailsWith("at least 16"));
    EXPECT_THAT([&] { info.init({4, 2}, 1, DataType::F32, {4, 20}, 4, 36); }, FailsWith("total size is 36"));
    EXPECT_EQ(info.total_size(), 0);
}

TEST(Tensor, KeepsItsSizeWhileAllocated) {
    Tensor tensor;
    EXPECT_THAT([&] { tensor.allocator()->allocate(); }, FailsWith("no shape"));
    tensor.allocator()->init(TensorInfo(4, 4, Format::U8), 4096);
    tensor.allocator()->allocate();
    EXPECT_EQ(reinterpret_cast<uintptr_t>(tensor.buffer()) % 4096, 0);
    EXPECT_THAT([&] { tensor.info()->extend_padding(PaddingSize(1)); }, FailsWith("cannot change"));
    tensor.allocator()->free();
    EXPECT_TRUE(tensor.info()->is_resizable());
}

TEST(Tensor, ImportsMemoryOfExactlyItsSize) {
    std::array<float, 100> memory{};
    Tensor tensor;
    tensor.allocator()->init(TensorInfo({10, 10}, 1, DataType::F32));
    EXPECT_THAT(tensor.allocator()->import_memory(nullptr).error_description(), HasSubstr("null"));
    EXPECT_THAT(tensor.allocator()->import_memory(reinterpret_cast<char*>(memory.data()) + 1).error_description(),
                HasSubstr("aligned"));
    ASSERT_TRUE(tensor.allocator()->import_memory(memory.data()));
    EXPECT_EQ(static_cast<void*>(tensor.ptr_to_element({9, 9})), &memory.back());
}

TEST(SubTensor, FollowsAParentThatIsPaddedAndAllocatedLater) {
    Tensor parent;
    parent.allocator()->init(TensorInfo(5, 5, Format::U8));
    const SubTensor view(&parent, {3, 2}, {1, 2});
    parent.info()->extend_padding(PaddingSize(2));
    parent.allocator()->allocate();
    EXPECT_EQ(view.ptr_to_element({2, 1}), parent.ptr_to_element({3, 3}));
    EXPECT_THAT([&] { SubTensor(&parent, {3, 2}, {3, 0}); }, FailsWith("do not fit"));
}

TEST(Window, WalksWithStepsAndCopiesBetweenStrides) {
    std::array<uint8_t, 12> values{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    Tensor dense, padded;
    dense.allocator()->init(TensorInfo(4, 3, Format::U8));
    padded.allocator()->init(*dense.info());
    padded.info()->extend_padding(PaddingSize(3));
    dense.allocator()->import_memory(values.data()).throw_if_error();
    padded.allocator()->allocate();
    padded.copy_from(dense);

    Window window;
    window.set(Window::DimX, Window::Dimension(1, 4, 2));
    window.set(Window::DimY, Window::Dimension(1, 3));
    Iterator it(&padded, window);
    std::vector<int> seen;
    execute_window_loop(window, [&](const Coordinates& at) { seen.push_back(100 * at.x() + *it.ptr()); }, it);
    EXPECT_THAT(seen, ElementsAre(105, 307, 109, 311));
}

} // namespace
} // namespace arm_compute::test
