#include "arm_compute/operators/Dense.h"
#include "arm_compute/operators/Pointwise.h"
#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/CL/CLBufferAllocator.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCBufferAllocator.h"
#include "arm_compute/runtime/MemoryGroup.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/Observer.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/SubTensor.h"
#include "library/tests/support.h"
#include "runtime/allocator_of.h"
#include "runtime/packing.h"
#include "runtime/plan_steps.h"

#include <future>
#include <latch>
#include <random>

namespace arm_compute::test {
namespace {

using testing::Each;

template <class Lifetimes = OffsetLifetimeManager>
std::shared_ptr<IMemoryManager> make_manager() {
    return std::make_shared<MemoryManagerOnDemand>(std::make_shared<Lifetimes>(), std::make_shared<PoolManager>());
}

void populate(IMemoryManager& manager, Backend backend = Backend::NEON, size_t pools = 1) {
    Allocator host;
    CLBufferAllocator cl;
    GCBufferAllocator gc;
    manager.populate(*std::array<IAllocator*, 3>{&host, &cl, &gc}[static_cast<size_t>(backend)], pools);
}

TensorInfo floats_info(size_t count) {
    return {TensorShape(count), 1, DataType::F32};
}

class Increment final : public Plan {
public:
    Increment(ITensor* input, ITensor* output) {
        function_.configure(input, output, {ActivationLayerInfo::ActivationFunction::LINEAR, 1, 1});
    }
    void run() override { function_.run(); }

private:
    op::ActivationLayer function_;
};

/// Adds 1 twice, through a scratch tensor.
class AddTwo : public Operator {
public:
    AddTwo(std::shared_ptr<IMemoryManager> manager, ITensor* input, ITensor* output) {
        set_memory_manager(std::move(manager));
        bind("AddTwo", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
            PlanSteps steps(backend);
            ITensor& between = steps.scratch(*input->info());
            steps.add(std::make_unique<Increment>(input, &between));
            steps.add(std::make_unique<Increment>(&between, output));
            return steps.finish();
        });
    }
};

/// A group with one tensor.
struct Borrower {
    Borrower(std::shared_ptr<IMemoryManager> manager, size_t count) : group(std::move(manager)) {
        group.manage(&tensor);
        tensor.allocator()->init(floats_info(count));
        tensor.allocator()->allocate();
    }
    MemoryGroup group;
    Tensor tensor;
};

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(MemoryManagers);

TEST_P(MemoryManagers, FunctionsShareTheirScratchAndAllocateNothingInARun) {
    for (const auto& manager : {make_manager<BlobLifetimeManager>(), make_manager<OffsetLifetimeManager>()}) {
        const auto small = floats(64, {1}), small_out = floats(64), large = floats(256, {5}), large_out = floats(256);
        const size_t before = memory_usage(GetParam()).bytes_in_use;
        AddTwo first(manager, small.get(), small_out.get()), second(manager, large.get(), large_out.get());
        populate(*manager, GetParam());
        EXPECT_EQ(memory_usage(GetParam()).bytes_in_use - before, 1024U);
        const size_t allocations = memory_usage(GetParam()).allocations;
        first.run();
        second.run();
        EXPECT_EQ(memory_usage(GetParam()).allocations, allocations);
        EXPECT_THAT(read(*small_out), Each(3));
        EXPECT_THAT(read(*large_out), Each(7));
    }
}

TEST_P(MemoryManagers, AChainAndTheFunctionsInsideItNeedOnePool) {
    const auto manager = make_manager();
    MemoryGroup group(manager);
    std::vector<std::unique_ptr<ITensor>> tensors;
    std::vector<AddTwo> functions;
    tensors.push_back(floats(64, {1}));
    for (size_t i = 1; i <= 6; ++i) {
        tensors.push_back(make_tensor(GetParam(), floats_info(64), i == 6));
        if (i < 6) group.manage(tensors[i].get());
        functions.emplace_back(manager, tensors[i - 1].get(), tensors[i].get());
        if (i > 1) allocator_of(*tensors[i - 1]).allocate();
    }
    populate(*manager, GetParam());
    EXPECT_EQ(manager->pool_bytes(), 3 * 256U);
    {
        const MemoryGroupResourceScope scope(group);
        for (AddTwo& function : functions) function.run();
    }
    EXPECT_THAT(read(*tensors.back()), Each(13));
    EXPECT_THAT([&] { functions[1].run(); }, FailsWith("input is not allocated"));
}

TEST(MemoryManager, TwoThreadsHoldTwoPoolsAtOnce) {
    const auto manager = make_manager();
    Borrower a(manager, 100), b(manager, 10);
    populate(*manager, Backend::NEON, 2);
    std::latch both_hold(2);
    const auto hold = [&](Borrower* borrower) {
        const MemoryGroupResourceScope scope(borrower->group);
        both_hold.arrive_and_wait();
        return static_cast<void*>(borrower->tensor.buffer());
    };
    auto other = std::async(std::launch::async, hold, &a);
    void* const mine = hold(&b);
    EXPECT_NE(mine, other.get());
    EXPECT_EQ(b.tensor.buffer(), nullptr);
}

TEST(MemoryManager, ThreadsTakeTurnsWithOnePool) {
    const auto manager = make_manager();
    Borrower a(manager, 1), b(manager, 1);
    populate(*manager);
    const auto count = [](Borrower* borrower) {
        for (int i = 0; i < 2000; ++i) {
            const MemoryGroupResourceScope scope(borrower->group);
            ++*first_element<float>(borrower->tensor);
        }
    };
    auto other = std::async(std::launch::async, count, &a);
    count(&b);
    other.get();
    const MemoryGroupResourceScope scope(a.group);
    EXPECT_EQ(*first_element<float>(a.tensor), 4000);
}

TEST(MemoryManager, WithoutOneATensorAllocatesAsUsual) {
    const Borrower borrower(nullptr, 4);
    EXPECT_NE(borrower.tensor.buffer(), nullptr);
}

TEST(MemoryManager, TensorsAndGroupsMayBeMovedOrDestroyedInAnyOrder) {
    const auto manager = make_manager();
    auto borrower = std::make_unique<Borrower>(manager, 4);
    Tensor moved = std::move(borrower->tensor);
    {
        Tensor abandoned;
        borrower->group.manage(&abandoned);
    }
    populate(*manager);
    borrower->group.acquire();
    EXPECT_NE(moved.buffer(), nullptr);
    borrower.reset();
    EXPECT_EQ(moved.buffer(), nullptr);
    manager->clear();
    moved.allocator()->allocate();
    EXPECT_NE(moved.buffer(), nullptr);
}

TEST(MemoryManager, MisuseIsNamed) {
    const auto manager = make_manager();
    Borrower a(manager, 4), b(manager, 4);
    EXPECT_THAT([&] { a.group.acquire(); }, FailsWith("call its populate()"));
    EXPECT_THAT([&] { b.group.manage(&a.tensor); }, FailsWith("managed already"));
    EXPECT_THAT([&] { a.tensor.allocator()->allocate(); }, FailsWith("already ended"));
    SubTensor view(&a.tensor, 2, {});
    EXPECT_THAT([&] { b.group.manage(&view); }, FailsWith("is a view"));
    EXPECT_THAT([&] { populate(*manager, Backend::CL); }, FailsWith("the allocator is for CL"));
    {
        Tensor unfinished;
        b.group.manage(&unfinished);
        EXPECT_THAT([&] { populate(*manager); }, FailsWith("call its allocate()"));
    }
    populate(*manager);
    EXPECT_THAT([&] { populate(*manager); }, FailsWith("clear() them first"));
    Borrower late(manager, 1000);
    EXPECT_THAT([&] { late.group.acquire(); }, FailsWith("configured after populate()"));
    const MemoryGroupResourceScope scope(a.group);
    EXPECT_THAT([&] { b.group.acquire(); }, FailsWith("already holds all 1"));
    EXPECT_THAT([&] { manager->clear(); }, FailsWith("has not released"));
}

TEST(MemoryManager, WeightsMayBeFreedOnceTheFunctionItselfHasPackedThem) {
    const auto ones = [](const TensorShape& shape) {
        auto tensor = make_tensor(Backend::NEON, {shape, 1, DataType::F32});
        std::fill_n(first_element<float>(*tensor), shape.total_size(), 1.0F);
        return tensor;
    };
    const auto input = ones({32, 32}), weights = ones({32, 32}), output = ones({32, 32});
    op::FullyConnectedLayer prepared, unprepared;
    for (auto* function : {&prepared, &unprepared})
        function->configure(input.get(), weights.get(), nullptr, output.get());
    prepared.prepare();
    ASSERT_FALSE(weights->is_used());
    allocator_of(*weights).free();
    prepared.prepare();
    prepared.run();
    EXPECT_EQ(*first_element<float>(*output), 32);
    EXPECT_THAT([&] { unprepared.run(); }, FailsWith("weights is not allocated"));
    input->info()->set_data_layout(DataLayout::NHWC); // A new plan needs the weights again.
    EXPECT_THAT([&] { prepared.run(); }, FailsWith("weights is not allocated"));
}

TEST(MemoryManager, NoLayoutOverlapsTwoLiveTensors) {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        std::vector<Lifetime> lifetimes(1 + random() % 30);
        for (Lifetime& lifetime : lifetimes) {
            const size_t first = random() % 30;
            lifetime = {1 + random() % 5000, first, first + random() % 8, size_t{64} << random() % 3};
        }
        const MemoryLayout limited = pack_at_offsets(lifetimes, 8000);
        EXPECT_THAT(limited.blob_bytes, Each(testing::Le(8000U)));
        for (const MemoryLayout& layout : {limited, OffsetLifetimeManager().lay_out(lifetimes, Backend::NEON),
                                           BlobLifetimeManager().lay_out(lifetimes, Backend::NEON)})
            for (size_t i = 0; i < lifetimes.size(); ++i) {
                const auto [blob, offset] = layout.places[i];
                ASSERT_EQ(offset % lifetimes[i].alignment, 0U);
                ASSERT_LE(offset + lifetimes[i].bytes, layout.blob_bytes[blob]);
                for (size_t j = 0; j < i; ++j)
                    ASSERT_TRUE(lifetimes[i].last < lifetimes[j].first || lifetimes[j].last < lifetimes[i].first ||
                                blob != layout.places[j].blob ||
                                offset >= layout.places[j].offset + lifetimes[j].bytes ||
                                layout.places[j].offset >= offset + lifetimes[i].bytes);
            }
    }
}

} // namespace
} // namespace arm_compute::test
