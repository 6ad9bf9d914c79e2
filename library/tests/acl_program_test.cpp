// Programs as they are written for ACL 20.08: its headers, names and order of calls, and nothing of our own.
#include "arm_compute/core/Helpers.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/CPP/CPPFunctions.h"
#include "arm_compute/runtime/MemoryGroup.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/PoolManager.h"
#include "arm_compute/runtime/Tensor.h"
#ifdef ARM_COMPUTE_WITH_OPENCL
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#endif
#ifdef ARM_COMPUTE_WITH_GLES
#include "arm_compute/runtime/GLES_COMPUTE/GCFunctions.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCScheduler.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#endif

#include <gmock/gmock.h>

#include <cmath>

namespace {

using namespace arm_compute;
using testing::ElementsAre;
using testing::FloatNear;
using Activation = ActivationLayerInfo::ActivationFunction;

static_assert(std::is_same_v<NEConvolutionSquare<7>, NEConvolution7x7>);

/// Visits each element in order.
template <class TensorType, class Visit>
void for_each_float(TensorType& tensor, const Visit& visit) {
    if constexpr (requires { tensor.map(); }) tensor.map();
    Window window;
    window.use_tensor_dimensions(tensor.info()->tensor_shape());
    Iterator it(&tensor, window);
    execute_window_loop(window, [&](const Coordinates&) { visit(*reinterpret_cast<float*>(it.ptr())); }, it);
    if constexpr (requires { tensor.map(); }) tensor.unmap();
}

template <class TensorType>
void init(TensorType& tensor, const TensorShape& shape) {
    tensor.allocator()->init(TensorInfo(shape, 1, DataType::F32));
}

/// The values repeat.
template <class TensorType>
void allocate_with(TensorType& tensor, const std::vector<float>& values = {0}) {
    tensor.allocator()->allocate();
    size_t i = 0;
    for_each_float(tensor, [&](float& element) { element = values[i++ % values.size()]; });
}

template <class TensorType>
std::vector<float> values_of(TensorType& tensor) {
    std::vector<float> values;
    for_each_float(tensor, [&](float element) { values.push_back(element); });
    return values;
}

TEST(AclProgram, ClassifiesOnNeonWithManagedMemory) {
    const auto manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<BlobLifetimeManager>(),
                                                                 std::make_shared<PoolManager>());
    MemoryGroup group(manager);
    Tensor pixels, planes, kernel, features, pooled, joined, weights, logits, probabilities;
    init(pixels, TensorShape(2U, 4U, 4U));
    init(kernel, TensorShape(3U, 3U, 2U, 1U));
    init(weights, TensorShape(2U, 2U));

    CPPPermute permute;
    NEConvolutionLayer convolution;
    NEPoolingLayer pooling;
    NEConcatenateLayer concatenate;
    NEFullyConnectedLayer dense;
    NESoftmaxLayer softmax;
    group.manage(&planes);
    permute.configure(&pixels, &planes, PermutationVector(1U, 2U, 0U));
    group.manage(&features);
    convolution.configure(&planes, &kernel, nullptr, &features, PadStrideInfo(1, 1, 1, 1), WeightsInfo(),
                          Size2D(1U, 1U), ActivationLayerInfo(Activation::RELU));
    planes.allocator()->allocate();
    pooling.configure(&features, &pooled, PoolingLayerInfo(PoolingType::MAX, DataLayout::NCHW));
    features.allocator()->allocate();
    const std::vector<const ITensor*> branches{&pooled, &pooled};
    concatenate.configure(branches, &joined, 0);
    dense.configure(&joined, &weights, nullptr, &logits);
    softmax.configure(&logits, &probabilities);

    allocate_with(pixels, {1, 0.5});
    allocate_with(kernel, {1});
    allocate_with(weights, {1, 1, 1, 0.875});
    for (Tensor* tensor : {&pooled, &joined, &logits, &probabilities}) tensor->allocator()->allocate();
    Allocator allocator;
    manager->populate(allocator, 1);
    {
        const MemoryGroupResourceScope scope(group);
        for (IFunction* layer :
             std::vector<IFunction*>{&permute, &convolution, &pooling, &concatenate, &dense, &softmax})
            layer->run();
    }
    // The largest window sums to 9 * 1.5, so the logits differ by an eighth of that.
    const float second = 1 / (1 + std::exp(13.5F / 8));
    EXPECT_THAT(values_of(probabilities), ElementsAre(FloatNear(1 - second, 1e-5F), FloatNear(second, 1e-5F)));
}

#ifdef ARM_COMPUTE_WITH_OPENCL
TEST(OpenClAclProgram, StepsAnLstmOnJoinedInputs) {
    CLScheduler::get().default_init();
    CLTensor left, right, x, w, r, bias, h, c, scratch, new_h, new_c, output;
    for (CLTensor* tensor : {&left, &right, &r, &bias, &h, &c}) init(*tensor, TensorShape(1U));
    init(w, TensorShape(2U));

    CLConcatenateLayer concatenate;
    std::vector<const ICLTensor*> parts{&left, &right};
    concatenate.configure(parts, &x, 0);
    LSTMParams<ICLTensor> params;
    params.set_cifg_params(&w, &r, nullptr, &bias);
    CLLSTMLayer lstm;
    lstm.configure(&x, &w, &w, &w, &r, &r, &r, &bias, &bias, &bias, &h, &c, &scratch, &new_h, &new_c, &output, params,
                   ActivationLayerInfo(Activation::TANH, 1, 1));

    for (CLTensor* tensor : {&x, &r, &bias, &h, &c, &scratch, &new_h, &new_c, &output}) allocate_with(*tensor);
    allocate_with(left, {3});
    allocate_with(right, {2});
    allocate_with(w, {1, -1});
    concatenate.run();
    lstm.run();
    CLScheduler::get().sync();
    const float gate = 1 / (1 + std::exp(-1.0F)); // Every sum is 3 - 2.
    EXPECT_THAT(values_of(output), ElementsAre(FloatNear(gate * std::tanh(gate * std::tanh(1.0F)), 1e-5F)));
}
#endif

#ifdef ARM_COMPUTE_WITH_GLES
TEST(GlesAclProgram, ConvolvesShiftsAndJoins) {
    GCScheduler::get().default_init();
    GCTensor image, kernel, features, joined;
    init(image, TensorShape(2U, 1U));
    init(kernel, TensorShape(1U, 1U));

    GCDirectConvolutionLayer convolution;
    GCTensorShift shift;
    GCConcatenateLayer concatenate;
    convolution.configure(&image, &kernel, nullptr, &features, PadStrideInfo());
    shift.configure(&features);
    concatenate.configure(std::vector<IGCTensor*>{&image, &features}, &joined, 2);

    allocate_with(image, {1, 2});
    allocate_with(kernel, {10});
    features.allocator()->allocate();
    joined.allocator()->allocate();
    convolution.run();
    shift.run();
    GCScheduler::get().memory_barrier();
    concatenate.run();
    EXPECT_THAT(values_of(joined), ElementsAre(1, 2, 10, 20));
}
#endif

} // namespace
