#pragma once

#include "arm_compute/core/FeatureTypes.h"
#include "arm_compute/core/IGpuContainer.h"
#include "arm_compute/core/IGpuTensor.h"

namespace arm_compute {

/// What arrays of every type share. Their storage is one U32 tensor: the values, then a word that counts those that
/// were offered. The count lives there so that a GPU kernel can fill an array without the host waiting for it.
/// On a GPU, a member that reads or writes the count waits for the queue unless the array is mapped.
class ArrayBase {
public:
    virtual ~ArrayBase() = default;

    /// The storage for `capacity` values of `value_size` bytes.
    static TensorInfo storage_info(size_t capacity, size_t value_size);
    virtual ITensor* storage() const = 0;
    /// Where in the storage the count is, in words.
    size_t count_index() const { return storage()->info()->dimension(0) - 1; }

    size_t max_num_values() const { return capacity_; }
    /// Never more than max_num_values(), even after an overflow.
    size_t num_values() const { return std::min(offered(), capacity_); }
    /// Whether a value was dropped for lack of room since the last clear() or resize().
    bool overflow() const { return offered() > capacity_; }
    void clear() { set_offered(0); }
    /// Throws past max_num_values(). New values hold whatever was in their place.
    void resize(size_t count);
    /// For a producer that has written the first min(count, max_num_values()) of `count` values.
    void set_offered(size_t count);

protected:
    explicit ArrayBase(size_t capacity) : capacity_(capacity) {}
    ArrayBase(ArrayBase&&) = default;
    ArrayBase& operator=(ArrayBase&&) = default;

    uint8_t* bytes() const;
    void check_access(size_t index) const;

private:
    size_t offered() const;

    size_t capacity_;
};

/// A list with a fixed capacity, on any back end.
template <class T>
class IArray : public ArrayBase {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    /// On a GPU, null unless mapped.
    T* buffer() const { return reinterpret_cast<T*>(bytes()); }
    /// Throws past max_num_values(), and on a GPU unless mapped.
    T& at(size_t index) const {
        check_access(index);
        return buffer()[index];
    }
    /// A full array drops the value, reports overflow() from then on, and returns false.
    bool push_back(const T& value) {
        const Mapped mapped(*storage());
        const size_t count = num_values();
        const bool fits = count < max_num_values();
        if (fits) buffer()[count] = value;
        set_offered(count + 1);
        return fits;
    }

protected:
    explicit IArray(size_t capacity) : ArrayBase(capacity) {}
};

/// What OpenCL and GLES arrays share. `GpuTensor` is the back end's tensor interface.
/// The values start at the first byte of cl_buffer() or gc_buffer().
template <class T, class GpuTensor>
using IGpuArray = IGpuContainer<IArray<T>, GpuTensor>;

struct Rectangle {
    uint16_t x, y, width, height;
};

/// A region of one image of a batch.
struct ROI {
    Rectangle rect;
    uint16_t batch_idx;
};

using IROIArray = IArray<ROI>;
using IKeyPointArray = IArray<KeyPoint>;
using ICoordinates2DArray = IArray<Coordinates2D>;
using IDetectionWindowArray = IArray<DetectionWindow>;
using ISize2DArray = IArray<Size2D>;

} // namespace arm_compute
