#pragma once

#include "arm_compute/runtime/Operator.h"

namespace arm_compute::op {

/// d = alpha * a * b + beta * c in F32, with a [K, M, batches], b [N, K] or [N, K, batches], and d [N, M, batches].
/// c is null, [N], [N, M] or shaped as d. It may be d itself, and is not read when beta is 0.
class GEMM : public Operator {
public:
    void configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* d, float alpha, float beta,
                   const GEMMInfo& gemm_info = {});
    static Status validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c, const ITensorInfo* d,
                           float alpha, float beta, const GEMMInfo& gemm_info = {});
};

} // namespace arm_compute::op
