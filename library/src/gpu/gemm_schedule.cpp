#include "gpu/gemm_schedule.h"

#include "core/sizes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace arm_compute::gpu {
namespace {

constexpr std::array<Tiling, 11> all_tilings{{
    {4, 1, 4, 4, 8, 2},   // 16 x 16: the first choice for small work.
    {4, 1, 2, 4, 16, 2},  // 8 x 16
    {4, 1, 4, 8, 4, 4},   // 16 x 32
    {4, 1, 8, 8, 2, 4},   // 32 x 32
    {4, 1, 8, 16, 1, 8},  // 32 x 64
    {4, 1, 16, 8, 1, 4},  // 64 x 32
    {8, 1, 8, 16, 1, 4},  // 64 x 64
    {8, 2, 8, 8, 2, 4},   // 64 x 64
    {8, 2, 16, 16, 1, 4}, // 128 x 128
    {1, 1, 1, 1, 128, 0}, // A vector by a transposed matrix.
    {4, 1, 1, 8, 16, 0},  // A few vectors by a plain one.
}};

/// Fitted to the times of every schedule on 101 shapes, on an NVIDIA H200. Its two compilers differ this much.
struct Costs {
    double launch, finish, transform;               // Microseconds for the first launch, and for later ones.
    double shared_load, staged_load, direct_load;   // Cycles for each, with its addressing.
    double store, start, latency, slice;            // Cycles for a vector of sums, a group, a pass and a slice.
    double gather, patch, narrow, registers, large; // Surcharges, as factors.
    double alone;                                   // How much of its own work a pass adds to the latency.
    double bytes_per_cycle;                         // Of one compute unit.
};
constexpr Costs opencl_costs{2.7, 4.5, 4.5, 2.6, 24, 16, 84, 130, 660, 9.9, 3.4, 0.57, 2.1, 0.11, 0.047, 0.49, 20.5};
constexpr Costs gles_costs{5.2, 3.5, 8, 3.3, 38, 19, 110, 0, 480, 16, 1.9, 0.39, 1.1, 0, 0.07, 1.2, 11.4};
constexpr double cycles_per_microsecond = 1800;

const Costs& costs_of(const Target& target) {
    return target.backend == Backend::CL ? opencl_costs : gles_costs;
}

double real(size_t value) {
    return static_cast<double>(value);
}

double surcharge(bool applies, double factor) {
    return applies ? factor : 0;
}

size_t tile_count(const ProductShape& shape, const Tiling& tiling) {
    return divide_up(shape.m, tiling.tile_m()) * divide_up(shape.n, tiling.tile_n()) * shape.batches;
}

double microseconds_to_move(size_t bytes, const Target& target) {
    return real(bytes) / (real(target.compute_units) * 14 * cycles_per_microsecond);
}

} // namespace

size_t Tiling::padding() const {
    constexpr size_t banks = 8; // In vectors.
    return banks / std::clamp<size_t>(steps * slices, 1, banks);
}

size_t Tiling::round_rows() const {
    const size_t vectors = steps == 0 ? 512 : 1024;
    return std::min(rows, vectors / (quads * group_size()));
}

size_t Tiling::shared_vectors() const {
    return std::max(steps * slices * (tile_m() + tile_n() + padding()),
                    round_rows() * quads * group_size() + (steps == 0 ? slices : 0));
}

Tiling Tiling::halved() const {
    Tiling half = *this;
    (slices > 1 ? half.slices : team_m > team_n ? half.team_m : half.team_n) /= 2;
    return half;
}

std::string Schedule::name() const {
    const auto& [rows, quads, team_m, team_n, slices, steps] = tiling;
    return fmt::format("{}x{}-{}x{}x{}-{}-{}", rows, 4 * quads, team_m, team_n, slices, steps, splits);
}

Target::Target(Backend backend) : backend(backend) {
    const Device& gpu = device(backend);
    max_group_size = gpu.info().max_group_size;
    max_shared_bytes = gpu.max_shared_bytes();
    // CPU drivers are there to test what large GPUs run. GLES tells no size, but only those have so much shared memory.
    constexpr size_t large_gpu = 132, phone_gpu = 8;
    const size_t guess = max_shared_bytes > (32 << 10) ? large_gpu : phone_gpu;
    compute_units = !gpu.info().is_gpu ? large_gpu : gpu.compute_units() > 0 ? gpu.compute_units() : guess;
}

