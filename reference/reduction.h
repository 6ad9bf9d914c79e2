#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

Oracle reduction(const Array& input, size_t axis, ReductionOperation operation, bool keep_dims = true);
/// Of each three-dimensional item, as [2, batches...].
Oracle min_max(const Array& input);
Oracle l2_normalization(const Array& input, size_t axis, double epsilon);
/// Along dimension 0.
Oracle softmax(const Array& input, double beta, const Storage& output);

} // namespace arm_compute::reference
