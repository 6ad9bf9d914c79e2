#pragma once

#include "runtime/plan.h"

// Strided copies on any back end. Nothing here checks its arguments, and sources never overlap destinations.
namespace arm_compute {

/// Dimension i of `to` is dimension p[i] of `from`, and later ones stay. An empty p is a plain copy.
PlanPtr plan_permute(const ITensor& from, ITensor& to, const PermutationVector& p, const char* name = "Permute");
/// The same elements in the same order, between any shapes and strides.
PlanPtr plan_reshape(const ITensor& from, ITensor& to, const char* name = "Reshape");

namespace movement {

/// One loop of a copy. Strides are in bytes.
struct Axis {
    size_t extent = 1, from = 0, to = 0;
};
using Axes = std::vector<Axis>;

/// `first_axes`, and then the dimensions of `from`, starting at `first`, each into the same one of `to`.
Axes with_dimensions(Axes first_axes, const TensorInfo& from, const TensorInfo& to, size_t first = 0);

/// Moves an element for each point of `axes`, which may be in any order. No element is written twice.
struct StridedCopy {
    const ITensor* from; ///< If null, `to` is filled with `pattern`, repeated.
    ITensor* to;
    Axes axes;
    size_t from_offset = 0, to_offset = 0; ///< In bytes, from the first element.
    bool requantizes = false;              ///< Between the quantisations of two tensors of one 8-bit type.
    uint32_t pattern = 0;
};

/// Copies that write different elements, and so may run in any order.
PlanPtr plan_copies(const char* name, const std::vector<StridedCopy>& copies);

/// A copy in as few loops as can be: runs of bytes that are adjacent on both sides, and axes in the destination's
/// order.
struct Walk {
    explicit Walk(const StridedCopy& copy);

    /// Where axes[0] is not the source's fastest axis, the index of the one that is; else 0.
    size_t crossing_axis() const;

    size_t run;
    Axes axes;
};

PlanPtr plan_on_cpu(const char* name, const std::vector<StridedCopy>& copies);
PlanPtr plan_on_gpu(const char* name, const std::vector<StridedCopy>& copies);

} // namespace movement
} // namespace arm_compute
