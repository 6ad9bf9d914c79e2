#include "arm_compute/runtime/GpuTuner.h"
#include "core/require.h"
#include "runtime/files.h"

#include <nlohmann/json.hpp>

#include <atomic>

namespace arm_compute {
namespace {

using Json = nlohmann::json;
using Table = GpuTuner::Table;

constexpr int format_version = 1;
constexpr size_t max_file_bytes = 64 << 20;

std::array<std::atomic<GpuTuner*>, 3> tuners{};

/// Where both have an entry, `from`'s wins.
void overlay(Table& onto, const Table& from) {
    for (const auto& [device, choices] : from)
        for (const auto& [key, choice] : choices) onto[device][key] = choice;
}

Table parse(const std::string& text) {
    const Json file = Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
        require(depth < 8, "it is nested too deeply");
        return true;
    });
    const Json& version = file.at("tuner_format_version");
    require(version == format_version, "its version is {}, but this library reads {}", version.dump(), format_version);
    Table table;
    for (const auto& [device, choices] : file.at("devices").get_ref<const Json::object_t&>())
        for (const auto& [key, choice] : choices.get_ref<const Json::object_t&>())
            table[device][key] = {choice.at("variant").get<std::string>(), choice.at("us").get<double>(),
                                  choice.at("default_us").get<double>()};
    return table;
}

Table read_table(const std::string& path) {
    const std::string text = read_file(path, max_file_bytes);
    try {
        return parse(text);
    } catch (const std::exception& error) {
        fail("{} is not a tuner file that this library wrote: {}", path, error.what());
    }
}

std::string to_text(const Table& table) {
    const auto rounded = [](double us) { return std::abs(us) < 1e12 ? std::round(us * 100) / 100 : 0; };
    Json devices = Json::object();
    for (const auto& [device, choices] : table)
        for (const auto& [key, choice] : choices)
            devices[device][key] = {{"variant", choice.variant},
                                    {"us", rounded(choice.microseconds)},
                                    {"default_us", rounded(choice.default_microseconds)}};
    const Json about{{"devices", "By device and driver, then by kernel and sizes. Delete an entry to tune it again."},
                     {"variant", "The work-group or tile size that was chosen."},
                     {"us", "Microseconds that one run of it took."},
                     {"default_us", "The same for the untuned choice."}};
    const Json file{{"tuner_format_version", format_version}, {"about", about}, {"devices", devices}};
    return file.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace

void set_tuner(Backend backend, GpuTuner* tuner) {
    tuners.at(static_cast<size_t>(backend)) = tuner;
}

GpuTuner* attached_tuner(Backend backend) {
    return tuners.at(static_cast<size_t>(backend));
}

GpuTuner::~GpuTuner() {
    for (auto& attached : tuners) {
        GpuTuner* self = this;
        attached.compare_exchange_strong(self, nullptr);
    }
}

void GpuTuner::load_from_file(const std::string& path) {
    const Table read = read_table(path);
    const std::scoped_lock lock(mutex_);
    overlay(loaded_, read);
}

void GpuTuner::save_to_file(const std::string& path) const {
    require(!path.empty(), "save_to_file: path is empty");
    std::error_code error;
    const DirectoryLock others(std::filesystem::weakly_canonical(std::filesystem::absolute(path), error).parent_path());
    const std::scoped_lock lock(mutex_);
    Table merged = loaded_;
    // A file that holds something else is refused here, not overwritten.
    if (std::filesystem::file_size(path, error) > 0 && !error) overlay(merged, read_table(path));
    overlay(merged, measured_);
    replace_file(path, to_text(merged));
}

Table GpuTuner::table() const {
    const std::scoped_lock lock(mutex_);
    Table merged = loaded_;
    overlay(merged, measured_);
    return merged;
}

size_t GpuTuner::measurements() const {
    const std::scoped_lock lock(mutex_);
    size_t count = 0;
    for (const auto& [device, choices] : measured_) count += choices.size();
    return count;
}

std::optional<GpuTuner::Choice> GpuTuner::find(const std::string& device, const std::string& key) const {
    const std::scoped_lock lock(mutex_);
    for (const Table* table : {&measured_, &loaded_})
        if (table->contains(device) && table->at(device).contains(key)) return table->at(device).at(key);
    return {};
}

void GpuTuner::record(const std::string& device, const std::string& key, const Choice& choice) {
    const std::scoped_lock lock(mutex_);
    measured_[device][key] = choice;
}

} // namespace arm_compute
