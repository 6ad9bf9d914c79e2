#pragma once

#include "arm_compute/graph/Types.h"

#include <climits>
#include <iosfwd>

namespace arm_compute::utils {

/// The settings of a graph example, which docs/models.md lists under their flags.
struct CommonGraphParams {
    int threads = 1;
    graph::Target target = graph::Target::NEON;
    DataType data_type = DataType::F32;
    DataLayout data_layout = DataLayout::NHWC;
    bool enable_tuner = false, fast_math = false;
    CLTunerMode tuner_mode = CLTunerMode::NORMAL;
    std::string tuner_file, data_path, image, labels;
    std::string validation_file, validation_path;
    unsigned validation_range_start = 0, validation_range_end = UINT_MAX;
};

/// One "Key : value" line for each setting, as ACL's examples print them.
std::ostream& operator<<(std::ostream& stream, const CommonGraphParams& params);

} // namespace arm_compute::utils
