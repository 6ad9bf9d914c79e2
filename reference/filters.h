#pragma once

#include "arm_compute/core/FilterTypes.h"
#include "reference/expected.h"

namespace arm_compute::reference {

/// A number for each pixel of a neighbourhood with odd sides, row by row.
struct Neighbourhood {
    /// The product of a column and a row.
    static Neighbourhood separable(const std::vector<int>& across, const std::vector<int>& down);

    int width, height;
    std::vector<int> values;
};

/// The weighted sum of each neighbourhood, divided by `divisor`, truncated, and saturated to `type`.
Oracle correlation(const Array& image, const Neighbourhood& weights, double divisor, DataType type, BorderMode mode,
                   double constant);
Oracle gaussian5x5(const Array& image, BorderMode mode, double constant);

/// Of the pixels whose entry in `mask` is 255.
Oracle non_linear_filter(const Array& image, NonLinearFilterFunction function, const Neighbourhood& mask,
                         BorderMode mode, double constant);
Oracle non_maxima_suppression(const Array& image, BorderMode mode);

/// `frame` is a tensor with its padding, and with `channels` scalars of dimension 0 for each element.
Oracle fill_border(const Array& frame, size_t channels, const PaddingSize& padding, size_t width, BorderMode mode,
                   double constant);

} // namespace arm_compute::reference
