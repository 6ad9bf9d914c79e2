#pragma once

#include "arm_compute/core/FeatureTypes.h"
#include "arm_compute/core/PixelTypes.h"

namespace arm_compute {

/// The geometry of a histogram-of-oriented-gradients model. All sizes are in pixels.
class HOGInfo {
public:
    HOGInfo() = default;
    /// Throws unless a block and its stride are whole cells, and the window is a block plus whole strides.
    HOGInfo(const Size2D& cell_size, const Size2D& block_size, const Size2D& detection_window_size,
            const Size2D& block_stride, size_t num_bins, HOGNormType normalization_type = HOGNormType::L2HYS_NORM,
            float l2_hyst_threshold = 0.2F, PhaseType phase_type = PhaseType::UNSIGNED);

    void init(const Size2D& cell_size, const Size2D& block_size, const Size2D& detection_window_size,
              const Size2D& block_stride, size_t num_bins, HOGNormType normalization_type = HOGNormType::L2HYS_NORM,
              float l2_hyst_threshold = 0.2F, PhaseType phase_type = PhaseType::UNSIGNED) {
        *this = {cell_size, block_size,         detection_window_size, block_stride,
                 num_bins,  normalization_type, l2_hyst_threshold,     phase_type};
    }

    const Size2D& cell_size() const { return cell_; }
    const Size2D& block_size() const { return block_; }
    const Size2D& detection_window_size() const { return window_; }
    const Size2D& block_stride() const { return stride_; }
    size_t num_bins() const { return bins_; }
    HOGNormType normalization_type() const { return norm_; }
    float l2_hyst_threshold() const { return clip_; }
    PhaseType phase_type() const { return phase_; }

    Size2D num_cells_per_block() const { return in_cells(block_); }
    Size2D num_cells_per_block_stride() const { return in_cells(stride_); }
    /// 0 along a side that is shorter than a block.
    Size2D num_block_positions_per_image(const Size2D& image_size) const;
    /// A window's weights and then the bias; 0 before init().
    size_t descriptor_size() const;

private:
    Size2D in_cells(const Size2D& size) const;

    Size2D cell_, block_, window_, stride_;
    size_t bins_ = 0;
    HOGNormType norm_ = HOGNormType::L2HYS_NORM;
    float clip_ = 0;
    PhaseType phase_ = PhaseType::UNSIGNED;
};

} // namespace arm_compute
