#pragma once

#include "core/sizes.h"

#include <memory>

namespace arm_compute {

/// Zeroed memory, aligned to a cache line or more, and counted in memory_usage().
std::shared_ptr<uint8_t> allocate_host(size_t bytes, size_t alignment = 0);

template <class T>
std::shared_ptr<T> allocate_scratch(size_t count) {
    return std::reinterpret_pointer_cast<T>(allocate_host(checked_product(count, sizeof(T))));
}

} // namespace arm_compute
