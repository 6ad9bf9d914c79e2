#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace arm_compute {

class ITensor {
public:
    virtual ~ITensor() = default;

    virtual ITensorInfo* info() const = 0;
    virtual ITensorInfo* info() { return std::as_const(*this).info(); }
    /// The start of the memory, ahead of any offset. Null until allocated, and on a GPU until mapped.
    virtual uint8_t* buffer() const = 0;
    virtual Backend backend() const { return Backend::NEON; }

    uint8_t* ptr_to_element(const Coordinates& position) const {
        return buffer() + info()->offset_element_in_bytes(position);
    }
    /// Copies all of `source`, which must fit, to this tensor's origin. GPU tensors must be mapped.
    void copy_from(const ITensor& source);

    bool is_used() const { return used_; }
    void mark_as_unused() const { used_ = false; }

private:
    mutable bool used_ = true;
};

using IImage = ITensor;

} // namespace arm_compute
