#include "arm_compute/core/Types.h"

#include <fmt/format.h>

namespace arm_compute {
namespace {

struct TypeTraits {
    std::string_view name;
    size_t size;
};

const TypeTraits& traits_of(DataType type) {
    static constexpr std::array<TypeTraits, 12> traits{{{"UNKNOWN", 0},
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
                                                        {"F64", 8}}};
    return traits.at(static_cast<size_t>(type));
}

} // namespace

size_t data_size_from_type(DataType type) {
    return traits_of(type).size;
}

bool is_data_type_float(DataType type) {
    return type == DataType::F16 || type == DataType::F32 || type == DataType::F64;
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
