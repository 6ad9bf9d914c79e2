#pragma once

#include "core/sizes.h"
#include "cpu/gemm/kernels.h"

#include <memory>

namespace arm_compute::cpu {

/// The one packed GEMM: c = activation(alpha * a * b + beta * addend), for each batch.
/// It owns the cache blocking, the packing of b and the threads. The order of each sum depends on the shape alone.
class Gemm {
public:
    /// The columns of c are adjacent. Those of the addend are too, or have stride 0.
    struct Problem {
        MatrixLayout a, b, c, addend;
        float alpha = 1, beta = 1;
        ActivationLayerInfo activation;
    };
    struct Operands {
        const float *a, *b;
        float* c;
        const float* addend; ///< May be null.
    };

    Gemm(const char* name, const Problem& problem);

    /// Packs all of b once; run() no longer reads it.
    void keep(const float* b);
    void run(const Operands& operands);

private:
    /// How the kernels get at b.
    enum class Method { Packed, InPlace, Dots };
    struct DepthBlock {
        Range rows; ///< Of b.
        std::vector<Run> a_runs;
    };

    void choose_blocks(Method method);
    void share_among(size_t threads);
    size_t packed_size(size_t depth, size_t width) const;
    void pack(const float* b, Range rows, Range columns, float* packed) const;
    Panels panels(const float* b, size_t batch, Range rows, Range columns, float* scratch) const;
    void run_task(const Operands& operands, size_t batch, Range rows, Range columns, float* scratch) const;

    const char* name_;
    const GemmKernels& kernels_;
    Problem problem_;
    size_t m_, n_, k_, batches_;
    double nanoseconds_;

    Method method_ = Method::Packed;
    std::vector<DepthBlock> depth_blocks_;
    size_t max_panels_ = 0; ///< In one block.

    size_t threads_ = 0, row_parts_ = 1, column_parts_ = 1;
    size_t scratch_per_thread_ = 0;
    std::shared_ptr<float> scratch_, kept_;
};

} // namespace arm_compute::cpu
