#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace cl {
class Buffer;
}

namespace arm_compute {

namespace gpu {
class Buffer;
}

class MemoryGroup;
class Timeline;

/// What a managed tensor shares with its MemoryGroup, so that either may be moved or destroyed first.
struct Loan {
    uint8_t* host = nullptr; ///< Null unless the group is acquired, as is `device`.
    gpu::Buffer* device = nullptr;
    std::weak_ptr<Timeline> timeline;
};

/// Owns a tensor's info and memory. configure() and allocate() may come in either order.
class ITensorAllocator {
public:
    virtual ~ITensorAllocator() = default;

    /// `alignment` is a power of two; host memory is aligned to at least 64 bytes.
    void init(const TensorInfo& info, size_t alignment = 0);
    TensorInfo& info() const { return info_; }

    virtual void allocate() = 0;
    virtual void free() = 0;

protected:
    ITensorAllocator() = default;
    ITensorAllocator(ITensorAllocator&&) = default;
    ITensorAllocator& operator=(ITensorAllocator&&) = default;

    size_t alignment() const { return alignment_; }
    size_t required_size() const;
    /// Null unless a group manages the tensor.
    const Loan* loan() const { return loan_.get(); }
    /// The start of allocate(). Returns false if no group manages the tensor, which then needs memory of its own.
    bool end_lifetime();
    void leave_group() { loan_.reset(); }

private:
    friend class MemoryGroup;

    std::shared_ptr<Loan> loan_;
    mutable TensorInfo info_;
    size_t alignment_ = 0;
};

class TensorAllocator : public ITensorAllocator {
public:
    /// The memory starts as zeros.
    void allocate() override;
    void free() override;
    /// Uses info().total_size() bytes that the caller keeps owning. They must be aligned for the data type.
    Status import_memory(void* memory);
    uint8_t* data() const { return loan() ? loan()->host : memory_.get(); }

private:
    std::shared_ptr<uint8_t> memory_;
};

class GpuTensorAllocator : public ITensorAllocator {
public:
    explicit GpuTensorAllocator(Backend backend) : backend_(backend) {}

    /// The memory starts undefined.
    void allocate() override;
    void free() override;
    /// OpenCL only: shares a buffer of the scheduler's context, without a copy.
    Status import_memory(const cl::Buffer& buffer);
    /// GLES only: the same for a buffer object, which the caller keeps owning. It must reach a multiple of 16 bytes.
    Status import_gl_buffer(unsigned buffer);
    gpu::Buffer* device_buffer() const { return loan() ? loan()->device : buffer_.get(); }

private:
    Backend backend_;
    std::shared_ptr<gpu::Buffer> buffer_;
};

} // namespace arm_compute
