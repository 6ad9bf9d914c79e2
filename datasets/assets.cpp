#include "datasets/assets.h"

#include <fmt/core.h>
#include <stb/stb_image.h>

namespace arm_compute::test {
namespace {

namespace fs = std::filesystem;

std::map<std::string, fs::path>& images() {
    static std::map<std::string, fs::path> by_name;
    return by_name;
}

std::string escaped(const std::string& file) {
    std::string name;
    for (const unsigned char c : file)
        name += std::isalnum(c) || c == '.' || c == '_' || c == '-' ? std::string(1, static_cast<char>(c))
                                                                    : fmt::format("%{:02X}", c);
    return name;
}

bool is_image(const fs::directory_entry& entry) {
    const std::string extension = entry.path().extension();
    return entry.is_regular_file() && !entry.path().filename().string().starts_with('.') &&
           std::ranges::any_of(std::array{".png", ".jpg", ".jpeg", ".ppm", ".pgm"},
                               [&](const char* known) { return strcasecmp(extension.c_str(), known) == 0; });
}

} // namespace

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
    const std::string path = images().at(name);
    int width = 0, height = 0;
    if (stbi_info(path.c_str(), &width, &height, nullptr) &&
        static_cast<size_t>(width) * static_cast<size_t>(height) > max_image_pixels)
        throw UsageError(
            fmt::format("'{}' is {}x{}, past the limit of {} pixels", path, width, height, max_image_pixels));
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(stbi_load(path.c_str(), &width, &height, nullptr, 1),
                                                           stbi_image_free);
    if (!pixels || width == 0 || height == 0)
        throw UsageError(fmt::format("cannot decode '{}' as PNG, JPEG, or binary PPM or PGM: {}", path,
                                     pixels ? "no pixels" : stbi_failure_reason()));
    auto image = std::make_shared<reference::Array>(TensorShape(width, height), DataType::U8);
    std::copy_n(pixels.get(), image->size(), image->bytes().begin());
    return image;
}

} // namespace arm_compute::test
