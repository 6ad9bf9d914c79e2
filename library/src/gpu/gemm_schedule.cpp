#include "gpu/gemm_schedule.h"

#include "core/sizes.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace arm_compute::gpu {
namespace {

constexpr std::array<Tiling, 6> tilings{{
    {8, 2, 8, 16, 1, 4},
    {8, 1, 8, 16, 1, 4},
    {4, 1, 8, 8, 2, 4},
    {4, 1, 4, 4, 8, 2},
    {1, 1, 1, 1, 128, 0},
    {1, 1, 1, 8, 16, 0},
}};

double real(size_t value) {
    return static_cast<double>(value);
}

} // namespace

size_t Tiling::shared_vectors() const {
    constexpr size_t most = 1024; // 16 KiB
    const size_t operands = steps * slices * (tile_m() + tile_n()), sums = rows * quads * group_size();
    return std::bit_ceil(std::max(operands, std::min(sums, most)));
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

double estimated_microseconds_to_move(size_t bytes) {
    return 3 + real(bytes) / 3e6;
}

double estimated_microseconds(const ProductShape& shape, const Schedule& schedule) {
    const auto& [t, splits] = schedule;
    const size_t groups = divide_up(shape.m, t.tile_m()) * divide_up(shape.n, t.tile_n()) * shape.batches * splits;
    const double passes = real(divide_up(shape.k, splits * t.depth())), per_unit = real(divide_up(groups, 132));
    const double products = real(t.tile_m() * t.tile_n() * t.depth()) / 128,
                 loads = real((t.tile_m() + t.tile_n()) * t.depth()) / 10;
    const double spread = t.steps == 0 && !shape.transposed_b && t.team_n < 8 ? 2 : 1;
    const double cycles = passes * std::max(per_unit * (products + spread * loads), 600.0) + 200 * per_unit;
    const size_t parts = shape.m * shape.n * shape.batches * splits;
    return 3 + cycles / 1900 + (splits > 1 ? estimated_microseconds_to_move(8 * parts) : 0);
}

std::vector<Schedule> schedules(const ProductShape& shape, size_t max_group_size) {
    constexpr size_t most_splits = 64;
    std::vector<Schedule> all;
    for (Tiling tiling : tilings) {
        while (tiling.group_size() > max_group_size && tiling.group_size() > smallest_group_size)
            tiling = tiling.halved();
        for (size_t splits = 1; splits == 1 || (splits <= most_splits && splits * tiling.depth() <= shape.k);
             splits *= 2)
            all.push_back({tiling, splits});
    }
    std::ranges::stable_sort(all, {}, [&](const Schedule& s) { return estimated_microseconds(shape, s); });
    return all;
}

} // namespace arm_compute::gpu
