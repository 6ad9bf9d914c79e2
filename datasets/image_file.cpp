#include "datasets/image_file.h"

#include "datasets/params.h"

#include <fmt/core.h>
#include <stb/stb_image.h>

#include <fstream>
#include <memory>

namespace arm_compute::test {
namespace {

reference::Array empty_image(size_t width, size_t height) {
    if (width == 0 || height == 0 || width > max_image_pixels / height)
        throw UsageError(fmt::format("it is {}x{}, but must have 1 to {} pixels", width, height, max_image_pixels));
    return {{width, height}, DataType::U8};
}

size_t next_number(std::istream& file) {
    while ((file >> std::ws).peek() == '#') file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    size_t number = 0;
    if (!(file >> number)) throw UsageError("it is cut short, or has text in place of a number");
    return number;
}

reference::Array read_with_stb(const std::filesystem::path& path) {
    int width = 0, height = 0;
    if (!stbi_info(path.c_str(), &width, &height, nullptr))
        throw UsageError("it is not a whole PNG, JPEG, PPM or PGM file");
    reference::Array image = empty_image(static_cast<size_t>(width), static_cast<size_t>(height));
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(stbi_load(path.c_str(), &width, &height, nullptr, 1),
                                                           stbi_image_free);
    if (!pixels || TensorShape(width, height) != image.shape())
        throw UsageError(fmt::format("it is damaged ({})", stbi_failure_reason()));
    std::copy_n(pixels.get(), image.size(), image.bytes().begin());
    return image;
}

} // namespace

reference::Array read_netpbm(std::istream& file) {
    const int kind = file.get() == 'P' ? file.get() - '0' : 0;
    if (kind != 2 && kind != 3 && kind != 5 && kind != 6) throw UsageError("it starts with none of P2, P3, P5 and P6");
    const size_t width = next_number(file), height = next_number(file), white = next_number(file);
    if (white == 0 || white > UINT16_MAX)
        throw UsageError(fmt::format("its largest value is {}, but must be from 1 to 65535", white));
    reference::Array image = empty_image(width, height);
    file.ignore();
    const auto sample = [&] {
        size_t value = kind < 5 ? next_number(file) : static_cast<size_t>(file.get());
        if (kind >= 5 && white > UINT8_MAX) value = value << 8 | static_cast<size_t>(file.get());
        if (file.fail() || value > white)
            throw UsageError(file.fail() ? "it is cut short" : "a pixel is past its largest value");
        return static_cast<double>(value) * UINT8_MAX / static_cast<double>(white);
    };
    // The weights of BT.601, as for PNG and JPEG.
    const std::vector<double> weights = kind % 3 == 0 ? std::vector{0.299, 0.587, 0.114} : std::vector{1.0};
    for (size_t i = 0; i < image.size(); ++i) {
        double grey = 0.5;
        for (const double weight : weights) grey += weight * sample();
        image.set(i, grey);
    }
    return image;
}

reference::Array read_grey_image(const std::filesystem::path& path) {
    try {
        std::ifstream file(path, std::ios::binary);
        if (!file) throw UsageError(std::strerror(errno));
        return file.peek() == 'P' ? read_netpbm(file) : read_with_stb(path);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("cannot read '{}': {}", path.string(), error.what()));
    }
}

} // namespace arm_compute::test
