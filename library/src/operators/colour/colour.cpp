#include "arm_compute/operators/Colour.h"

#include "core/sizes.h"
#include "operators/checks.h"
#include "operators/colour/plans.h"

#include <fmt/format.h>

namespace arm_compute::op {
namespace {

using namespace colour;
using enum Format;
using Formats = std::vector<Format>;

const Formats colour_formats{RGB888, RGBA8888, YUYV422, UYVY422, NV12, NV21, IYUV, YUV444};
constexpr std::array plane_names{"plane0", "plane1", "plane2", "plane3"};

/// An image as the checks see it, whether it came as a tensor or as a MultiImage.
struct Described {
    Described(const char* name, const TensorInfo* info) : name(name), planes{info} {
        if (!info) fail("{} is null", name);
        const bool is_grey = info->data_type() == DataType::U8 && info->num_channels() == 1;
        format = is_grey ? U8 : info->format();
        shape = info->tensor_shape();
    }
    Described(const char* name, const ITensor* tensor) : Described(name, tensor->info()) { tensors = {tensor}; }
    Described(const char* name, const IMultiImage* image)
        : name(name), format(image->info()->format()), shape(image->info()->width(), image->info()->height()) {
        for (unsigned i = 0; i < image->info()->planes().size(); ++i)
            planes.push_back(tensors.emplace_back(image->plane(i))->info());
    }

    /// An image that has no shape yet is to get `needed`.
    void check(const Formats& formats, const TensorShape& needed) const {
        std::vector<std::string_view> names(formats.size());
        std::ranges::transform(formats, names.begin(), name_of);
        require(std::ranges::count(formats, format) > 0, "{} has the format {}, but must have {}", name,
                name_of(format), fmt::join(names, " or "));
        require(needed.total_size() > 0 && needed.num_dimensions() <= 2, "{} is {}, but must be an image", name,
                to_string(needed));
        const std::vector<TensorInfo> wanted = planes_of(name, format, needed);
        for (size_t i = 0; i < planes.size() && shape.num_dimensions() > 0; ++i) {
            const std::string plane = planes.size() == 1 ? name : fmt::format("plane {} of {}", i, name);
            check_shape(plane.c_str(), *planes[i], wanted[i].tensor_shape());
            require(planes[i]->data_type() == DataType::U8 && planes[i]->num_channels() == wanted[i].num_channels(),
                    "{} must be {}", plane, name_of(wanted[i].format()));
        }
    }
    Picture picture() const { return {channels_of(format), tensors}; }

