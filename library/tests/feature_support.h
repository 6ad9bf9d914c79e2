#pragma once

#include "arm_compute/runtime/CL/CLArray.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCArray.h"
#include "library/tests/support.h"

namespace arm_compute::test {

template <class T>
std::unique_ptr<IArray<T>> make_array(Backend backend, size_t capacity) {
    if (backend == Backend::CL) return std::make_unique<CLArray<T>>(capacity);
    if (backend == Backend::GC) return std::make_unique<GCArray<T>>(capacity);
    return std::make_unique<arm_compute::Array<T>>(capacity);
}

template <class T>
std::vector<T> contents(const IArray<T>& array) {
    const Mapped mapped(*array.storage());
    return {array.buffer(), array.buffer() + array.num_values()};
}

/// Sets each pixel of a U8 image to shade(x, y).
template <class Shade>
void paint(ITensor& image, const Shade& shade) {
    const Mapped mapped(image);
    for (int y = 0; y < static_cast<int>(image.info()->dimension(1)); ++y)
        for (int x = 0; x < static_cast<int>(image.info()->dimension(0)); ++x)
            *image.ptr_to_element({x, y}) = static_cast<uint8_t>(shade(x, y));
}

template <class Shade>
std::unique_ptr<ITensor> painted(Backend backend, unsigned width, unsigned height, const Shade& shade) {
    auto image = make_tensor(backend, TensorInfo(width, height, Format::U8));
    paint(*image, shade);
    return image;
}

} // namespace arm_compute::test
