#include "arm_compute/operators/Dense.h"

#include "cpu/products.h"
#include "gpu/products.h"
#include "operators/checks.h"

namespace arm_compute::op {
namespace {

using enum DataType;

TensorInfo gemm_output(const TensorInfo* a, const TensorInfo* b, const TensorInfo* c, const TensorInfo* d,
                       const GEMMInfo& info) {
    const TensorShape& left = checked_input("a", a, {F32}, 3).tensor_shape();
    const TensorShape& right = checked_input("b", b, {F32}, 3).tensor_shape();
    require(!info.is_a_reshaped() && !info.is_b_reshaped(),
            "gemm_info says that a or b is reshaped, but both must be plain matrices");
    check_activation(info.activation_info());
    check_shape("b", *b, {right[0], left[0], right[2] == 1 ? 1 : left[2]});
    const TensorShape shape(right[0], left[1], left[2]);
    if (c) {
        const size_t rank = checked_input("c", c, {F32}, 3).num_dimensions();
        check_shape("c", *c, {shape[0], rank > 1 ? shape[1] : 1, rank > 2 ? shape[2] : 1});
    }
    return checked_output("d", d, dense_like(*a, shape, F32));
}

} // namespace

Status GEMM::validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c, const ITensorInfo* d,
                      float /*alpha*/, float /*beta*/, const GEMMInfo& gemm_info) {
    return status_of("GEMM", [&] { gemm_output(a, b, c, d, gemm_info); });
}

void GEMM::configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* d, float alpha, float beta,
                     const GEMMInfo& gemm_info) {
    bind("GEMM", {{"a", a}, {"b", b, Weights}, {"c", c, Optional | MayBeOutput}, {"d", d, Output}},
         [=](Backend backend) {
             complete_output(*d, gemm_output(a->info(), b->info(), info_of(c), d->info(), gemm_info));
             const MatrixProduct product{
                 a,     b,    beta == 0 ? nullptr : c,     d,
                 alpha, beta, gemm_info.activation_info(), gemm_info.reshape_b_only_on_first_run()};
             return backend == Backend::NEON ? cpu::plan(product) : gpu::plan(product);
         });
}

} // namespace arm_compute::op
