#include "arm_compute/core/Types.h"

#include <fmt/format.h>

namespace arm_compute {
namespace {

struct TypeTraits {
    std::string_view name;
    size_t size;
    DataType stored_as = DataType::UNKNOWN; ///< For a quantised type.
};

const TypeTraits& traits_of(DataType type) {
    static constexpr std::array<TypeTraits, 17> traits{{{"UNKNOWN", 0},
                                                        {"U8", 1},
                                                        {"S8", 1},
                                                        {"U16", 2},
                                                        {"S16", 2},
                                                        {"U32", 4},
                                                        {"S32", 4},
                                                        {"U64", 8},
                                                        {"S64", 8},
                                                        {"F16", 2},
                                                        {"F32", 4},
                                                        {"F64", 8},
                                                        {"QASYMM8", 1, DataType::U8},
                                                        {"QASYMM8_SIGNED", 1, DataType::S8},
                                                        {"QSYMM8_PER_CHANNEL", 1, DataType::S8},
                                                        {"QS8", 1, DataType::S8},
                                                        {"QS16", 2, DataType::S16}}};
    return traits.at(static_cast<size_t>(type));
}

} // namespace

size_t data_size_from_type(DataType type) {
    return traits_of(type).size;
}

bool is_data_type_float(DataType type) {
    return type == DataType::F16 || type == DataType::F32 || type == DataType::F64;
}

bool is_data_type_quantized(DataType type) {
    return traits_of(type).stored_as != DataType::UNKNOWN;
}

bool is_data_type_quantized_asymmetric(DataType type) {
    return type == DataType::QASYMM8 || type == DataType::QASYMM8_SIGNED;
}

bool is_data_type_fixed_point(DataType type) {
    return type == DataType::QS8 || type == DataType::QS16;
}

DataType stored_type(DataType type) {
    return is_data_type_quantized(type) ? traits_of(type).stored_as : type;
}

size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension) {
    constexpr std::array<size_t, 4> nchw{2, 1, 0, 3}, nhwc{0, 2, 1, 3};
    return (layout == DataLayout::NHWC ? nhwc : nchw).at(static_cast<size_t>(dimension));
}

std::string_view to_string(DataType type) {
    return traits_of(type).name;
}

std::string_view to_string(Backend backend) {
    return std::array{"NEON", "CL", "GC"}.at(static_cast<size_t>(backend));
}

std::string_view to_string(DataLayout layout) {
    return std::array{"UNKNOWN", "NCHW", "NHWC"}.at(static_cast<size_t>(layout));
}

std::string to_string(const TensorShape& shape) {
    if (shape.num_dimensions() == 0) return "empty";
    return fmt::to_string(fmt::join(shape.begin(), shape.begin() + shape.num_dimensions(), "x"));
}

} // namespace arm_compute
