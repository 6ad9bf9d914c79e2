#pragma once

#include "gpu/gemm_schedule.h"
#include "gpu/kernel.h"
#include "runtime/products.h"

#include <functional>

namespace arm_compute::gpu {

/// Where a tensor keeps the elements of a product's result: strides, in elements. Rows count through x, y and images.
struct Placement {
    const ITensor* tensor;
    size_t column, x, y, image, batch;
};

/// A matrix product or a convolution, as the kernels see it:
/// result = activation(alpha * a * b + beta * addend + residual).
struct Product {
    const char* name;
    ProductShape shape;
    const ITensor *a, *b;
    bool aligned_a, aligned_b;
    /// Gives gemm.kernel the strides of a and b, and the geometry of any patches.
    std::function<void(Kernel&)> describe_operands;
    Size2D map;                         ///< The extents of x and y.
    Placement addend, residual, result; ///< The addend's rows are `x` apart throughout.
    float alpha, beta;
    ActivationLayerInfo activation;
    bool filter_groups = false; ///< Each batch has columns, and so scales, of its own.
};

Product as_product(const MatrixProduct& job);
Product as_product(const Convolution& job);

PlanPtr plan(const Product& product, Schedule schedule);

/// An argument that the kernel also divides by, as `by_<name>`.
void describe_divisor(Kernel& kernel, const std::string& name, size_t value);

} // namespace arm_compute::gpu
