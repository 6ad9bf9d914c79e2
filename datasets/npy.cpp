#include "datasets/npy.h"

#include <fmt/core.h>

namespace arm_compute::test {

std::string to_npy(const reference::Array& array) {
    const reference::NumberFormat& format = reference::format_of(array.type());
    std::string shape;
    for (size_t d = array.shape().num_dimensions(); d-- > 0;) shape += fmt::format("{},", array.shape()[d]);
    const char kind = format.is_float() ? 'f' : format.lowest < 0 ? 'i' : 'u';
    // Magic, version and length take 10 bytes; the data starts at byte 256.
    const std::string header =
        fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({})}}", kind, format.bytes, shape);
    return fmt::format("\x93NUMPY\x01{0}\xF6{0}{1:<245}\n", '\0', header)
        .append(array.bytes().begin(), array.bytes().end());
}

} // namespace arm_compute::test
