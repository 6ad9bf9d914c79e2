#include "arm_compute/runtime/Scheduler.h"

#include "core/require.h"

#include <fmt/format.h>
#include <hwy/detect_targets.h>
#include <omp.h>

#include <algorithm>

namespace arm_compute {
namespace {

const std::vector<std::string_view>& usable_isas() {
    static const std::vector<std::string_view> isas = [] {
        std::vector<std::string_view> found;
        const auto add = [&](int64_t target, std::string_view name, bool supported) {
            if (supported && (HWY_TARGETS & target) != 0) found.push_back(name);
        };
#if HWY_ARCH_X86
        __builtin_cpu_init();
        const bool avx2 =
            __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
        add(HWY_AVX3, "avx512",
            avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                __builtin_cpu_supports("avx512bw"));
        add(HWY_AVX2, "avx2", avx2);
#endif
        add(HWY_SSE2, "sse2", true);
        add(HWY_NEON_WITHOUT_AES, "neon", true);
        return found;
    }();
    return isas;
}

unsigned default_threads() {
    return std::min(static_cast<unsigned>(omp_get_max_threads()), Scheduler::max_threads);
}

} // namespace

Scheduler::Scheduler() : threads_(default_threads()), isa_(&usable_isas().at(0)) {}

Scheduler& Scheduler::get() {
    static Scheduler scheduler;
    return scheduler;
}

void Scheduler::set_num_threads(unsigned threads) {
    require(threads <= max_threads, "set_num_threads: {} is past the limit of {}", threads, max_threads);
    threads_ = threads == 0 ? default_threads() : threads;
}

std::vector<std::string_view> Scheduler::available_isas() {
    return usable_isas();
}

void Scheduler::set_isa(std::string_view isa) {
    const auto found = std::ranges::find(usable_isas(), isa);
    require(found != usable_isas().end(), "the instruction set '{}' is not available; this machine has {}", isa,
            fmt::join(usable_isas(), ", "));
    isa_ = &*found;
}

} // namespace arm_compute
