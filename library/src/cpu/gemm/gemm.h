#pragma once

#include "core/sizes.h"
#include "cpu/gemm/index_map.h"
#include "runtime/plan.h"

#include <optional>

namespace arm_compute::cpu {

/// A matrix inside a tensor: its element is at rows[row] + columns[column] + batches[batch].
/// Along the depth of a and b, each of the taps has its own copy of the columns or rows: a convolution's channels.
struct Matrix {
    const ITensor* tensor = nullptr;
    IndexMap rows{}, columns{}, batches{}, taps{};

    uint8_t* data(size_t batch, size_t offset = 0) const {
        const TensorInfo& info = *tensor->info();
        return tensor->buffer() + info.offset_first_element_in_bytes() +
               (batches[batch] + offset) * info.strides_in_bytes()[0];
    }
};

/// Says that the rows of a are the windows over some images, which may reach into the padding.
struct Windows {
    IndexMap::Axis x, y, images;
    Size2D kernel, stride, dilation, padding_before, outputs;
};

/// c = activation(alpha * (a * b + bias) + beta * addend) for each batch, in any of the types of runtime/products.h.
struct GemmProblem {
    Matrix a, b, c, addend{};
    Matrix bias{}; ///< Adjacent elements for the columns, or with bias_per_row for the rows.
    std::optional<Windows> windows{};
    float alpha = 1, beta = 1;
    ActivationLayerInfo activation{};
    bool constant_b = false, fast_math = false;
    bool bias_per_row = false;
};

/// The one packed GEMM. It owns the cache blocking and the threads. The order of each sum depends on the shape alone.
PlanPtr plan_gemm(const char* name, const GemmProblem& problem);

inline IndexMap::Axis axis_of(const ITensor& tensor, size_t dimension) {
    return {tensor.info()->dimension(dimension), stride_of(*tensor.info(), dimension)};
}

} // namespace arm_compute::cpu
