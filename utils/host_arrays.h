#pragma once

#include "arm_compute/core/ITensor.h"
#include "reference/array.h"

// Between tensors of any back end, with any strides, and plain arrays.
namespace arm_compute::test {

reference::Array read_tensor(const ITensor& tensor);
/// `values` has the tensor's shape and type.
void write_tensor(ITensor& tensor, const reference::Array& values);

/// Converts `values`, which has the tensor's number of elements. A quantised tensor takes floats as real values, and
/// integers as they are. Throws UsageError for a number that the tensor's type cannot hold.
void write_converted(ITensor& tensor, const reference::Array& values);

/// What the elements stand for, in F32. Several scales run along the last dimension.
reference::Array read_reals(const ITensor& tensor);

/// Feature maps or filters, reordered from one layout to the other.
reference::Array relaid(const reference::Array& values, DataLayout from, DataLayout to);

} // namespace arm_compute::test

namespace arm_compute::graph_utils {
TensorShape permute_shape(TensorShape shape, DataLayout from, DataLayout to);
}
