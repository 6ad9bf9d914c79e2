#include "arm_compute/operators/Pointwise.h"
#include "arm_compute/runtime/CL/CLTuner.h"
#include "arm_compute/runtime/Observer.h"
#include "gpu/tuner.h"
#include "library/tests/gpu_support.h"
#include "runtime/files.h"

#include <random>
#include <thread>

namespace arm_compute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ARM_COMPUTE_SUITE_ON_EACH_GPU(Tuner, OnEachBackend);

/// Variants that take as many milliseconds as they are told to. A negative time is refused.
struct Sleepers {
    struct Sleeper final : Plan {
        explicit Sleeper(int milliseconds) : milliseconds(milliseconds) {}
        void run() override { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); }
        int milliseconds;
    };

    int chosen(Backend backend) {
        std::vector<std::string> names(times.size());
        std::ranges::transform(times, names.begin(), [](int time) { return std::to_string(time); });
        const PlanPtr plan = gpu::plan_tuned(backend, "sleep", names, [&](size_t variant) {
            ++made;
            if (times[variant] < 0) throw LimitExceeded("refused " + names[variant]);
            return std::make_unique<Sleeper>(times[variant]);
        });
        return static_cast<Sleeper&>(*plan).milliseconds;
    }

    std::vector<int> times;
    size_t made = 0;
};

TEST_P(Tuner, WithoutOneTheFirstVariantThatTheDeviceTakesRuns) {
    EXPECT_EQ((Sleepers{{3, 0}}.chosen(GetParam())), 3);
    EXPECT_EQ((Sleepers{{-1, 3, 0}}.chosen(GetParam())), 3);
    EXPECT_THAT([&] { (Sleepers{{-1, -2}}.chosen(GetParam())); }, FailsWith("refused -1"));
}

TEST_P(Tuner, TuningTwiceChoosesTheFastestBothTimes) {
    for (int time = 0; time < 2; ++time) {
        CLTuner tuner;
        set_tuner(GetParam(), &tuner);
        EXPECT_EQ((Sleepers{{4, -1, 5, 0, 6}}.chosen(GetParam())), 0);
    }
    EXPECT_EQ(attached_tuner(GetParam()), nullptr);
}

TEST_P(Tuner, RapidModeTriesThreeVariants) {
    CLTuner tuner;
    tuner.set_tuner_mode(CLTunerMode::RAPID);
    set_tuner(GetParam(), &tuner);
    EXPECT_EQ((Sleepers{{9, 8, 1, 0}}.chosen(GetParam())), 1);
}

TEST_P(Tuner, ASavedChoiceIsUsedWithoutMeasuring) {
    const TemporaryDirectory folder;
    CLTuner first, second(false);
    set_tuner(GetParam(), &first);
    Sleepers{{4, 0}}.chosen(GetParam());
    first.save_to_file(folder / "tuned.json");
    EXPECT_THAT(read_file(folder / "tuned.json", 1 << 20),
                testing::AllOf(HasSubstr(open_device(GetParam()).name), HasSubstr("Microseconds")));

    set_tuner(GetParam(), &second);
    EXPECT_EQ((Sleepers{{4, 0}}.chosen(GetParam())), 4);
    second.load_from_file(folder / "tuned.json");
    Sleepers sleepers{{4, 0}};
    EXPECT_EQ(sleepers.chosen(GetParam()), 0);
    EXPECT_EQ(sleepers.made, 1);
    EXPECT_EQ((Sleepers{{4, 1}}.chosen(GetParam())), 4) << "the saved variant no longer exists";
}

TEST_P(Tuner, ItChangesNoTensorAndNeedsNoneAllocated) {
    struct Counter : IObserver {
        void on_gpu_kernel(const GpuKernelRecord& /*record*/) override { ++kernels; }
        int kernels = 0;
    } counter;
    CLTuner tuner;
    tuner.set_tuner_mode(CLTunerMode::RAPID);
    set_tuner(GetParam(), &tuner);
    const auto sum = floats({4}, {1, 2, 3, 4}), step = floats({4}, {10});
    const auto unallocated = make_tensor(GetParam(), TensorInfo({8}, 1, DataType::F32), false);
    op::ArithmeticAddition in_place, early;
    set_observer(&counter);
    in_place.configure(sum.get(), step.get(), sum.get(), ConvertPolicy::WRAP);
    early.configure(unallocated.get(), unallocated.get(), unallocated.get(), ConvertPolicy::WRAP);
    set_observer(nullptr);
    EXPECT_EQ(tuner.measurements(), 2);
    EXPECT_EQ(counter.kernels, 0);
    EXPECT_THAT(read(*sum), ElementsAre(1, 2, 3, 4));
    in_place.run();
    EXPECT_THAT(read(*sum), ElementsAre(11, 12, 13, 14));
}

