// Your own kernel for an existing fixture: its cases are then Mine/GEMM/...
#include "validation/framework/fixture.h"

using namespace arm_compute::test;

static Kernel plain_gemm(const Params& params, const Tensors& t) {
    if (t["c"] || params.count("Batches") > 1 || params.text("Activation") != "NONE" ||
        params.text("DataType") != "F32")
        throw Unsupported("only alpha * a * b in F32");
    const size_t m = params.count("M"), n = params.count("N"), k = params.count("K");
    const size_t lda = t.stride("a", 1), ldb = t.stride("b", 1), ldd = t.stride("d", 1);
    return {[=, alpha = params.real("Alpha"), a = &t.at<float>("a"), b = &t.at<float>("b"), d = &t.at<float>("d")] {
        for (size_t row = 0; row < m; ++row)
            for (size_t column = 0; column < n; ++column) {
                float sum = 0;
                for (size_t i = 0; i < k; ++i) sum += a[row * lda + i] * b[i * ldb + column];
                d[row * ldd + column] = alpha * sum;
            }
    }};
}

static const bool registered = add_implementation({"Mine", "GEMM", plain_gemm});
