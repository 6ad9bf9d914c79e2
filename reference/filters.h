#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

Oracle gaussian5x5(const Array& image, BorderMode mode, double constant);

} // namespace arm_compute::reference
