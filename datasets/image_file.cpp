#include "datasets/image_file.h"

#include "datasets/input_file.h"

#include <fmt/core.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>

#include <memory>

namespace arm_compute::test {
namespace {

reference::Array empty_image(size_t width, size_t height, size_t channels) {
    if (width == 0 || height == 0 || width > max_image_pixels / height)
        throw UsageError(fmt::format("it is {}x{}, but must have 1 to {} pixels", width, height, max_image_pixels));
    return {{width * channels, height}, DataType::U8};
}

size_t next_number(std::istream& file) {
    while ((file >> std::ws).peek() == '#') file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    size_t number = 0;
    if (!(file >> number)) throw UsageError("it is cut short, or has text in place of a number");
    return number;
}

reference::Array read_with_stb(const std::filesystem::path& path, size_t channels) {
    int width = 0, height = 0;
    if (!stbi_info(path.c_str(), &width, &height, nullptr))
        throw UsageError("it is not a whole PNG, JPEG, PPM or PGM file");
    reference::Array image = empty_image(static_cast<size_t>(width), static_cast<size_t>(height), channels);
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(
        stbi_load(path.c_str(), &width, &height, nullptr, static_cast<int>(channels)), stbi_image_free);
    if (!pixels || TensorShape(width * channels, height) != image.shape())
        throw UsageError(fmt::format("it is damaged ({})", stbi_failure_reason()));
    std::copy_n(pixels.get(), image.size(), image.bytes().begin());
    return image;
}

} // namespace

reference::Array read_netpbm(std::istream& file, size_t channels) {
    const int kind = file.get() == 'P' ? file.get() - '0' : 0;
    if (kind != 2 && kind != 3 && kind != 5 && kind != 6) throw UsageError("it starts with none of P2, P3, P5 and P6");
    const size_t width = next_number(file), height = next_number(file), white = next_number(file);
    if (white == 0 || white > UINT16_MAX)
        throw UsageError(fmt::format("its largest value is {}, but must be from 1 to 65535", white));
    reference::Array image = empty_image(width, height, channels);
    file.ignore();
    const auto sample = [&] {
        size_t value = kind < 5 ? next_number(file) : static_cast<size_t>(file.get());
        if (kind >= 5 && white > UINT8_MAX) value = value << 8 | static_cast<size_t>(file.get());
        if (file.fail() || value > white)
            throw UsageError(file.fail() ? "it is cut short" : "a pixel is past its largest value");
        return static_cast<double>(value) * UINT8_MAX / static_cast<double>(white);
    };
    const bool in_colour = kind % 3 == 0;
    // The weights of BT.601, as for PNG and JPEG.
    const std::vector<double> weights =
        in_colour && channels == 1 ? std::vector{0.299, 0.587, 0.114} : std::vector{1.0};
    for (size_t i = 0; i < image.size();) {
        double value = 0.5;
        for (const double weight : weights) value += weight * sample();
        for (size_t copies = in_colour ? 1 : channels; copies > 0; --copies) image.set(i++, value);
    }
    return image;
}

reference::Array read_image(const std::filesystem::path& path, size_t channels) {
    return read_file(path, [&](std::istream& file) {
        return file.peek() == 'P' ? read_netpbm(file, channels) : read_with_stb(path, channels);
    });
}

reference::Array fit_image(const reference::Array& image, size_t channels, Size2D size) {
    const size_t row = image.shape()[0], width = row / channels, height = image.shape()[1];
    if (Size2D(width, height) == size) return image;
    const size_t kept_width = std::clamp<size_t>(height * size.width / size.height, 1, width),
                 kept_height = std::clamp<size_t>(width * size.height / size.width, 1, height);
    const uint8_t* const corner =
        &image.bytes()[(height - kept_height) / 2 * row + (width - kept_width) / 2 * channels];
    reference::Array fitted = empty_image(size.width, size.height, channels);
    const auto n = [](size_t value) { return static_cast<int>(value); };
    if (!stbir_resize_uint8(corner, n(kept_width), n(kept_height), n(row), fitted.bytes().data(), n(size.width),
                            n(size.height), 0, n(channels)))
        throw std::bad_alloc();
    return fitted;
}

} // namespace arm_compute::test
