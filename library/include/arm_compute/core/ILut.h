#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute {

/// A look-up table of up to 256 U8 or 65536 S16 entries, on any back end.
class ILut {
public:
    virtual ~ILut() = default;

    /// Throws unless a table can be so.
    static TensorInfo storage_info(size_t num_elements, DataType data_type);
    virtual ITensor* storage() const = 0;

    size_t num_elements() const { return storage()->info()->tensor_shape().total_size(); }
    DataType type() const { return storage()->info()->data_type(); }
    size_t size_in_bytes() const { return num_elements() * storage()->info()->element_size(); }
    /// The entry for the value 0: the first of a U8 table, the middle one of an S16 table.
    uint32_t index_offset() const { return index_offset(*storage()->info()); }
    static uint32_t index_offset(const TensorInfo& storage);
    /// On a GPU, null unless mapped.
    uint8_t* buffer() const;
    /// Sets every entry to 0.
    void clear();
};

} // namespace arm_compute
