#include "operators/features/image.h"

#include "operators/checks.h"

namespace arm_compute::features {
namespace {

Range defined_range(const TensorInfo& image, size_t dimension, BorderMode border_mode, size_t radius) {
    const ValidRegion valid = image.valid_region();
    const size_t size = image.dimension(dimension);
    const size_t start = std::min(static_cast<size_t>(std::max(valid.start(dimension), 0)), size);
    const size_t end = std::min(static_cast<size_t>(std::max(valid.end(dimension), 0)), size);
    const bool undefined = border_mode == BorderMode::UNDEFINED;
    const size_t first = std::min(start + (undefined || start > 0 ? radius : 0), size);
    return {first, std::max(first, end - std::min(end, undefined || end < size ? radius : 0))};
}

} // namespace

Area BorderedImage::defined_area(size_t radius) const {
    return {defined_range(*tensor->info(), 0, border_mode, radius),
            defined_range(*tensor->info(), 1, border_mode, radius)};
}

void check_border_mode(BorderMode border_mode) {
    require(border_mode >= BorderMode::UNDEFINED && border_mode <= BorderMode::REPLICATE, "border_mode {} is unknown",
            static_cast<int>(border_mode));
}

const TensorInfo& checked_image(const TensorInfo* input, BorderMode border_mode) {
    constexpr size_t longest_side = size_t{1} << 30; // Points have 32-bit coordinates.
    const TensorInfo& image = checked_input("input", input, {DataType::U8}, 2);
    require<LimitExceeded>(std::max(image.dimension(0), image.dimension(1)) <= longest_side,
                           "input is {}, but no side may exceed 2^30", to_string(image.tensor_shape()));
    check_border_mode(border_mode);
    return image;
}

TensorInfo image_output(const TensorInfo& image, DataType type, BorderMode border_mode, size_t radius) {
    TensorInfo result = dense_like(image, image.tensor_shape(), type);
    ValidRegion valid = image.valid_region();
    for (size_t d = 0; d < 2; ++d) {
        const Range range = defined_range(image, d, border_mode, radius);
        valid.anchor.set(d, static_cast<int>(range.begin));
        valid.shape.set(d, range.size());
    }
    result.set_valid_region(valid);
    return result;
}

void check_list(const char* name, const ArrayBase* list) {
    checked_input(name, info_of(storage_of(list)), {DataType::U32}, 1);
}

} // namespace arm_compute::features
