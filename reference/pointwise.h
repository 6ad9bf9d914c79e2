#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

/// The activation of a value that is itself only known to within its bound, before the result is rounded.
Expected activated(Expected x, const ActivationLayerInfo& info);

Oracle activation_layer(const Array& input, const ActivationLayerInfo& info);
Oracle arithmetic_addition(const Array& a, const Array& b, DataType output, ConvertPolicy policy,
                           const ActivationLayerInfo& info);

} // namespace arm_compute::reference
