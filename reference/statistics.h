#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

Oracle histogram(const Array& image, size_t bins, int64_t offset, int64_t range);
Oracle equalize_histogram(const Array& image);
Oracle integral_image(const Array& image);
/// Element 0 is the mean, and element 1 the standard deviation.
Oracle mean_and_deviation(const Array& image);

struct Extreme {
    double value = NAN;
    std::vector<Index> places; ///< In raster order.
};
Extreme minimum_of(const Array& image);
Extreme maximum_of(const Array& image);

} // namespace arm_compute::reference
