#pragma once

#include "validation/fixtures/common.h"

namespace arm_compute::test {

/// Skips the case unless the peer has this configuration.
inline void needs(bool condition, const char* what) {
    if (!condition) throw Unsupported(std::string("the peer needs ") + what);
}

inline int extent(const Tensors& tensors, const std::string& name, size_t dimension) {
    return static_cast<int>(tensors[name]->info()->dimension(dimension));
}

inline void needs_plain_product(const Params& p, const Tensors& t) {
    needs(p.count("Batches") == 1 && !t["c"] && !activation(p).enabled() && data_type(p) == DataType::F32,
          "a plain product in F32");
}

/// The plain product that BLAS libraries have, written as row-major sgemm takes it.
struct Sgemm {
    Sgemm(const Params& p, const Tensors& t)
        : m(extent(t, "d", 1)), n(extent(t, "d", 0)), k(extent(t, "a", 0)), alpha(p.real("Alpha")),
          a(&t.at<float>("a")), b(&t.at<float>("b")), d(&t.at<float>("d")) {
        needs_plain_product(p, t);
    }

    int m, n, k;
    float alpha;
    float *a, *b, *d;
};

} // namespace arm_compute::test