    const char* name;
    Format format;
    TensorShape shape;
    std::vector<const TensorInfo*> planes;
    std::vector<const ITensor*> tensors;
};

/// Each plane of `to`, whose pixels are `shape`, is valid where all planes of `from` are.
void complete(const Picture& from, const Picture& to, const TensorShape& shape) {
    for (const ITensor* result : to.planes) {
        TensorInfo& info = *result->info();
        if (info.num_dimensions() == 0) info.set_tensor_shape(shape);
        ValidRegion valid{{}, info.tensor_shape()};
        for (size_t d = 0; d < 2; ++d) {
            size_t start = 0, end = info.dimension(d);
            for (const ITensor* plane : from.planes) {
                const ValidRegion part = plane->info()->valid_region();
                const size_t size = plane->info()->dimension(d);
                start = std::max(start, divide_up(static_cast<size_t>(part.start(d)) * info.dimension(d), size));
                end = std::min(end, static_cast<size_t>(part.end(d)) * info.dimension(d) / size);
            }
            valid.anchor.set(d, static_cast<int>(start));
            valid.shape.set(d, end - std::min(start, end));
        }
        info.set_valid_region(valid);
    }
}

template <class Job>
PlanPtr plan_on(Backend backend, const char* name, const Job& job) {
    return backend == Backend::NEON ? plan_on_cpu(name, job) : plan_on_gpu(name, job);
}

/// The channel as a plane of its own.
ChannelLayout alone(ChannelLayout channel, size_t plane) {
    return {channel.channel, plane, 0, 1, channel.x_shift, channel.y_shift};
}

TensorShape shape_of(const ChannelLayout& channel, const TensorShape& image) {
    return {image[0] >> channel.x_shift, image[1] >> channel.y_shift};
}

std::pair<ChannelLayout, TensorInfo> checked_extract(const Described& input, Channel channel,
                                                     const TensorInfo* output) {
    input.check(colour_formats, input.shape);
    const std::vector<ChannelLayout> channels = channels_of(input.format);
    const auto found = std::ranges::find(channels, channel, &ChannelLayout::channel);
    require(found != channels.end(), "channel must be one that {} has: {}", name_of(input.format),
            input.format == RGB888     ? "R, G or B"
            : input.format == RGBA8888 ? "R, G, B or A"
                                       : "Y, U or V");
    return {alone(*found, 0), checked_output("output", output, {shape_of(*found, input.shape), U8})};
}

template <class Input>
auto extract_planner(const Input* input, Channel channel, ITensor* output) {
    return [=](Backend backend) {
        const Described source("input", input);
        const auto [layout, result] = checked_extract(source, channel, output->info());
        complete_output(*output, result);
        const Picture to{{layout}, {output}};
        complete(source.picture(), to, result.tensor_shape());
        return plan_on(backend, "ChannelExtract", shuffles_between(source.picture(), to));
    };
}

std::vector<ChannelLayout> checked_combine(const std::array<const TensorInfo*, 4>& planes, const Described& output) {
    const TensorShape& shape = checked_input("plane0", planes[0], {DataType::U8}, 2).tensor_shape();
    output.check(colour_formats, shape);
    std::vector<ChannelLayout> channels = channels_of(output.format);
    require(channels.size() == 4 || !planes[3], "plane3 must be null, as {} has no alpha", name_of(output.format));
    for (size_t i = 0; i < channels.size(); ++i) {
        check_shape(plane_names[i], checked_input(plane_names[i], planes[i], {DataType::U8}, 2),
                    shape_of(channels[i], shape));
        channels[i] = alone(channels[i], i);
    }
    return channels;
}

template <class Result>
auto combine_planner(const std::array<const ITensor*, 4>& planes, const Result* output) {
    return [=](Backend backend) {
        const Described result("output", output);
        Picture from{
            checked_combine({info_of(planes[0]), info_of(planes[1]), info_of(planes[2]), info_of(planes[3])}, result)};
        std::copy_n(planes.begin(), from.channels.size(), back_inserter(from.planes));
        complete(from, result.picture(), planes[0]->info()->tensor_shape());
        return plan_on(backend, "ChannelCombine", shuffles_between(from, result.picture()));
    };
}

bool is_rgb(Format format) {
    return format == RGB888 || format == RGBA8888;
}

void check_conversion(const Described& input, const Described& output) {
    input.check({RGB888, RGBA8888, YUYV422, UYVY422, NV12, NV21, IYUV}, input.shape);
    Formats targets{RGB888, RGBA8888, NV12, IYUV};
    if (input.format != YUYV422 && input.format != UYVY422) targets.push_back(YUV444);
    if (is_rgb(input.format)) targets.push_back(U8);
    std::erase(targets, input.format);
    output.check(targets, input.shape);
}

template <class Input, class Result>
auto convert_planner(const Input* input, const Result* output) {
    return [=](Backend backend) {
        const Described source("input", input), result("output", output);
        check_conversion(source, result);
        const Picture from = source.picture(), to = result.picture();
        complete(from, to, source.shape);
        const char* const name = "ColorConvert";
        if (is_rgb(source.format) == is_rgb(result.format)) return plan_on(backend, name, shuffles_between(from, to));
        return is_rgb(result.format) ? plan_on(backend, name, ToRgb{from, to.planes[0]})
                                     : plan_on(backend, name, FromRgb{from.planes[0], to});
    };
}

/// `arguments` for Operator::bind, with every plane of `image` added.
template <class Argument>
std::vector<Argument> with_planes(std::vector<Argument> arguments, const char* name, const IMultiImage* image,
                                  unsigned roles = 0) {
    if (!image) arguments.push_back({name, nullptr});
    require(!image || image->info()->format() != UNKNOWN, "the MultiImage {} has no planes: call its init()", name);
    for (unsigned i = 0; image && i < image->info()->planes().size(); ++i)
        arguments.push_back({name, image->plane(i), roles});
    return arguments;
}

} // namespace

Status ChannelExtract::validate(const ITensorInfo* input, Channel channel, const ITensorInfo* output) {
    return status_of("ChannelExtract", [&] { checked_extract({"input", input}, channel, output); });
}

void ChannelExtract::configure(const ITensor* input, Channel channel, ITensor* output) {
    bind("ChannelExtract", {{"input", input}, {"output", output, Output}}, extract_planner(input, channel, output));
}

void ChannelExtract::configure(const IMultiImage* input, Channel channel, ITensor* output) {
    bind("ChannelExtract", with_planes<Argument>({{"output", output, Output}}, "input", input),
         extract_planner(input, channel, output));
}

Status ChannelCombine::validate(const ITensorInfo* plane0, const ITensorInfo* plane1, const ITensorInfo* plane2,
                                const ITensorInfo* plane3, const ITensorInfo* output) {
    return status_of("ChannelCombine", [&] { checked_combine({plane0, plane1, plane2, plane3}, {"output", output}); });
}

void ChannelCombine::configure(const ITensor* plane0, const ITensor* plane1, const ITensor* plane2,
                               const ITensor* plane3, ITensor* output) {
    bind("ChannelCombine",
         {{"plane0", plane0},
          {"plane1", plane1},
          {"plane2", plane2},
          {"plane3", plane3, Optional},
          {"output", output, Output}},
         combine_planner({plane0, plane1, plane2, plane3}, output));
}

void ChannelCombine::configure(const ITensor* plane0, const ITensor* plane1, const ITensor* plane2,
                               IMultiImage* output) {
    bind("ChannelCombine",
         with_planes<Argument>({{"plane0", plane0}, {"plane1", plane1}, {"plane2", plane2}}, "output", output, Output),
         combine_planner({plane0, plane1, plane2}, output));
}

Status ColorConvert::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("ColorConvert", [&] { check_conversion({"input", input}, {"output", output}); });
}

void ColorConvert::configure(const ITensor* input, ITensor* output) {
    bind("ColorConvert", {{"input", input}, {"output", output, Output}}, convert_planner(input, output));
}

void ColorConvert::configure(const IMultiImage* input, ITensor* output) {
    bind("ColorConvert", with_planes<Argument>({{"output", output, Output}}, "input", input),
         convert_planner(input, output));
}

void ColorConvert::configure(const ITensor* input, IMultiImage* output) {
    bind("ColorConvert", with_planes<Argument>({{"input", input}}, "output", output, Output),
         convert_planner(input, output));
}

void ColorConvert::configure(const IMultiImage* input, IMultiImage* output) {
    bind("ColorConvert", with_planes(with_planes<Argument>({}, "input", input), "output", output, Output),
         convert_planner(input, output));
}

} // namespace arm_compute::op
