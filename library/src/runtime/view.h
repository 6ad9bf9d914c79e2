#pragma once

#include "arm_compute/core/ITensor.h"

#include <optional>

namespace arm_compute {

/// The memory of `parent`, on any back end, as `info` describes it; its offset counts from the parent's buffer.
/// It follows the parent to new memory, but not to a new info.
std::shared_ptr<ITensor> make_view(const ITensor& parent, const TensorInfo& info);

/// The same elements in the same order under another shape, if strides can express that.
std::optional<TensorInfo> reshaped(const TensorInfo& info, const TensorShape& shape);

} // namespace arm_compute
