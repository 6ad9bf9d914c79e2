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

struct Matrix {
    explicit Matrix(const ITensor* tensor)
        : buffer(dynamic_cast<const ICLTensor&>(*tensor).cl_buffer()),
          first(tensor->info()->offset_first_element_in_bytes() / sizeof(float)), columns(tensor->info()->dimension(0)),
          rows(tensor->info()->dimension(1)) {}

    cl::Buffer buffer;
    size_t first, columns, rows;
};

Kernel gemm(const Params& p, const Tensors& t) {
    needs_plain_product(p, t);
    const Matrix a(t["a"]), b(t["b"]), d(t["d"]);
    const size_t m = d.rows, n = d.columns, k = a.columns;
    const auto alpha = static_cast<float>(p.real("Alpha"));
    cl::CommandQueue& ours = CLScheduler::get().queue();
    cl_command_queue queue = ours();
    use_tuned_parameters(ours.getInfo<CL_QUEUE_DEVICE>()());

    // Given no scratch space, it would allocate some in every call.
    size_t bytes = 0;
    check(clblast::GemmTempBufferSize<float>(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, m, n, k, a.first, k,
                                             b.first, n, d.first, n, &queue, bytes),
          "GemmTempBufferSize");
    const cl::Buffer scratch(CLScheduler::get().context(), CL_MEM_READ_WRITE, std::max<size_t>(bytes, 1));
    // Its Gemv multiplies what the result held by beta, even by 0.
    const auto clear = [=, &ours] {
        ours.enqueueFillBuffer(d.buffer, 0.0F, d.first * sizeof(float), m * n * sizeof(float));
    };
    const auto run = [=]() mutable {
        const auto by_vector = [&](Transpose transpose, const Matrix& matrix, const Matrix& vector) {
            return clblast::Gemv(Layout::kRowMajor, transpose, matrix.rows, matrix.columns, alpha, matrix.buffer(),
                                 matrix.first, matrix.columns, vector.buffer(), vector.first, 1, 0.0F, d.buffer(),
                                 d.first, 1, &queue);
        };
        check(m == 1   ? by_vector(Transpose::kYes, b, a)
              : n == 1 ? by_vector(Transpose::kNo, a, b)
                       : clblast::Gemm(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, m, n, k, alpha, a.buffer(),
                                       a.first, k, b.buffer(), b.first, n, 0.0F, d.buffer(), d.first, n, &queue,
                                       nullptr, scratch()),
              "The product");
    };
    return {.run = run, .before_run = clear};
}

const bool registered = add_implementation(
    {.name = "CLBlast", .fixture = "GEMM", .configure = gemm, .backend = Backend::CL, .is_peer = true});

} // namespace
} // namespace arm_compute::test
