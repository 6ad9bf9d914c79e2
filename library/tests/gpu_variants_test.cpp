// Large tensors get kernels of their own, which the precommit datasets are too small to reach.
#include "arm_compute/operators/Colour.h"
#include "arm_compute/operators/Filters.h"
#include "arm_compute/operators/Pointwise.h"
#include "arm_compute/runtime/GpuTuner.h"
#include "library/tests/gpu_support.h"

#include <random>

namespace arm_compute::test {
namespace {

class AgainstCpu : public OnEachBackend {
protected:
    /// `run(input, output)` must give the same bytes as on the CPU.
    template <class Run>
    void expect_same_as_cpu(const TensorInfo& from, const TensorInfo& to, const Run& run) {
        std::vector<uint8_t> bytes(from.total_size());
        std::ranges::generate(bytes, [random = std::mt19937(1)]() mutable { return static_cast<uint8_t>(random()); });
        const auto on = [&](Backend backend) {
            const auto input = make_tensor(backend, from), output = make_tensor(backend, to);
            write(*input, bytes);
            write<uint8_t>(*output, {77});
            run(input.get(), output.get());
            return read<uint8_t>(*output);
        };
        EXPECT_TRUE(on(GetParam()) == on(Backend::NEON));
    }
};
ARM_COMPUTE_SUITE_ON_EACH_GPU(GpuVariants, AgainstCpu);

template <class Function, class... Settings>
auto running(Settings... settings) {
    return [=](ITensor* input, ITensor* output) {
        Function function;
        function.configure(input, output, settings...);
        function.run();
    };
}

TEST_P(GpuVariants, ALongRowOfOddLengthIsComputedToItsEnd) {
    const auto doubled = [](ITensor* input, ITensor* output) {
        op::ArithmeticAddition sum;
        sum.configure(input, input, output, ConvertPolicy::WRAP);
        sum.run();
    };
    for (const unsigned length : {65'537U, 65'538U, 65'539U})
        expect_same_as_cpu({length, 1, Format::U8}, {length, 1, Format::U8}, doubled);
}

TEST_P(GpuVariants, WideTilesBlurLikeNarrowOnes) {
    GpuTuner tuner;
    tuner.force_variant(1);
    set_tuner(GetParam(), &tuner);
    for (const BorderMode border : {BorderMode::REPLICATE, BorderMode::CONSTANT})
        for (const TensorInfo& image : {TensorInfo(16, 1, Format::U8), TensorInfo(48, 27, Format::U8)})
            expect_same_as_cpu(image, image, running<op::Gaussian5x5>(border, uint8_t{201}));
}

TEST_P(GpuVariants, ALargePictureIsInterleaved) {
    expect_same_as_cpu({204, 132, Format::RGBA8888}, {204, 132, Format::RGB888}, running<op::ColorConvert>());
    expect_same_as_cpu({404, 164, Format::RGB888}, {404, 164, Format::U8}, [](ITensor* input, ITensor* output) {
        op::ChannelExtract extract;
        extract.configure(input, Channel::B, output);
        extract.run();
    });
}

} // namespace
} // namespace arm_compute::test
