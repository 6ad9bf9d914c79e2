#include "arm_compute/operators/Features.h"
#include "arm_compute/operators/Geometry.h"
#include "arm_compute/runtime/CL/CLPyramid.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCPyramid.h"
#include "picture.h"

using namespace example;

namespace {

/// Stands in for a second frame: the image turned by 3 degrees about its centre.
std::unique_ptr<ITensor> turned(const ITensor& image) {
    const float sine = 0.05234F, cosine = 0.99863F;
    const float x = static_cast<float>(image.info()->dimension(0)) / 2,
                y = static_cast<float>(image.info()->dimension(1)) / 2;
    auto result = make_tensor(image.backend(), *image.info());
    op::WarpAffine warp;
    warp.configure(&image, result.get(),
                   {cosine, sine, -sine, cosine, x - cosine * x + sine * y, y - sine * x - cosine * y},
                   InterpolationPolicy::BILINEAR, BorderMode::REPLICATE);
    warp.run();
    return result;
}

template <class PyramidType>
void track(const ITensor& first, const ITensor& second, const IKeyPointArray& from, IKeyPointArray& to) {
    std::array<PyramidType, 2> pyramids;
    for (size_t i = 0; i < 2; ++i) {
        const ITensor& frame = i == 0 ? first : second;
        pyramids[i].init(PyramidInfo(4, SCALE_PYRAMID_HALF, frame.info()->tensor_shape(), Format::U8));
        pyramids[i].allocate();
        op::GaussianPyramidHalf reduce;
        reduce.configure(&frame, &pyramids[i], BorderMode::REPLICATE, 0);
        reduce.run();
    }
    op::OpticalFlow flow;
    flow.configure(&pyramids[0], &pyramids[1], &from, nullptr, &to, Termination::TERM_CRITERIA_BOTH, 1e-4F, 20, 11,
                   false, BorderMode::REPLICATE);
    flow.run();
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app("Follows a photograph's corners into the next frame: green to where they went, or red if lost.");
    std::string next;
    app.add_option("--next", next, "The next frame; by default, the photograph turned a little");
    return run(app, argc, argv, [&](const Options& options) {
        const auto first = read_grey(options.input, options.backend);
        const auto second = next.empty() ? turned(*first) : read_grey(next, options.backend);
        const auto corners = make_points(options.backend, 300), tracked = make_points(options.backend, 300);

        op::HarrisCorners harris;
        harris.configure(first.get(), 1e-6F, 15, 0.04F, 3, 5, corners.get(), BorderMode::UNDEFINED);
        harris.run();
        const auto follow = options.backend == Backend::CL   ? track<CLPyramid>
                            : options.backend == Backend::GC ? track<GCPyramid>
                                                             : track<Pyramid>;
        follow(*first, *second, *corners, *tracked);

        Picture picture(*second);
        const std::vector<KeyPoint> from = read_points(*corners), to = read_points(*tracked);
        for (size_t i = 0; i < from.size(); ++i) {
            if (to[i].tracking_status != 0) picture.line(from[i], to[i], {255, 255, 0});
            to[i].tracking_status != 0 ? picture.cross(to[i], {0, 255, 0}) : picture.cross(from[i], {255, 0, 0});
        }
        picture.write(options.output);
        std::cout << "tracked " << std::ranges::count(to, 1, &KeyPoint::tracking_status) << " of " << from.size()
                  << " corners\n";
    });
}