TEST(TunerFile, SavingKeepsOtherDevicesAndOtherWritersEntries) {
    const TemporaryDirectory folder;
    const std::string path = folder / "tuned.json";
    {
        std::vector<std::jthread> writers;
        writers.reserve(8);
        for (int i = 0; i < 8; ++i)
            writers.emplace_back([&, i] {
                CLTuner tuner;
                for (int key = 0; key < 5; ++key) {
                    tuner.record("device \"" + std::to_string(i % 2), std::to_string(5 * i + key), {"v", 1, 2});
                    tuner.save_to_file(path);
                }
            });
    }
    CLTuner stale, fresh, reader;
    stale.load_from_file(path);
    fresh.record("device \"0", "0", {"newer"});
    fresh.save_to_file(path);
    stale.save_to_file(path);
    reader.load_from_file(path);
    EXPECT_THAT(reader.table(), ElementsAre(testing::Pair("device \"0", testing::SizeIs(20)),
                                            testing::Pair("device \"1", testing::SizeIs(20))));
    EXPECT_EQ(reader.table()["device \"0"]["0"].variant, "newer");
}

TEST(TunerFile, AnyOtherFileIsRefusedAndLeftAlone) {
    const TemporaryDirectory folder;
    const std::string path = folder / "other";
    CLTuner tuner;
    EXPECT_THAT([&] { tuner.load_from_file(path); }, FailsWith("No such file"));
    EXPECT_THAT([&] { tuner.save_to_file(folder / "no/such"); }, FailsWith("No such file"));
    EXPECT_THAT([&] { tuner.save_to_file(folder / "."); }, FailsWith("not a regular file"));
    for (const auto& [text, cause] :
         std::map<std::string, std::string>{{"activation_layer_f32_56_56;4;2;1\n", "not a tuner file"},
                                            {R"({"tuner_format_version": 2, "devices": {}})", "version is 2"},
                                            {R"({"tuner_format_version": 1, "devices": [[1]]})", "not a tuner file"},
                                            {std::string(1'000'000, '['), "nested too deeply"}}) {
        write_text(path, text);
        EXPECT_THAT([&] { tuner.load_from_file(path); }, FailsWith(cause));
        EXPECT_THAT([&] { tuner.save_to_file(path); }, FailsWith(cause));
        EXPECT_TRUE(read_file(path, 1 << 20) == text);
    }
    std::filesystem::resize_file(path, size_t{1} << 30);
    EXPECT_THAT([&] { tuner.load_from_file(path); }, FailsWith("the limit is"));
}

TEST(TunerFile, ADamagedFileLoadsWholeOrNotAtAll) {
    const TemporaryDirectory folder;
    const std::string path = folder / "tuned.json";
    CLTuner original;
    for (const char* key : {"a", "b", "c"}) original.record("device", key, {"groups of 64", 1.5, 2});
    original.save_to_file(path);
    const std::string intact = read_file(path, 1 << 20), alphabet = "{}[]\":,-e09\\ \xff";
    std::mt19937 random(1);
    int refused = 0;
    constexpr int trials = 1000;
    for (int trial = 0; trial < trials; ++trial) {
        std::string text = intact;
        text.replace(random() % text.size(), random() % 9, random() % 3, alphabet[random() % alphabet.size()]);
        write_text(path, text);
        CLTuner tuner;
        try {
            tuner.load_from_file(path);
        } catch (const Error&) {
            EXPECT_THAT(tuner.table(), testing::IsEmpty());
            ++refused;
            continue;
        }
        tuner.save_to_file(path);
        EXPECT_NO_THROW(tuner.load_from_file(path)) << text;
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(0), testing::Lt(trials)));
}

} // namespace
} // namespace arm_compute::test
