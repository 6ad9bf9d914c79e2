#include "cpu/gemm/arithmetic.h"
#include "cpu/gemm/gemm.h"
#include "cpu/products.h"

namespace arm_compute::cpu {

PlanPtr plan(const MatrixProduct& product) {
    const TensorInfo& d = *product.d->info();
    // Batches that share b are just more rows.
    const bool shared_b = product.b->info()->dimension(2) == 1;
    const auto matrix = [&](const ITensor* tensor) -> Matrix {
        if (!tensor) return {};
        const TensorInfo& info = *tensor->info();
        const IndexMap::Axis columns{info.dimension(0), 1}, rows{d.dimension(1), broadcast_stride_of(info, 1)},
            batches{d.dimension(2), broadcast_stride_of(info, 2)};
        return shared_b ? Matrix{tensor, {rows, batches}, {columns}} : Matrix{tensor, {rows}, {columns}, {batches}};
    };
    const auto of_b = [&](size_t dimension) { return IndexMap{axis_of(*product.b, dimension)}; };
    GemmProblem problem{.a = matrix(product.a),
                        .b = {product.b, of_b(!product.transposed_b), of_b(product.transposed_b), of_b(2)},
                        .c = matrix(product.d),
                        .alpha = product.alpha,
                        .beta = product.beta,
                        .activation = product.activation,
                        .constant_b = product.constant_b,
                        .fast_math = product.fast_math};
    (is_data_type_float(d.data_type()) ? problem.addend : problem.bias) = matrix(product.c);

    // One row times the transpose is that matrix times a column. Its rows stream best as they lie, with no packed copy.
    if (product.transposed_b && shared_b && problem.c.rows.size() == 1 && d.data_type() == DataType::F32 &&
        arithmetic_for(DataType::F32, product.fast_math) == Arithmetic::F32 && problem.a.columns.size() >= 64) {
        std::swap(problem.a, problem.b);
        for (Matrix* each : {&problem.a, &problem.b, &problem.c, &problem.addend}) std::swap(each->rows, each->columns);
        problem.constant_b = false;
    }
    return plan_gemm("GEMM", problem);
}

} // namespace arm_compute::cpu
