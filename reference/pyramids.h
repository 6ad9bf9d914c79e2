#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

struct Pyramid {
    std::vector<TensorShape> shapes;
    bool halves; ///< Otherwise ORB.
    BorderMode border_mode;
    double constant;
};

Oracle gaussian_level(const Array& image, const Pyramid& pyramid, size_t level);
Oracle blurred_level(const Array& image, const Pyramid& pyramid, size_t level);
Oracle laplacian_level(const Array& image, const Pyramid& pyramid, size_t level);
Oracle laplacian_reconstruction(const std::vector<const Array*>& levels, const Array& low);

} // namespace arm_compute::reference
