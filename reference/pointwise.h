#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

/// A whole number, wrapped or saturated to an integer type.
double converted(double value, DataType type, ConvertPolicy policy);

/// The activation of a value that is itself only known to within its bound, before the result is rounded.
Expected activated(Expected x, const ActivationLayerInfo& info);

Oracle activation_layer(const Array& input, const ActivationLayerInfo& info);
/// a + sign * b.
Oracle signed_sum(const Array& a, double sign, const Array& b, DataType output, ConvertPolicy policy,
                  const ActivationLayerInfo& info);
/// a * b / divisor. Integers round to nearest if the divisor is 255, and else toward zero.
Oracle scaled_product(const Array& a, const Array& b, double divisor, DataType output, ConvertPolicy policy,
                      const ActivationLayerInfo& info);

} // namespace arm_compute::reference
