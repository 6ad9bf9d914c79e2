#pragma once

#include "arm_compute/runtime/Operator.h"

// Operators on the lines of a tensor along one axis. All compute in F32.
namespace arm_compute::op {

/// Reduces each line along `axis` to one element; without keep_dims that dimension is dropped. Types: F16, F32.
/// MIN and MAX are NaN if an element is. ARG_IDX_MIN and ARG_IDX_MAX give the first such index, as S32 or U32, and
/// count NaN as the worst value.
class ReductionOperation : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, unsigned axis, arm_compute::ReductionOperation operation,
                   bool keep_dims = true);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, unsigned axis,
                           arm_compute::ReductionOperation operation, bool keep_dims = true);
};

/// The minimum and maximum of each three-dimensional item, as [2, batches...]; NaN if an element is. Types: F16, F32.
class MinMaxLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// output = input / sqrt(max(the sum of the squares along `axis`, epsilon)). Types: F16, F32.
/// A negative axis counts back from 3 whatever the rank, so -1 is dimension 2.
class L2NormalizeLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, int axis, float epsilon = 1e-12F);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, int axis, float epsilon = 1e-12F);
};

/// output = exp(beta * input) / the sum of those along dimension 0, the only axis offered.
/// Types: F16, F32, QS8, QS16, QASYMM8, QASYMM8_SIGNED. Unless the output has a quantisation, the last two get a scale
/// of 1/256 with 0 at their lowest value, and fixed point the input's position.
class SoftmaxLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, float beta = 1, int axis = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, float beta = 1, int axis = 0);
};

} // namespace arm_compute::op
