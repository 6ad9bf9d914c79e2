// A wholly new operator: a fixture, and one implementation of it.
#include "validation/framework/fixture.h"

using namespace arm_compute;
using namespace arm_compute::test;

static Problem cube_problem(const Params& params) {
    const TensorShape shape(params.count("Size"));
    const auto reference = [](const Arrays& inputs) {
        return [&x = inputs.at("x")](const Index& i) {
            const double cube = std::pow(x.at(i), 3);
            // Two multiplications: one rounding to allow for here, and the last in rounded_to().
            return reference::rounded_to(DataType::F32,
                                         {cube, std::isfinite(cube) ? reference::unit_roundoff * std::abs(cube) : 0});
        };
    };
    return {.inputs = {{"x", shape, DataType::F32}}, .outputs = {{{"y", shape, DataType::F32}, reference}}};
}

static Kernel cube(const Params& params, const Tensors& t) {
    return {[size = params.count("Size"), x = &t.at<float>("x"), y = &t.at<float>("y")] {
        for (size_t i = 0; i < size; ++i) y[i] = x[i] * x[i] * x[i];
    }};
}

static const bool registered = add_fixture({"Cube",
                                            {count("Size", 100, 5000)},
                                            cube_problem,
                                            {small(range("Size", 10, 40)), typical(values("Size", {"100000"}))}}) &&
                               add_implementation({"Mine", "Cube", cube});
