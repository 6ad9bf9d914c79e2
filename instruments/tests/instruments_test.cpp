// Each instrument against something whose size is known.
#include "arm_compute/operators/Dense.h"
#include "cpu/parallel.h"
#include "instruments/mali.h"
#include "instruments/perf_counter.h"
#include "library/tests/support.h"

#include <fmt/core.h>

#include <fstream>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

namespace arm_compute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The instruments nest in the order of their names.
std::map<std::string, Measurement> measure(const std::vector<std::string>& names, const std::function<void()>& work,
                                           const InstrumentSettings& settings = {}) {
    Readings readings;
    std::vector<std::unique_ptr<Instrument>> instruments;
    instruments.reserve(names.size());
    for (const std::string& name : names) instruments.push_back(std::move(make_instruments({name}, settings).at(0)));
    for (const auto& instrument : instruments) instrument->begin_case(Backend::NEON), instrument->start();
    work();
    std::ranges::reverse(instruments);
    for (const auto& instrument : instruments) instrument->stop(readings), instrument->end_case(readings);
    return readings.measurements;
}

class Instruments : public testing::Test {
    void TearDown() override { Scheduler::get().set_num_threads(0); }
};

TEST_F(Instruments, WallClockSeesASleepOfKnownLength) {
    const int64_t start = now_ns();
    auto found = measure({"wall_clock_timestamps", "wall_clock_timer_ms"},
                         [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    EXPECT_THAT(found["Wall clock/Wall clock time"].raw,
                ElementsAre(testing::AllOf(testing::Ge(20), testing::Le(static_cast<double>(now_ns() - start) / 1e6))));
    EXPECT_GE(found["Wall clock timestamps/[end]Wall clock time"].raw.at(0) -
                  found["Wall clock timestamps/[start]Wall clock time"].raw.at(0),
              20'000);
}

TEST_F(Instruments, SchedulerTimerSeesOneThreadDoAllTheWork) {
    Scheduler::get().set_num_threads(2);
    auto found = measure({"scheduler_timer_ms"}, [] {
        cpu::parallel_for("Lopsided", 2, 2, [](size_t task, size_t) {
            std::this_thread::sleep_for(std::chrono::milliseconds(200 * task));
        });
    });
    EXPECT_GE(found["SchedulerTimer/Lopsided #0"].raw.at(0), 200);
    EXPECT_NEAR(found["SchedulerTimer/Lopsided #0 imbalance"].raw.at(0), 50, 10);
}

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(InstrumentsOn);

TEST_P(InstrumentsOn, KernelsAreNamedAfterTheirLayer) {
    const auto a = floats({8, 8}, {1}), d = floats({8, 8});
    op::GEMM gemm;
    gemm.configure(a.get(), a.get(), nullptr, d.get(), 1, 0);
    const auto run = [&] {
        {
            const LayerLabel label("block/fc");
            gemm.run();
        }
        sync(GetParam());
    };
    const char* const timer =
        std::array{"scheduler_timer", "opencl_timer", "gles_timer"}[static_cast<size_t>(GetParam())];
    EXPECT_THAT(measure({timer}, run), testing::AllOf(testing::Not(testing::IsEmpty()),
                                                      testing::Each(testing::Key(HasSubstr("Timer/block/fc/")))));
}

TEST_P(InstrumentsOn, KernelTimesAddUpToNoMoreThanWallTime) {
    const auto a = floats({200, 200}, {1}), d = floats({200, 200});
    op::GEMM gemm;
    gemm.configure(a.get(), a.get(), nullptr, d.get(), 1, 0);
    const auto three_runs = [&] {
        for (int i = 0; i < 3; ++i) gemm.run();
        sync(GetParam());
    };
    three_runs();
    auto found = measure({"wall_clock_timer", std::array{"scheduler_timer", "opencl_timer_us",
                                                         "gles_timer_us"}[static_cast<size_t>(GetParam())]},
                         three_runs);
    const double wall = found.extract("Wall clock/Wall clock time").mapped().raw.at(0);
    std::vector<double> kernels;
    for (const auto& [key, measurement] : found)
        if (measurement.unit == "us") kernels.push_back(measurement.raw.at(0));
    ASSERT_THAT(kernels, ElementsAre(testing::Gt(0), testing::Gt(0), testing::Gt(0)));
    EXPECT_LE(kernels[0] + kernels[1] + kernels[2], wall);
}

TEST_P(InstrumentsOn, MemorySeesAKnownAllocationAndALeak) {
    const auto which = static_cast<size_t>(GetParam());
    std::unique_ptr<ITensor> leaked;
    auto found =
        measure({std::array{"host_memory_usage_k", "opencl_memory_usage_k", "gles_memory_usage_k"}[which]}, [&] {
            const auto freed = floats({1000});
            leaked = floats({250});
        });
    const auto value = [&](const char* name) {
        return found[fmt::format("{}MemoryUsage/{}", std::array{"Host", "OpenCL", "GLES"}[which], name)].raw.at(0);
    };
    EXPECT_EQ(value("Num buffers allocated per run"), 2);
    EXPECT_EQ(value("Max memory allocated"), 5);
    EXPECT_EQ(value("Memory leaked"), 1);
}

TEST_F(Instruments, PmuCountsKnownPageFaultsOnAnyNumberOfThreads) {
    const std::string event = "perf::PERF_COUNT_SW_PAGE_FAULTS";
    if (const std::string why = PerfCounter(event).read().unavailable; !why.empty()) GTEST_SKIP() << why;
    constexpr size_t pages = 4000;
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    for (const unsigned threads : {1U, 4U}) {
        Scheduler::get().set_num_threads(threads);
        cpu::parallel_for("Start the pool", threads, threads, [](size_t, size_t) {});
        auto* const memory =
            static_cast<char*>(mmap(nullptr, pages * page, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        madvise(memory, pages * page, MADV_NOHUGEPAGE);
        const auto touch = [&](size_t task, size_t) {
            for (size_t i = task; i < pages; i += threads) memory[i * page] = 1;
        };
        auto found =
            measure({"pmu"}, [&] { cpu::parallel_for("Touch", threads, threads, touch); }, {{event, "NO_SUCH_EVENT"}});
        EXPECT_NEAR(found["PMU Counter/" + event].raw.at(0), pages, 20) << threads << " threads";
        // One counter's failure leaves the others alone, and is never a zero.
        EXPECT_THAT(found["PMU Counter/NO_SUCH_EVENT"].unavailable, HasSubstr("NO_SUCH_EVENT"));
        const Measurement& cycles = found["PMU Counter/CPU cycles"];
        EXPECT_TRUE(cycles.unavailable.empty() ? cycles.raw.at(0) > 0 : cycles.raw.empty());
        munmap(memory, pages * page);
    }
}

TEST_F(Instruments, AMultiplexedCountIsScaledAndMarked) {
    const EventCount shared = total_of(std::array{ThreadCount{1000, 10'000'000, 4'000'000}});
    EXPECT_EQ(shared.value, 2500);
    EXPECT_TRUE(shared.scaled);
    const EventCount whole = total_of(std::array{ThreadCount{7, 5, 5}, ThreadCount{0, 0, 0}, ThreadCount{3, 9, 9}});
    EXPECT_EQ(whole.value, 10);
    EXPECT_FALSE(whole.scaled);
}

TEST_F(Instruments, ACounterThatNeverRanIsNotZero) {
    EXPECT_THAT(total_of(std::array{ThreadCount{5, 10, 10}, ThreadCount{0, 10, 0}}).unavailable,
                HasSubstr("not counted"));
}

TEST_F(Instruments, ARefusedCounterNamesTheRemedy) {
    EXPECT_THAT(explain_perf_error(EACCES), HasSubstr("perf_event_paranoid"));
    EXPECT_THAT(explain_perf_error(ENOENT), HasSubstr("virtual machine"));
}

TEST_F(Instruments, MaliReadsEachClientOnce) {
    const std::filesystem::path folder = fmt::format("{}fdinfo-{}", testing::TempDir(), getpid());
    std::filesystem::create_directories(folder);
    const auto write_at = [&](int tick) {
        const std::string panfrost = fmt::format(
            "pos:\t0\ndrm-driver:\tpanfrost\ndrm-client-id:\t14\ndrm-engine-fragment:\t{} "
            "ns\ndrm-cycles-fragment:\t{}\n"
            "drm-engine-capacity-fragment:\t{}\ndrm-engine-vertex-tiler:\t{} ns\ndrm-cycles-vertex-tiler:\t{}\n",
            50 + 700 * tick, 5000 * tick, tick, 300 * tick, 1000 * tick);
        std::ofstream(folder / "5") << panfrost;
        std::ofstream(folder / "6") << panfrost;
        std::ofstream(folder / "7") << fmt::format(
            "drm-driver: panthor\ndrm-client-id: 2\ndrm-engine-panthor: {} ns\ndrm-cycles-panthor: {}\n", 24 * tick,
            2000 * tick);
        std::ofstream(folder / "8") << fmt::format("drm-driver: i915\ndrm-client-id: 3\ndrm-engine-render: {} ns\n",
                                                   99999 * tick);
        std::ofstream(folder / "9") << "pos: 0\n\n:\nno colon";
    };
    Mali mali(count_scales[1], {}, folder);
    Readings busy, idle;
    write_at(1);
    mali.start();
    write_at(2);
    mali.stop(busy);
    mali.start();
    mali.stop(idle);
    std::filesystem::remove_all(folder);
    EXPECT_THAT(busy.measurements["Mali Counter/GPU active"].raw, ElementsAre(8));
    EXPECT_EQ(busy.measurements["Mali Counter/GPU active"].unit, "K cycles");
    EXPECT_THAT(busy.measurements["Mali Counter/GPU busy time"].raw, ElementsAre(1024));
    EXPECT_THAT(idle.measurements["Mali Counter/GPU active"].unavailable, HasSubstr("profiling"));
}

} // namespace
} // namespace arm_compute::test
