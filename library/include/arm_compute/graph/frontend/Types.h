#pragma once

#include "arm_compute/graph/Graph.h"

namespace arm_compute::graph {

enum class FastMathHint { Enabled, Disabled };
/// Accepted, and without effect: each layer picks its own method.
enum class ConvolutionMethod { Default, GEMM, Direct, Winograd };
enum class DepthwiseConvolutionMethod { Default, GEMV, Optimized3x3 };

} // namespace arm_compute::graph

// `using namespace arm_compute::graph::frontend` is enough to describe a network.
namespace arm_compute::graph::frontend {

using arm_compute::ActivationLayerInfo;
using arm_compute::DataLayout;
using arm_compute::DataLayoutDimension;
using arm_compute::DataType;
using arm_compute::DimensionRoundingType;
using arm_compute::FullyConnectedLayerInfo;
using arm_compute::InterpolationPolicy;
using arm_compute::NormalizationLayerInfo;
using arm_compute::NormType;
using arm_compute::PadStrideInfo;
using arm_compute::PermutationVector;
using arm_compute::PoolingLayerInfo;
using arm_compute::PoolingType;
using arm_compute::QuantizationInfo;
using arm_compute::ReductionOperation;
using arm_compute::Size2D;
using arm_compute::TensorShape;
using graph::ConvolutionMethod;
using graph::DepthwiseConvolutionMethod;
using graph::EltwiseOperation;
using graph::FastMathHint;
using graph::GraphConfig;
using graph::Target;
using graph::TensorDescriptor;

} // namespace arm_compute::graph::frontend
