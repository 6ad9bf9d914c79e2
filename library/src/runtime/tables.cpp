// The containers that are one row of numbers: look-up tables and distributions.
#include "arm_compute/core/IDistribution1D.h"
#include "arm_compute/core/IGpuTensor.h"
#include "arm_compute/core/ILut.h"
#include "core/require.h"
#include "runtime/plan.h"

namespace arm_compute {
namespace {

template <class T>
T* entries_of(const ITensor& storage) {
    return storage.buffer() ? first_element<T>(storage) : nullptr;
}

void fill_with_zeros(ITensor& storage, size_t bytes) {
    if (bytes == 0) return;
    const Mapped mapped(storage);
    std::fill_n(first_element(storage), bytes, 0);
}

} // namespace

TensorInfo ILut::storage_info(size_t num_elements, DataType data_type) {
    require(data_type == DataType::U8 || data_type == DataType::S16, "Lut: data_type is {}, but must be U8 or S16",
            to_string(data_type));
    const size_t most = data_type == DataType::U8 ? 256 : 65536;
    require(num_elements >= 1 && num_elements <= most, "Lut: num_elements is {}, but for {} must be from 1 to {}",
            num_elements, to_string(data_type), most);
    return {TensorShape(num_elements), 1, data_type};
}

uint32_t ILut::index_offset(const TensorInfo& storage) {
    return storage.data_type() == DataType::S16 ? static_cast<uint32_t>(storage.dimension(0) / 2) : 0;
}

uint8_t* ILut::buffer() const {
    return entries_of<uint8_t>(*storage());
}

void ILut::clear() {
    fill_with_zeros(*storage(), size_in_bytes());
}

IDistribution1D::IDistribution1D(size_t num_bins, int32_t offset, uint32_t range)
    : num_bins_(static_cast<uint32_t>(num_bins)), offset_(offset), range_(range) {
    constexpr size_t most = 65536; // A value's bin is then found in 32 bits.
    require(num_bins >= 1 && num_bins <= most, "Distribution1D: num_bins is {}, but must be from 1 to {}", num_bins,
            most);
    require(range >= 1 && range <= most, "Distribution1D: range is {}, but must be from 1 to {}", range, most);
}

uint32_t* IDistribution1D::buffer() const {
    return entries_of<uint32_t>(*storage());
}

void IDistribution1D::clear() {
    fill_with_zeros(*storage(), size());
}

} // namespace arm_compute
