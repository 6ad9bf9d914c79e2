#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

/// The input's real values as `output` holds them: quantisation, dequantisation or both.
/// `layout` says where the channels are, for an input with a scale for each.
Oracle conversion(const Array& input, const Storage& output, DataLayout layout = DataLayout::NCHW);

/// The range forms, from F32 to U8 and back.
Oracle quantized_by_range(const Array& input);
Oracle dequantized_by_range(const Array& input, const Array& min_max);

/// `bias` may be null, and the stage's output type must be set.
Oracle output_stage(const Array& input, const Array* bias, const GEMMLowpOutputStageInfo& stage);

} // namespace arm_compute::reference
