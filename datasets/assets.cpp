#include "datasets/assets.h"

#include "datasets/image_file.h"

#include <fmt/core.h>

namespace arm_compute::test {
namespace {

namespace fs = std::filesystem;

std::map<std::string, fs::path>& images() {
    static std::map<std::string, fs::path> by_name;
    return by_name;
}

bool is_image(const fs::directory_entry& entry) {
    const std::string extension = entry.path().extension();
    return entry.is_regular_file() && !entry.path().filename().string().starts_with('.') &&
           std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".ppm", ".pgm"},
                               [&](const char* known) { return strcasecmp(extension.c_str(), known) == 0; });
}

} // namespace

std::string escaped(const std::string& file) {
    std::string name;
    for (const unsigned char c : file)
        name += std::isalnum(c) || c == '.' || c == '_' || c == '-' || c == '/' ? std::string(1, static_cast<char>(c))
                                                                                : fmt::format("%{:02X}", c);
    return name;
}

std::string unescaped(const std::string& name) {
    std::string file;
    for (size_t i = 0; i < name.size(); ++i) {
        const bool is_code = name[i] == '%' && i + 2 < name.size() &&
                             std::isxdigit(static_cast<unsigned char>(name[i + 1])) &&
                             std::isxdigit(static_cast<unsigned char>(name[i + 2]));
        file += is_code ? static_cast<char>(std::stoi(name.substr(i + 1, 2), nullptr, 16)) : name[i];
        if (is_code) i += 2;
    }
    return file;
}

void set_assets_directory(const fs::path& directory) {
    images().clear();
    if (directory.empty()) return;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory, error))
        if (is_image(entry)) images()[escaped(entry.path().filename())] = entry.path();
    if (error)
        throw UsageError(fmt::format("cannot read the assets directory '{}': {}", directory.string(), error.message()));
}

Dataset photographs(std::string key) {
    std::vector<std::string> names;
    for (const auto& [name, path] : images()) names.push_back(name);
    if (names.empty()) names.emplace_back("photograph");
    return values(std::move(key), std::move(names));
}

std::shared_ptr<const reference::Array> load_photograph(const std::string& name) {
    if (!images().contains(name)) throw MissingAsset(fmt::format("the assets directory has no image '{}'", name));
    // Each case asks several times.
    static std::map<fs::path, std::shared_ptr<const reference::Array>> latest;
    const fs::path& path = images().at(name);
    if (!latest.contains(path)) latest = {{path, std::make_shared<reference::Array>(read_grey_image(path))}};
    return latest[path];
}

} // namespace arm_compute::test
