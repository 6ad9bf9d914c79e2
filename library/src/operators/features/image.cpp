#include "operators/features/image.h"

#include "operators/checks.h"
#include "operators/neighbourhood.h"

namespace arm_compute::features {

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
    result.set_valid_region(filtered_region(image, {radius, radius}, border_mode));
    return result;
}

void check_list(const char* name, const ArrayBase* list) {
    checked_input(name, info_of(storage_of(list)), {DataType::U32}, 1);
}

} // namespace arm_compute::features
