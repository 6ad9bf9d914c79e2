#include "benchmark/peers/opencv.h"

#include <opencv2/imgproc.hpp>

namespace arm_compute::test {
namespace {

Kernel extract(const Params& p, const Tensors& t) {
    const std::vector<std::string> parts = split(p.text("Channel"), '-');
    const size_t index = parts[0].substr(0, parts[0].starts_with("RGB") ? 4 : 2).find(parts[1]);
    needs(parts[0].starts_with("RGB") || (parts[0].ends_with("422") && parts[1] == "Y"),
          "a packed channel of full size");
    return {[=, input = matrix(t, "input0"), output = matrix(t, "output0")] {
        cv::extractChannel(input, output, static_cast<int>(index));
    }};
}

Kernel combine(const Params& p, const Tensors& t) {
    const bool nv12 = p.text("Format") == "NV12";
    needs(nv12 || p.text("Format").starts_with("RGB"), "RGB888, RGBA8888 or NV12");
    std::vector<cv::Mat> planes;
    for (const char* name : {"input0", "input1", "input2", "input3"})
        if (t[name]) planes.push_back(matrix(t, name));
    const cv::Mat first = matrix(t, "output0");
    if (!nv12) return {[=] { cv::merge(planes, first); }};
    return {[=, chroma = matrix(t, "output1")] {
        planes[0].copyTo(first);
        cv::merge(&planes[1], 2, chroma);
    }};
}

Kernel convert(const Params& p, const Tensors& t) {
    const std::map<std::string, cv::ColorConversionCodes> codes{
        {"RGB888-RGBA8888", cv::COLOR_RGB2RGBA},    {"RGBA8888-RGB888", cv::COLOR_RGBA2RGB},
        {"RGB888-U8", cv::COLOR_RGB2GRAY},          {"RGBA8888-U8", cv::COLOR_RGBA2GRAY},
        {"NV12-RGB888", cv::COLOR_YUV2RGB_NV12},    {"NV12-RGBA8888", cv::COLOR_YUV2RGBA_NV12},
        {"NV21-RGB888", cv::COLOR_YUV2RGB_NV21},    {"NV21-RGBA8888", cv::COLOR_YUV2RGBA_NV21},
        {"YUYV422-RGB888", cv::COLOR_YUV2RGB_YUYV}, {"YUYV422-RGBA8888", cv::COLOR_YUV2RGBA_YUYV},
        {"UYVY422-RGB888", cv::COLOR_YUV2RGB_UYVY}, {"UYVY422-RGBA8888", cv::COLOR_YUV2RGBA_UYVY}};
    needs(codes.contains(p.text("Conversion")), "a conversion to RGB or grey from one or two planes");
    const int code = codes.at(p.text("Conversion"));
    const cv::Mat input = matrix(t, "input0"), output = matrix(t, "output0");
    if (!t["input1"]) return {[=] { cv::cvtColor(input, output, code); }};
    return {[=, chroma = matrix(t, "input1")] { cv::cvtColorTwoPlane(input, chroma, output, code); }};
}

// The work is the same, but OpenCV's matrix is BT.601 at limited range. Green differs most: by up to 23 levels from Y,
// 26 from U and 44 from V, and 1 from rounding. So this checks little more than the order of the channels.
constexpr double other_matrix = 94;
const bool registered = add_opencv("ChannelExtract", extract) && add_opencv("ChannelCombine", combine) &&
                        add_opencv("ColorConvert", convert, other_matrix);

} // namespace
} // namespace arm_compute::test
