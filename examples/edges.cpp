#include "arm_compute/operators/Features.h"
#include "arm_compute/operators/Filters.h"
#include "picture.h"

using namespace example;

int main(int argc, char** argv) {
    CLI::App app("Blurs a photograph, and draws its Canny edges.");
    int upper = 120, lower = 40;
    app.add_option("--upper", upper, "The gradient that starts an edge")->capture_default_str();
    app.add_option("--lower", lower, "The gradient that continues one")->capture_default_str();
    return run(app, argc, argv, [&](const Options& options) {
        const auto image = read_grey(options.input, options.backend);
        const auto blurred = make_tensor(options.backend, *image->info()),
                   edges = make_tensor(options.backend, *image->info());

        // The op:: classes run wherever their tensors are.
        op::Gaussian5x5 blur;
        op::CannyEdge canny;
        blur.configure(image.get(), blurred.get(), BorderMode::REPLICATE);
        canny.configure(blurred.get(), edges.get(), upper, lower, 3, 2, BorderMode::REPLICATE);
        blur.run();
        canny.run();
        Picture(*edges).write(options.output);
    });
}
