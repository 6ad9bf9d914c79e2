#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "benchmark/peers/peer.h"

#include <clblast.h>

#include <sstream>

namespace arm_compute::test {
namespace {

using clblast::Layout, clblast::Transpose;

void check(clblast::StatusCode code, const std::string& what) {
    if (code != clblast::StatusCode::kSuccess)
        throw Failure(what + " failed with CLBlast's status " + std::to_string(static_cast<int>(code)));
}

/// CLBLAST_XGEMM holds the "best_parameters" that clblast_tuner_xgemm prints: "GEMMK=0 KREG=1 KWG=16 ...".
void use_tuned_parameters(cl_device_id device) {
    const char* const text = std::getenv("CLBLAST_XGEMM");
    if (!text) return;
    std::unordered_map<std::string, size_t> parameters;
    std::istringstream words(text);
    for (std::string name; std::getline(words >> std::ws, name, '=');)
        if (!(words >> parameters[name])) throw Failure("CLBLAST_XGEMM has no number for " + name);
    check(clblast::OverrideParameters(device, "Xgemm", clblast::Precision::kSingle, parameters), "CLBLAST_XGEMM");
    // Under this size it would run another kernel than the tuned one.
    check(clblast::OverrideParameters(device, "GemmRoutine", clblast::Precision::kSingle,
                                      {{"XGEMM_MIN_INDIRECT_SIZE", 512}}),
          "OverrideParameters");
}

Kernel gemm(const Params& p, const Tensors& t) {
    needs_plain_product(p, t);
    const size_t m = p.count("M"), n = p.count("N"), k = p.count("K");
    const auto alpha = static_cast<float>(p.real("Alpha"));
    const auto buffer = [&](const char* name) { return dynamic_cast<const ICLTensor&>(*t[name]).cl_buffer()(); };
    cl_mem a = buffer("a"), b = buffer("b"), d = buffer("d");
    cl::CommandQueue& ours = CLScheduler::get().queue();
    cl_command_queue queue = ours();
    use_tuned_parameters(ours.getInfo<CL_QUEUE_DEVICE>()());

    // Given no scratch space, it would allocate some in every call.
    size_t bytes = 0;
    check(clblast::GemmTempBufferSize<float>(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, m, n, k, 0, k, 0, n, 0,
                                             n, &queue, bytes),
          "GemmTempBufferSize");
    const cl::Buffer scratch(CLScheduler::get().context(), CL_MEM_READ_WRITE, std::max<size_t>(bytes, 1));
    // Its Gemv multiplies what the result held by beta, even by 0.
    const auto clear = [&ours, d, size = m * n * sizeof(float)] {
        ours.enqueueFillBuffer(cl::Buffer(d, true), 0.0F, 0, size);
    };
    const auto run = [=]() mutable {
        const auto by_vector = [&](Transpose transpose, size_t rows, size_t columns, cl_mem matrix, cl_mem vector) {
            return clblast::Gemv(Layout::kRowMajor, transpose, rows, columns, alpha, matrix, 0, columns, vector, 0, 1,
                                 0.0F, d, 0, 1, &queue);
        };
        check(m == 1   ? by_vector(Transpose::kYes, k, n, b, a)
              : n == 1 ? by_vector(Transpose::kNo, m, k, a, b)
                       : clblast::Gemm(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, m, n, k, alpha, a, 0, k, b, 0,
                                       n, 0.0F, d, 0, n, &queue, nullptr, scratch()),
              "The product");
    };
    return {.run = run, .before_run = clear};
}

const bool registered = add_implementation(
    {.name = "CLBlast", .fixture = "GEMM", .configure = gemm, .backend = Backend::CL, .is_peer = true});

} // namespace
} // namespace arm_compute::test
