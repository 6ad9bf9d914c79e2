#include "validation/framework/tuning.h"

#include "validation/framework/options.h"

#include <filesystem>

namespace arm_compute::test {
namespace {

void load(GpuTuner& tuner, const TunerOptions& options) {
    std::error_code error;
    const bool has_entries = std::filesystem::file_size(options.file, error) > 0 && !error;
    if (!options.file.empty() && (has_entries || !options.enabled)) tuner.load_from_file(options.file);
}

} // namespace

void check_tuner_options(const TunerOptions& options) {
    if (options.variant && (options.enabled || !options.file.empty()))
        throw UsageError("--tuner-variant excludes --enable-tuner and --tuner-file");
    try {
        GpuTuner tuner;
        load(tuner, options);
        // Better now than after an hour of tuning.
        if (options.enabled && !options.file.empty()) tuner.save_to_file(options.file);
    } catch (const Error& error) {
        throw UsageError(std::string("--tuner-file: ") + error.what());
    }
}

void start_tuner(const TunerOptions& options) {
    if (attached_tuner(Backend::CL) || (!options.enabled && options.file.empty() && !options.variant)) return;
    static GpuTuner tuner(options.enabled);
    tuner.set_tuner_mode(options.mode);
    tuner.force_variant(options.variant);
    load(tuner, options);
    for (const Backend backend : {Backend::CL, Backend::GC}) set_tuner(backend, &tuner);
}

void save_tuner(const TunerOptions& options) {
    const GpuTuner* const tuner = attached_tuner(Backend::CL);
    if (!tuner || !options.enabled || options.file.empty()) return;
    static size_t saved = 0;
    if (tuner->measurements() == saved) return;
    tuner->save_to_file(options.file);
    saved = tuner->measurements();
}

} // namespace arm_compute::test
