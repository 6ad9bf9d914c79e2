#include "arm_compute/core/Helpers.h"

#include "core/require.h"

#include <cstring>

namespace arm_compute {

void ITensor::copy_from(const ITensor& source) {
    if (&source == this) return;
    const TensorInfo& from = *source.info();
    const TensorInfo& to = *info();
    require(source.buffer() && buffer(), "copy_from: {} is not allocated or not mapped",
            buffer() ? "source" : "this tensor");
    require(from.element_size() == to.element_size(),
            "copy_from: source has elements of {} bytes, but this tensor of {}", from.element_size(),
            to.element_size());
    require(std::ranges::equal(from.tensor_shape(), to.tensor_shape(), std::less_equal<>()),
            "copy_from: source is {}, which does not fit in {}", to_string(from.tensor_shape()),
            to_string(to.tensor_shape()));
    Window rows;
    rows.use_tensor_dimensions(from.tensor_shape(), Window::DimY);
    Iterator in(&source, rows), out(this, rows);
    const size_t row_bytes = from.dimension(0) * from.element_size();
    execute_window_loop(rows, [&](const Coordinates&) { std::memmove(out.ptr(), in.ptr(), row_bytes); }, in, out);
    info()->set_valid_region(from.valid_region());
}

} // namespace arm_compute
