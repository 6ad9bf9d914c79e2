#include "arm_compute/operators/Features.h"
#include "picture.h"

using namespace example;

int main(int argc, char** argv) {
    CLI::App app("Marks a photograph's FAST corners in green, and its Harris corners in red.");
    float fast_threshold = 40, harris_threshold = 1e-4F;
    app.add_option("--fast-threshold", fast_threshold)->capture_default_str();
    app.add_option("--harris-threshold", harris_threshold)->capture_default_str();
    return run(app, argc, argv, [&](const Options& options) {
        const auto image = read_grey(options.input, options.backend);
        const auto fast_corners = make_points(options.backend, 20000),
                   harris_corners = make_points(options.backend, 20000);

        op::FastCorners fast;
        op::HarrisCorners harris;
        fast.configure(image.get(), fast_threshold, true, fast_corners.get(), BorderMode::UNDEFINED);
        harris.configure(image.get(), harris_threshold, 8, 0.04F, 3, 3, harris_corners.get(), BorderMode::UNDEFINED);
        fast.run();
        harris.run();

        Picture picture(*image);
        for (const KeyPoint& corner : read_points(*fast_corners)) picture.cross(corner, {0, 255, 0});
        for (const KeyPoint& corner : read_points(*harris_corners)) picture.cross(corner, {255, 0, 0});
        picture.write(options.output);
        std::cout << fast_corners->num_values() << " FAST and " << harris_corners->num_values() << " Harris corners"
                  << (fast_corners->overflow() || harris_corners->overflow() ? ", and more that did not fit\n" : "\n");
    });
}
