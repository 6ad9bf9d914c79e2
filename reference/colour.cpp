#include "reference/colour.h"

#include "reference/truncation.h"

#include <optional>

namespace arm_compute::reference {
namespace {

/// Enough for 16-bit lanes with 7 bits after the point: three products round by half a unit each, and each of their
/// factors by up to half a unit more.
constexpr double conversion_error = 3.0 / 128;

size_t count_of(char channel, std::string_view bytes) {
    return static_cast<size_t>(std::ranges::count(bytes, channel));
}

double converted(char channel, const std::function<double(char)>& stored) {
    if (channel == 'R') return stored('Y') + 1.5748 * (stored('V') - 128);
    if (channel == 'G') return stored('Y') - 0.1873 * (stored('U') - 128) - 0.4681 * (stored('V') - 128);
    if (channel == 'B') return stored('Y') + 1.8556 * (stored('U') - 128);
    const double luma = (2126 * stored('R') + 7152 * stored('G') + 722 * stored('B')) / 10000;
    if (channel == 'U') return (stored('B') - luma) / 1.8556 + 128;
    if (channel == 'V') return (stored('R') - luma) / 1.5748 + 128;
    return luma;
}

} // namespace

std::vector<PlaneLayout> layout_of(const std::string& format) {
    const PlaneLayout luma{"Y", 1, 1};
    const std::map<std::string, std::vector<PlaneLayout>> layouts{{"U8", {luma}},
                                                                  {"RGB888", {{"RGB", 1, 1}}},
                                                                  {"RGBA8888", {{"RGBA", 1, 1}}},
                                                                  {"YUYV422", {{"YUYV", 2, 1}}},
                                                                  {"UYVY422", {{"UYVY", 2, 1}}},
                                                                  {"NV12", {luma, {"UV", 2, 2}}},
                                                                  {"NV21", {luma, {"VU", 2, 2}}},
                                                                  {"IYUV", {luma, {"U", 2, 2}, {"V", 2, 2}}},
                                                                  {"YUV444", {luma, {"U", 1, 1}, {"V", 1, 1}}}};
    return layouts.at(format);
}

PlaneLayout layout_of(const std::string& format, char channel) {
    for (const PlaneLayout& plane : layout_of(format))
        if (const size_t count = count_of(channel, plane.bytes)) return {{channel}, plane.width / count, plane.height};
    throw std::invalid_argument(format + " has no channel " + channel);
}

Picture picture_of(const std::vector<PlaneLayout>& layouts, const std::vector<const Array*>& planes) {
    return [=](char channel, size_t x, size_t y) {
        const auto stored = [&](char wanted) -> std::optional<double> {
            for (size_t i = 0; i < layouts.size(); ++i) {
                const auto& [bytes, width, height] = layouts[i];
                const size_t byte = x % width == 0 ? bytes.find(wanted) : bytes.rfind(wanted);
                if (byte != std::string::npos) return planes[i]->at({x / width * bytes.size() + byte, y / height});
            }
            return std::nullopt;
        };
        if (const auto value = stored(channel)) return Expected{*value};
        if (channel == 'A') return Expected{255};
        return Expected{converted(channel, [&](char other) { return stored(other).value(); }), conversion_error};
    };
}

Oracle plane_of(const Picture& picture, const PlaneLayout& layout) {
    return [=](const Index& index) {
        const size_t group = index[0] / layout.bytes.size(), byte = index[0] % layout.bytes.size();
        const char channel = layout.bytes[byte];
        const size_t width = layout.width / count_of(channel, layout.bytes);
        const size_t left = group * layout.width + count_of(channel, layout.bytes.substr(0, byte));
        double sum = 0, error = 0;
        for (size_t dy = 0; dy < layout.height; ++dy)
            for (size_t dx = 0; dx < width; ++dx) {
                const Expected pixel = picture(channel, left + dx, index[1] * layout.height + dy);
                sum += pixel.value;
                error = pixel.bound;
            }
        return truncated(std::clamp(sum / static_cast<double>(width * layout.height), 0.0, 255.0), error);
    };
}

} // namespace arm_compute::reference
