#pragma once

#include "arm_compute/graph/Node.h"
#include "arm_compute/runtime/Tensor.h"

// Passes never compute a constant. They wrap its loader in another, so one layer's weights are in flight at a time.
namespace arm_compute::graph {

using Loader = node::Constant::Loader;
using Elements = std::shared_ptr<const void>;

Loader load_shared(const TensorDescriptor& descriptor, Elements elements);
Loader load_once(const TensorDescriptor& descriptor, std::shared_ptr<ITensorAccessor> accessor);
/// The same real values in another type or quantisation. Several scales, on either side, run along `axis`.
Loader load_converted(const Node& constant, const TensorDescriptor& to, size_t axis);
Loader load_permuted(const Node& constant, const PermutationVector& order);
/// Each element times the factor of its position along `axis`.
Loader load_scaled(const Node& constant, size_t axis, std::function<std::vector<float>()> factors);

/// Throws if the loader gives null.
Elements load(const Node& constant);
/// For small constants.
std::vector<float> real_values(const Node& constant);
Elements stored_as(const TensorDescriptor& descriptor, const std::vector<float>& values);

/// A host tensor over memory that the caller keeps, and that may only be read if it is a constant's.
Tensor tensor_over(const TensorDescriptor& descriptor, const void* elements);

} // namespace arm_compute::graph
