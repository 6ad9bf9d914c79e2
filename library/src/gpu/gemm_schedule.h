#pragma once

#include "gpu/device.h"

// How a matrix product is cut into work-groups, and which cut to take.
namespace arm_compute::gpu {

/// A tiling still works when halved down to this.
inline constexpr size_t smallest_group_size = 16;

struct ProductShape {
    size_t m, n, k, batches;
    bool transposed_b;
    bool patches = false; ///< The rows of a are a convolution's windows.
    bool aligned = true;  ///< Both operands load as vectors.
};

/// The compile-time sizes of gemm.kernel, which explains them. All are powers of two, but `steps` may be 0.
struct Tiling {
    size_t rows, quads, team_m, team_n, slices, steps;

    size_t group_size() const { return team_m * team_n * slices; }
    size_t tile_m() const { return rows * team_m; }
    size_t tile_n() const { return 4 * quads * team_n; }
    /// Of one pass.
    size_t depth() const { return 4 * slices * (steps == 0 ? 1 : steps); }
    size_t padding() const;
    size_t round_rows() const;
    size_t shared_vectors() const;
    /// The same work for each invocation, in a group of half the size.
    Tiling halved() const;
};

struct Schedule {
    Tiling tiling;
    size_t splits; ///< Work-groups that share the depth of one tile. More than one take a second launch.

    std::string name() const;
};

/// What the choice depends on in a back end's device.
struct Target {
    explicit Target(Backend backend);

    Backend backend;
    size_t compute_units, max_group_size, max_shared_bytes;
};

/// Every tiling, halved until it is within the device's limits.
std::vector<Tiling> tilings(const Target& target);
/// All that are worth trying, the most promising first.
std::vector<Schedule> schedules(const ProductShape& shape, const Target& target);

/// With the launches. Only comparisons between estimates mean anything.
double estimated_microseconds(const ProductShape& shape, const Schedule& schedule, const Target& target);
/// The same for a further launch that only moves memory.
double estimated_microseconds_to_transform(size_t bytes, const Target& target);

} // namespace arm_compute::gpu
