#pragma once

#include "arm_compute/core/Helpers.h"
#include "arm_compute/core/IGpuTensor.h"
#include "arm_compute/runtime/Devices.h"

#include <gmock/gmock.h>

#include <cstring>

namespace arm_compute::test {

/// A test that runs once on each back end that this build has.
class OnEachBackend : public testing::TestWithParam<Backend> {
protected:
    /// A dense tensor. Fewer values than elements repeat.
    template <class T>
    std::unique_ptr<ITensor> tensor(const TensorShape& shape, DataType type, const std::vector<T>& values,
                                    DataLayout layout = DataLayout::NCHW) const {
        auto result = make_tensor(GetParam(), TensorInfo(shape, 1, type, layout));
        write(*result, values);
        return result;
    }
    std::unique_ptr<ITensor> floats(const TensorShape& shape, const std::vector<float>& values = {0},
                                    DataLayout layout = DataLayout::NCHW) const {
        return tensor(shape, DataType::F32, values, layout);
    }

    template <class T>
    static void write(ITensor& tensor, const std::vector<T>& values) {
        size_t i = 0;
        for_each<T>(tensor, [&](T& element) { element = values[i++ % values.size()]; });
    }
    template <class T = float>
    static std::vector<T> read(ITensor& tensor) {
        std::vector<T> values;
        for_each<T>(tensor, [&](T& element) { values.push_back(element); });
        return values;
    }

private:
    template <class T, class Visit>
    static void for_each(ITensor& tensor, const Visit& visit) {
        const Mapped mapped(tensor);
        Window window;
        window.use_tensor_dimensions(tensor.info()->tensor_shape());
        Iterator it(&tensor, window);
        execute_window_loop(
            window,
            [&](const Coordinates&) {
                for (size_t c = 0; c < tensor.info()->num_channels(); ++c) visit(reinterpret_cast<T*>(it.ptr())[c]);
            },
            it);
    }
};

inline std::vector<Backend> built_backends() {
    std::vector<Backend> backends{Backend::NEON};
#ifdef ARM_COMPUTE_WITH_OPENCL
    backends.push_back(Backend::CL);
#endif
#ifdef ARM_COMPUTE_WITH_GLES
    backends.push_back(Backend::GC);
#endif
    return backends;
}

/// Matches a call that throws an Error with `text` in its message.
inline auto FailsWith(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

} // namespace arm_compute::test

/// Declares a suite for TEST_P, which then runs on each back end.
// NOLINTBEGIN(bugprone-macro-parentheses): a class name takes none.
#define ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Suite)                                                                       \
    class Suite : public ::arm_compute::test::OnEachBackend {};                                                        \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(::arm_compute::test::built_backends()),                        \
                             [](const auto& info) { return std::string(to_string(info.param)); })
// NOLINTEND(bugprone-macro-parentheses)
