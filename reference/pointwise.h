#pragma once

#include "reference/expected.h"

#include <optional>

namespace arm_compute::reference {

/// A whole number, wrapped or saturated to an integer type.
double converted(double value, DataType type, ConvertPolicy policy);

/// The activation of a value that is itself only known to within its bound, before the result is rounded.
Expected activated(Expected x, const ActivationLayerInfo& info);

/// The output is stored as the input is, unless `output` says otherwise.
Oracle activation_layer(const Array& input, const ActivationLayerInfo& info, const std::optional<Storage>& output = {});
/// a + sign * b.
Oracle signed_sum(const Array& a, double sign, const Array& b, const Storage& storage, ConvertPolicy policy,
                  const ActivationLayerInfo& info);
/// a * b / divisor. Integers round to nearest if the divisor is 255, and else toward zero.
Oracle scaled_product(const Array& a, const Array& b, double divisor, const Storage& storage, ConvertPolicy policy,
                      const ActivationLayerInfo& info);

/// What follows the input of a batch normalisation. beta and gamma may be null.
struct BatchStatistics {
    const Array &mean, &var;
    const Array *beta, *gamma;
    double epsilon;
};
Oracle batch_normalization(const Array& input, const BatchStatistics& statistics, DataLayout layout,
                           const ActivationLayerInfo& info, const Storage& output);
/// (input - mean) / deviation, for each channel.
Oracle standardized(const Array& input, const Array& mean, const Array& deviation, DataLayout layout);

inline size_t channel_of(const Index& index, DataLayout layout) {
    return index[layout == DataLayout::NHWC ? 0 : 2];
}

} // namespace arm_compute::reference