std::vector<Tiling> tilings(const Target& target) {
    std::vector<Tiling> fitted(all_tilings.begin(), all_tilings.end());
    for (Tiling& tiling : fitted)
        while (tiling.group_size() > std::max(target.max_group_size, smallest_group_size) ||
               tiling.shared_vectors() * 16 > target.max_shared_bytes)
            tiling = tiling.halved();
    return fitted;
}

double estimated_microseconds_to_transform(size_t bytes, const Target& target) {
    return costs_of(target).transform + microseconds_to_move(bytes, target);
}

double estimated_microseconds(const ProductShape& shape, const Schedule& schedule, const Target& target) {
    const auto& [m, n, k, batches, transposed_b, patches, aligned] = shape;
    const auto& [t, splits] = schedule;
    const Costs& cost = costs_of(target);
    const bool wide = t.rows * t.quads >= 16;
    const size_t groups = divide_up(tile_count(shape, t) * splits, target.compute_units);
    const size_t resident = std::max<size_t>((wide ? 384 : 512) / t.group_size(), 1);
    const double passes = real(divide_up(k, splits * t.depth())), operands = real(t.rows + 4 * t.quads);

    // The cycles that one invocation issues in a pass, and around its passes.
    const double products =
        real(t.depth() / t.slices * t.rows * 4 * t.quads) + real(t.steps) * operands * cost.shared_load;
    const double loads = t.steps == 0
                             ? operands * cost.direct_load
                             : real((t.tile_m() + t.tile_n()) * t.depth() / 4 / t.group_size()) * cost.staged_load;
    const double pass =
        products * (1 + surcharge(wide && patches, cost.registers) + surcharge(t.group_size() > 128, cost.large)) +
        loads * (1 + surcharge(!aligned, cost.gather) + surcharge(patches, cost.patch));
    const double ends = cost.start + cost.store * real(t.rows * t.quads) * (wide ? 2 : 1);

    // A compute unit of 128 lanes is bound by issue, by latency or by memory, and by a little of each near a tie.
    const double issue = real(groups * t.group_size()) / 128 * (passes * pass + ends);
    const double latency = real(divide_up(groups, resident)) *
                           (passes * (cost.latency + cost.alone * pass) + ends + cost.slice * real(t.slices));
    const double elements = (patches ? 0 : real(m * k)) + real(m * n) +
                            real(n * k) * (1 + surcharge(!transposed_b && t.team_n == 1, cost.narrow));
    const double memory = 4 * real(batches) * elements / (cost.bytes_per_cycle * real(target.compute_units));
    const double cycles = std::cbrt(std::pow(issue, 3) + std::pow(latency, 3) + std::pow(memory, 3));

    const double finish = cost.finish + microseconds_to_move(8 * m * n * batches * splits, target);
    return cost.launch + cycles / cycles_per_microsecond + surcharge(splits > 1, finish);
}

std::vector<Schedule> schedules(const ProductShape& shape, const Target& target) {
    // Each further program takes time to build, which a gain this small does not repay.
    constexpr double least_gain = 0.5;
    const size_t full_gpu = 1100 * target.compute_units;
    std::vector<std::pair<double, Schedule>> ranked;
    for (const Tiling& tiling : tilings(target)) {
        const double handicap = surcharge(!ranked.empty(), least_gain);
        const size_t most_splits = std::min(full_gpu / (tile_count(shape, tiling) * tiling.group_size()),
                                            shape.k / std::max<size_t>(2 * tiling.depth(), 64));
        for (const size_t splits : {1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128})
            if (const Schedule schedule{tiling, splits}; splits == 1 || splits <= most_splits)
                ranked.emplace_back(estimated_microseconds(shape, schedule, target) + handicap, schedule);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<double, Schedule>::first);
    std::vector<Schedule> result(ranked.size());
    std::ranges::transform(ranked, result.begin(), &std::pair<double, Schedule>::second);
    return result;
}

} // namespace arm_compute::gpu
