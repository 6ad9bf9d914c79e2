// ONNX Runtime on the same file: all of its optimisations, outputs in place, and threads that spin between layers.
// They end with the case's session, so they take nothing from another implementation's samples.
#include "benchmark/peers/peer.h"
#include "datasets/assets.h"
#include "validation/fixtures/networks.h"

#include <onnxruntime_cxx_api.h>

namespace arm_compute::test {
namespace {

unsigned thread_count = 1;

class Session {
public:
    Session(const Params& p, const Tensors& t)
        : session_(environment(), unescaped(p.text("File")).c_str(), options(p)), binding_(session_) {
        const Ort::AllocatorWithDefaultOptions allocator;
        for (size_t i = 0; i < session_.GetInputCount(); ++i)
            binding_.BindInput(session_.GetInputNameAllocated(i, allocator).get(),
                               over(*t[port_name("input", i)], session_.GetInputTypeInfo(i)));
        for (size_t i = 0; i < session_.GetOutputCount(); ++i)
            binding_.BindOutput(session_.GetOutputNameAllocated(i, allocator).get(),
                                over(*t[port_name("output", i)], session_.GetOutputTypeInfo(i)));
    }

    void run() { session_.Run(run_options_, binding_); }

private:
    static Ort::Env& environment() {
        static Ort::Env environment(ORT_LOGGING_LEVEL_ERROR);
        return environment;
    }

    static Ort::SessionOptions options(const Params& p) {
        Ort::SessionOptions options;
        options.SetGraphOptimizationLevel(ORT_ENABLE_ALL).SetIntraOpNumThreads(static_cast<int>(thread_count));
        if (p.flag("FastMath")) options.AddConfigEntry("mlas.enable_gemm_fastmath_arm64_bfloat16", "1");
        return options;
    }

    static Ort::Value over(const ITensor& tensor, const Ort::TypeInfo& declared) {
        const auto info = declared.GetTensorTypeAndShapeInfo();
        std::vector<int64_t> dims(info.GetDimensionsCount());
        for (size_t d = 0; d < dims.size(); ++d)
            dims[dims.size() - 1 - d] = static_cast<int64_t>(tensor.info()->dimension(d));
        return Ort::Value::CreateTensor(Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault),
                                        tensor.buffer(), tensor.info()->total_size(), dims.data(), dims.size(),
                                        info.GetElementType());
    }

    Ort::Session session_;
    Ort::IoBinding binding_;
    Ort::RunOptions run_options_;
};

const bool registered =
    add_implementation({.name = "ONNXRuntime",
                        .fixture = "Model",
                        .configure =
                            [](const Params& p, const Tensors& t) {
                                needs(p.text("Convert") == "NONE", "the model as its file has it");
                                return Kernel{[session = std::make_shared<Session>(p, t)] { session->run(); }};
                            },
                        .set_threads = [](unsigned count) { thread_count = count; },
                        .is_peer = true});

} // namespace
} // namespace arm_compute::test
