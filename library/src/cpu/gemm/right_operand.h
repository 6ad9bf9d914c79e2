#pragma once

#include "cpu/gemm/conversions.h"
#include "cpu/gemm/gemm.h"

namespace arm_compute::cpu {

/// How the kernels get at b.
enum class Access { Packed, InPlace, Dots };

/// The GEMM's b, cut into slices of the depth. Blocks of it are packed as they are needed, or all of it once.
class RightOperand {
public:
    /// Some channels of every tap.
    struct Slice {
        Range channels;
        size_t words;      ///< That a column takes when packed.
        size_t first_word; ///< Those of the slices before.
    };

    /// `a_zero` is what a real 0 is in the other operand.
    RightOperand(const Matrix& b, Arithmetic arithmetic, uint32_t a_zero);

    /// Makes slices of about equal depth, up to `words` if the taps allow.
    void cut(Access access, size_t words);
    Access access() const { return access_; }
    const std::vector<Slice>& slices() const { return slices_; }
    /// What the sums of a's rows must be multiplied by and added with.
    uint32_t row_factor() const { return -conversion_.zero; }
    /// The bytes that panels() may need for a block this wide.
    size_t scratch_size(size_t width) const;

    /// Packs all of b, which is not read again. `scratch` has scratch_size(0) bytes for each thread.
    void keep(size_t threads, uint8_t* scratch);
    bool is_kept() const { return kept_ != nullptr; }
    /// Empty unless b is kept.
    std::span<const float> kept_block(size_t batch, const Slice& slice, Range columns) const;
    Panels panels(size_t batch, const Slice& slice, Range columns, uint8_t* scratch, bool packed_already) const;

private:
    size_t packed_width(size_t width) const {
        return access_ == Access::Dots ? width : round_up(width, kernels_.lanes);
    }
    size_t gather_size() const;
    void pack(size_t batch, const Slice& slice, Range columns, float* packed, uint8_t* scratch) const;

    Matrix b_;
    Arithmetic arithmetic_;
    Conversion conversion_;
    uint32_t a_zero_;
    GemmKernels kernels_;
    decltype(Converters::pack) pack_;
    size_t width_;
    Access access_ = Access::Packed;
    std::vector<Slice> slices_;
    size_t most_words_ = 0;
    std::shared_ptr<float> kept_;
};

} // namespace arm_compute::cpu
