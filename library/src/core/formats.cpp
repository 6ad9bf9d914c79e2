#include "core/formats.h"

#include "arm_compute/core/IMultiImage.h"
#include "core/require.h"

namespace arm_compute {

std::vector<ChannelLayout> channels_of(Format format) {
    using enum Channel;
    constexpr ChannelLayout luma_plane{Y, 0, 0, 1};
    switch (format) {
    case Format::U8: return {luma_plane};
    case Format::RGB888: return {{R, 0, 0, 3}, {G, 0, 1, 3}, {B, 0, 2, 3}};
    case Format::RGBA8888: return {{R, 0, 0, 4}, {G, 0, 1, 4}, {B, 0, 2, 4}, {A, 0, 3, 4}};
    case Format::YUYV422: return {{Y, 0, 0, 2}, {U, 0, 1, 4, 1}, {V, 0, 3, 4, 1}};
    case Format::UYVY422: return {{Y, 0, 1, 2}, {U, 0, 0, 4, 1}, {V, 0, 2, 4, 1}};
    case Format::NV12: return {luma_plane, {U, 1, 0, 2, 1, 1}, {V, 1, 1, 2, 1, 1}};
    case Format::NV21: return {luma_plane, {U, 1, 1, 2, 1, 1}, {V, 1, 0, 2, 1, 1}};
    case Format::IYUV: return {luma_plane, {U, 1, 0, 1, 1, 1}, {V, 2, 0, 1, 1, 1}};
    case Format::YUV444: return {luma_plane, {U, 1, 0, 1}, {V, 2, 0, 1}};
    default: return {};
    }
}

std::vector<TensorInfo> planes_of(const char* name, Format format, const TensorShape& shape) {
    const std::vector<ChannelLayout> channels = channels_of(format);
    const bool planar = !channels.empty() && channels.back().plane > 0;
    std::vector planes{TensorInfo(shape, planar ? Format::U8 : format)};
    for (const ChannelLayout& channel : channels) {
        require(((shape[0] & channel.x_shift) | (shape[1] & channel.y_shift)) == 0,
                "{} is {}x{}, but {} needs an even {}", name, shape[0], shape[1], name_of(format),
                channel.y_shift > 0 ? "width and height" : "width");
        if (channel.plane == planes.size())
            planes.emplace_back(TensorShape(shape[0] >> channel.x_shift, shape[1] >> channel.y_shift),
                                channel.step == 2 ? Format::UV88 : Format::U8);
    }
    return planes;
}

std::string_view name_of(Format format) {
    constexpr std::array names{"UNKNOWN", "U8",       "S16",     "U16",     "S32",  "U32",  "F16",  "F32",   "UV88",
                               "RGB888",  "RGBA8888", "YUYV422", "UYVY422", "NV12", "NV21", "IYUV", "YUV444"};
    return names.at(static_cast<size_t>(format));
}

void MultiImageInfo::init(unsigned width, unsigned height, Format format) {
    require(width > 0 && height > 0 && format != Format::UNKNOWN,
            "MultiImage: it needs a width, a height and a format");
    planes_ = planes_of("MultiImage: the size", format, TensorShape(width, height));
    width_ = width;
    height_ = height;
    format_ = format;
}

} // namespace arm_compute
