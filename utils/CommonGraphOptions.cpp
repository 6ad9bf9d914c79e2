#include "utils/CommonGraphOptions.h"

#include <ostream>

namespace arm_compute::utils {

std::ostream& operator<<(std::ostream& stream, const CommonGraphParams& p) {
    const auto yes_or_no = [](bool value) { return value ? "true" : "false"; };
    stream << "Threads : " << p.threads << "\nTarget : " << to_string(graph::backend_of(p.target))
           << "\nData type : " << to_string(p.data_type) << "\nData layout : " << to_string(p.data_layout)
           << "\nTuner enabled? : " << yes_or_no(p.enable_tuner)
           << "\nTuner mode : " << std::array{"Exhaustive", "Normal", "Rapid"}.at(static_cast<size_t>(p.tuner_mode))
           << "\nTuner file : " << p.tuner_file << "\nFast math enabled? : " << yes_or_no(p.fast_math) << '\n';
    const auto if_set = [&](const char* key, const std::string& value) {
        if (!value.empty()) stream << key << " : " << value << '\n';
    };
    if_set("Data path", p.data_path);
    if_set("Image file", p.image);
    if_set("Labels file", p.labels);
    if (p.validation_file.empty()) return stream;
    stream << "Validation range : " << p.validation_range_start << '-' << p.validation_range_end << '\n';
    if_set("Validation file", p.validation_file);
    if_set("Validation path", p.validation_path);
    return stream;
}

} // namespace arm_compute::utils
