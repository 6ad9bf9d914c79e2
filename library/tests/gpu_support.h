#pragma once

#include "arm_compute/operators/Pointwise.h"
#include "library/tests/support.h"

#include <gtest/gtest-spi.h>

#include <filesystem>
#include <fstream>

namespace arm_compute::test {

/// An empty directory that goes when the test ends.
class TemporaryDirectory {
public:
    TemporaryDirectory() {
        std::string pattern = testing::TempDir() + "arm_compute-XXXXXX";
        path_ = mkdtemp(pattern.data());
    }
    ~TemporaryDirectory() { std::filesystem::remove_all(path_); }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

inline void write_text(const std::filesystem::path& path, const std::string& text) {
    std::ofstream(path, std::ios::binary) << text;
}

/// A process has one device for each API, so a test that opens its own runs in a new one.
template <class Body>
void in_a_new_process(const Body& body) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run = [&] {
        // Such a process reports to no listener, so its failures are collected here and printed.
        testing::TestPartResultArray failures;
        const testing::ScopedFakeTestPartResultReporter collector(&failures);
        body();
        for (int i = 0; i < failures.size(); ++i) std::cerr << failures.GetTestPartResult(i);
        std::_Exit(failures.size());
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

class DriverTest : public OnEachBackend {
protected:
    static void take_absolute(ITensor& tensor) {
        op::ActivationLayer layer;
        layer.configure(&tensor, nullptr, ActivationLayerInfo::ActivationFunction::ABS);
        layer.run();
    }
    void expect_to_work() const {
        const auto values = floats({4}, {-2});
        take_absolute(*values);
        EXPECT_THAT(read(*values), testing::Each(2));
    }
};

inline std::vector<Backend> gpu_backends() {
    std::vector<Backend> backends = built_backends();
    std::erase(backends, Backend::NEON);
    return backends;
}

} // namespace arm_compute::test

// NOLINTBEGIN(bugprone-macro-parentheses): a class name takes none.
#define ARM_COMPUTE_SUITE_ON_EACH_GPU(Suite, Base)                                                                     \
    class Suite : public Base {};                                                                                      \
    GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Suite);                                                              \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(::arm_compute::test::gpu_backends()),                          \
                             [](const auto& info) { return std::string(to_string(info.param)); })
// NOLINTEND(bugprone-macro-parentheses)
