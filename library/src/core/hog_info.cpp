#include "arm_compute/core/HOGInfo.h"

#include "core/require.h"
#include "core/sizes.h"

namespace arm_compute {
namespace {

std::string to_string(const Size2D& size) {
    return fmt::format("{}x{}", size.width, size.height);
}

void check_multiple(const char* name, const Size2D& size, const Size2D& cell) {
    require(size.width > 0 && size.height > 0 && size.width % cell.width == 0 && size.height % cell.height == 0,
            "HOGInfo: {} is {}, but must be one or more whole cells of {}", name, to_string(size), to_string(cell));
}

} // namespace

HOGInfo::HOGInfo(const Size2D& cell_size, const Size2D& block_size, const Size2D& detection_window_size,
                 const Size2D& block_stride, size_t num_bins, HOGNormType normalization_type, float l2_hyst_threshold,
                 PhaseType phase_type)
    : cell_(cell_size), block_(block_size), window_(detection_window_size), stride_(block_stride), bins_(num_bins),
      norm_(normalization_type), clip_(l2_hyst_threshold), phase_(phase_type) {
    // These keep every GPU invocation's loops short.
    constexpr size_t longest_cell = 128, most_bins = 256, most_channels = 16384, most_weights = size_t{1} << 20;
    require(cell_.width - 1 < longest_cell && cell_.height - 1 < longest_cell,
            "HOGInfo: cell_size is {}, but each side must be from 1 to {}", to_string(cell_), longest_cell);
    check_multiple("block_size", block_, cell_);
    check_multiple("block_stride", stride_, cell_);
    require(std::max({window_.width, window_.height, stride_.width, stride_.height}) <= UINT16_MAX,
            "HOGInfo: detection_window_size is {} and block_stride {}, but no side may exceed 65535",
            to_string(window_), to_string(stride_));
    require(window_.width >= block_.width && (window_.width - block_.width) % stride_.width == 0 &&
                window_.height >= block_.height && (window_.height - block_.height) % stride_.height == 0,
            "HOGInfo: detection_window_size is {}, but must be a block of {} plus whole strides of {}",
            to_string(window_), to_string(block_), to_string(stride_));
    require(bins_ - 1 < most_bins, "HOGInfo: num_bins is {}, but must be from 1 to {}", bins_, most_bins);
    require(num_cells_per_block().area() * bins_ <= most_channels && descriptor_size() <= most_weights,
            "HOGInfo: a block may have at most {} values, and a window fewer than {}", most_channels, most_weights);
    require(norm_ >= HOGNormType::L2_NORM && norm_ <= HOGNormType::L1_NORM, "HOGInfo: normalization_type {} is unknown",
            static_cast<int>(norm_));
    require(norm_ != HOGNormType::L2HYS_NORM || clip_ >= 0, "HOGInfo: l2_hyst_threshold is {}, but must be 0 or more",
            clip_);
    require(phase_ == PhaseType::SIGNED || phase_ == PhaseType::UNSIGNED, "HOGInfo: phase_type {} is unknown",
            static_cast<int>(phase_));
}

Size2D HOGInfo::in_cells(const Size2D& size) const {
    return bins_ == 0 ? Size2D() : Size2D(size.width / cell_.width, size.height / cell_.height);
}

Size2D HOGInfo::num_block_positions_per_image(const Size2D& image_size) const {
    const auto positions = [&](size_t image, size_t block, size_t stride) {
        return bins_ == 0 || image < block ? 0 : (image - block) / stride + 1;
    };
    return {positions(image_size.width, block_.width, stride_.width),
            positions(image_size.height, block_.height, stride_.height)};
}

size_t HOGInfo::descriptor_size() const {
    return bins_ == 0 ? 0 : num_block_positions_per_image(window_).area() * num_cells_per_block().area() * bins_ + 1;
}

void TensorInfo::init(const HOGInfo& hog_info, unsigned width, unsigned height) {
    require(hog_info.num_bins() > 0, "TensorInfo: the HOGInfo is empty: call its init()");
    const Size2D blocks = hog_info.num_block_positions_per_image({width, height});
    require(blocks.area() > 0, "TensorInfo: an image of {}x{} holds no HOG block of {}", width, height,
            to_string(hog_info.block_size()));
    init(TensorShape(blocks.width, blocks.height), hog_info.num_cells_per_block().area() * hog_info.num_bins(),
         DataType::F32);
}

} // namespace arm_compute
