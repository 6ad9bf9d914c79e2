#include "benchmark/peers/opencv.h"
#include "validation/fixtures/geometry.h"
#include "validation/fixtures/pyramid_adapter.h"

#include <opencv2/imgproc.hpp>

namespace arm_compute::test {
namespace {

/// How OpenCV is told to sample.
struct Sampling {
    explicit Sampling(const Params& p)
        : nearest(sampling_of(p).policy == InterpolationPolicy::NEAREST_NEIGHBOR),
          flags(nearest ? cv::INTER_NEAREST : cv::INTER_LINEAR),
          border(border_mode(p) == BorderMode::CONSTANT ? cv::BORDER_CONSTANT : cv::BORDER_REPLICATE),
          constant(sampling_of(p).constant) {
        needs(p.text("Policy") != "AREA", "a policy other than AREA, which it defines otherwise");
    }

    bool nearest;
    int flags, border;
    cv::Scalar constant;
};

Kernel scale(const Params& p, const Tensors& t) {
    const Sampling sampling(p);
    const bool interleaved = p.text("DataLayout") == "NHWC";
    const TensorShape shape = p.shape("Shape");
    needs(shape[3] == 1 && shape[2] <= (interleaved ? CV_CN_MAX : 1), "a single image");
    needs(!p.flag("AlignCorners") && sampling.nearest == (p.text("Sampling") == "TOP_LEFT"),
          "NEAREST_NEIGHBOR by TOP_LEFT, or BILINEAR by CENTER");
    needs(sampling.border == cv::BORDER_REPLICATE, "a replicated border");
    const auto image = [&](const char* name) {
        return interleaved ? matrix(t, name).reshape(extent(t, name, 0), extent(t, name, 2)) : matrix(t, name);
    };
    return {[=, input = image("input"), output = image("output")] {
        cv::resize(input, output, output.size(), 0, 0, sampling.flags);
    }};
}

/// OpenCV rounds to the nearest pixel where we take the floor, so its points are moved back by half a pixel.
cv::Mat inverse_map(const Params& p, bool nearest) {
    const reference::Homography columns = transform_of(p);
    cv::Mat map = cv::Mat(cv::Matx33d(cv::Matx33f(columns.data()).t()));
    // The fixtures' exact transforms are in sixteenths, whose ties a little less than a half settles.
    const bool exact = p.text("Transform") != "SHEAR" && columns[2] == 0;
    for (int row = 0; nearest && row < 2; ++row) map.row(row) -= map.row(2) * (exact ? 15.0 / 32 : 0.5);
    return map;
}

Kernel warp_affine(const Params& p, const Tensors& t) {
    const Sampling s(p);
    needs(!s.nearest || p.text("Transform") != "SHEAR", "nearest points that are exact in 1/1024 pixel");
    return {
        [=, map = inverse_map(p, s.nearest).rowRange(0, 2), input = matrix(t, "input"), output = matrix(t, "output")] {
            cv::warpAffine(input, output, map, output.size(), s.flags | cv::WARP_INVERSE_MAP, s.border, s.constant);
        }};
}

Kernel warp_perspective(const Params& p, const Tensors& t) {
    const Sampling s(p);
    return {[=, map = inverse_map(p, s.nearest), input = matrix(t, "input"), output = matrix(t, "output")] {
        cv::warpPerspective(input, output, map, output.size(), s.flags | cv::WARP_INVERSE_MAP, s.border, s.constant);
    }};
}

Kernel remap(const Params& p, const Tensors& t) {
    const Sampling s(p);
    const std::array given{matrix(t, "map_x"), matrix(t, "map_y")};
    const std::array maps = s.nearest ? std::array{given[0].clone(), given[1].clone()} : given;
    const auto truncate = [=] { // OpenCV would round.
        for (size_t i = 0; s.nearest && i < maps.size(); ++i)
            std::transform(given[i].begin<float>(), given[i].end<float>(), cv::Mat(maps[i]).ptr<float>(),
                           [](float x) { return std::trunc(x); });
    };
    return {.run =
                [=, input = matrix(t, "input"), output = matrix(t, "output")] {
                    cv::remap(input, output, maps[0], maps[1], s.flags, s.border, s.constant);
                },
            .before_run = truncate};
}

/// pyrDown samples from the first row and column, and we up to the last: the same thing on an image turned by 180
/// degrees.
Kernel gaussian_pyramid(const Params& p, const Tensors& t) {
    needs(border_mode(p) != BorderMode::CONSTANT, "a replicated border");
    needs(p.count("Levels") <= 4, "at most 4 levels, as its rounding adds up");
    const cv::Mat input = matrix(t, "input"), turned = input.clone();
    std::vector<cv::Mat> levels(p.count("Levels"));
    for (size_t i = 0; i < levels.size(); ++i) levels[i] = matrix(t, level_name("level", i));
    const auto run = [=] {
        turned.copyTo(levels[0]);
        for (size_t i = 1; i < levels.size(); ++i)
            cv::pyrDown(levels[i - 1], levels[i], levels[i].size(), cv::BORDER_REPLICATE);
    };
    return {.run = run,
            .before_run = [=] { cv::flip(input, turned, -1); },
            .after_run =
                [=] {
                    for (const cv::Mat& level : levels) cv::flip(level, level, -1);
                }};
}

// OpenCV rounds where we truncate: by 1, and for U8 1 more in its fixed point, or 1 for each level.
// Its warps also move each coordinate by up to 1/64 + 1/1024 of a pixel, which is 8.5 levels on noise.
constexpr double warp_error = 10;
const bool registered = add_opencv("Scale", scale, 2) && add_opencv("WarpAffine", warp_affine, warp_error) &&
                        add_opencv("WarpPerspective", warp_perspective, warp_error) &&
                        add_opencv("Remap", remap, warp_error) &&
                        add_opencv("GaussianPyramidHalf", gaussian_pyramid, 3);

} // namespace
} // namespace arm_compute::test
