#pragma once

#include "arm_compute/core/IArray.h"
#include "arm_compute/runtime/Devices.h"

namespace arm_compute {

/// An array that owns its storage, which it allocates at once: the body of Array, CLArray and GCArray.
template <class T, class Interface, Backend Where>
class BasicArray : public Interface {
public:
    explicit BasicArray(size_t max_num_values = 0)
        : Interface(max_num_values), storage_(make_tensor(Where, ArrayBase::storage_info(max_num_values, sizeof(T)))) {
        this->clear();
    }
    ITensor* storage() const final { return storage_.get(); }

private:
    std::unique_ptr<ITensor> storage_;
};

template <class T>
using Array = BasicArray<T, IArray<T>, Backend::NEON>;

using ROIArray = Array<ROI>;
using KeyPointArray = Array<KeyPoint>;
using Coordinates2DArray = Array<Coordinates2D>;
using DetectionWindowArray = Array<DetectionWindow>;
using Size2DArray = Array<Size2D>;

} // namespace arm_compute
