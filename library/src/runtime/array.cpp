#include "arm_compute/core/IArray.h"

#include "core/require.h"
#include "core/sizes.h"
#include "runtime/plan.h"

namespace arm_compute {

TensorInfo ArrayBase::storage_info(size_t capacity, size_t value_size) {
    require<LimitExceeded>(capacity < INT32_MAX, "Array: the capacity is {}, but must be under 2^31 - 1", capacity);
    return {TensorShape(divide_up(checked_product(capacity, value_size), sizeof(uint32_t)) + 1), 1, DataType::U32};
}

size_t ArrayBase::offered() const {
    const Mapped mapped(*storage());
    return first_element<uint32_t>(*storage())[count_index()];
}

void ArrayBase::set_offered(size_t count) {
    const Mapped mapped(*storage());
    first_element<uint32_t>(*storage())[count_index()] = static_cast<uint32_t>(std::min<size_t>(count, UINT32_MAX));
}

void ArrayBase::resize(size_t count) {
    require(count <= capacity_, "Array: cannot resize to {} values, since its capacity is {}", count, capacity_);
    set_offered(count);
}

uint8_t* ArrayBase::bytes() const {
    return storage()->buffer() ? first_element(*storage()) : nullptr;
}

void ArrayBase::check_access(size_t index) const {
    require(index < capacity_, "Array: the index is {}, but its capacity is {}", index, capacity_);
    require(bytes(), "Array: at() needs the array to be mapped");
}

} // namespace arm_compute
