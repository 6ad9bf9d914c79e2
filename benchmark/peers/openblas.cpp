#include "benchmark/peers/peer.h"

#include <cblas.h>

namespace arm_compute::test {
namespace {

Kernel gemm(const Params& p, const Tensors& t) {
    return {[g = Sgemm(p, t)] {
        // A BLAS user would call the matrix-vector routine for these.
        if (g.m == 1)
            cblas_sgemv(CblasRowMajor, CblasTrans, g.k, g.n, g.alpha, g.b, g.n, g.a, 1, 0, g.d, 1);
        else if (g.n == 1)
            cblas_sgemv(CblasRowMajor, CblasNoTrans, g.m, g.k, g.alpha, g.a, g.k, g.b, 1, 0, g.d, 1);
        else
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, g.m, g.n, g.k, g.alpha, g.a, g.k, g.b, g.n, 0, g.d,
                        g.n);
    }};
}

const bool registered =
    add_implementation({.name = "OpenBLAS",
                        .fixture = "GEMM",
                        .configure = gemm,
                        .set_threads = [](unsigned threads) { openblas_set_num_threads(static_cast<int>(threads)); },
                        .is_peer = true});

} // namespace
} // namespace arm_compute::test
