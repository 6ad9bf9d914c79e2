#include "benchmark/peers/onednn.h"

namespace arm_compute::test::onednn {
namespace {

constexpr auto f32 = memory::data_type::f32;

Kernel gemm(const Params& p, const Tensors& t) {
    const Sgemm g(p, t);
    needs(g.alpha == 1, "an alpha of 1");
    const memory::dims a{g.m, g.k}, b{g.k, g.n}, d{g.m, g.n};
    // Matmul with weights it may pack, as ours does after prepare().
    Primitive primitive(
        t, dnnl::matmul::primitive_desc(engine(), {a, f32, Tag::ab}, {b, f32, Tag::any}, {d, f32, Tag::ab}));
    primitive.bind(DNNL_ARG_SRC, "a", a, Tag::ab);
    primitive.bind(DNNL_ARG_WEIGHTS, "b", b, Tag::ab);
    primitive.bind(DNNL_ARG_DST, "d", d, Tag::ab);
    return std::move(primitive).kernel();
}

const bool registered = add("GEMM", gemm);

} // namespace
} // namespace arm_compute::test::onednn
