// arm_compute_validation. Each selected case is a GoogleTest test, so that its flags, filters and reports apply;
// the test's body waits for the worker that runs the case.
#include "validation/framework/checks/validate_case.h"
#include "validation/framework/runner/session.h"

#include <gtest/gtest.h>

namespace arm_compute::test {
namespace {

class CaseTest : public testing::Test {
public:
    CaseTest(Session& session, size_t index) : session_(session), index_(index) {}

    void TestBody() override {
        const CaseResult* const result = session_.await(index_);
        if (!result) GTEST_SKIP() << "the run was stopped";
        if (result->outcome == Outcome::Skipped) GTEST_SKIP() << result->infos.at(0);
        for (const std::string& error : result->errors) ADD_FAILURE() << error << "\nReplay: " << result->replay;
    }

private:
    Session& session_;
    size_t index_;
};

/// Queues the cases in the order that GoogleTest will ask for them, so that the workers can run ahead.
class Scheduling : public testing::EmptyTestEventListener {
public:
    explicit Scheduling(Session& session) : session_(session) {}

    void OnTestIterationStart(const testing::UnitTest& all, int /*iteration*/) override {
        for (int s = 0; s < all.total_test_suite_count(); ++s)
            for (int t = 0; t < all.GetTestSuite(s)->total_test_count(); ++t)
                if (const testing::TestInfo* test = all.GetTestSuite(s)->GetTestInfo(t); test->should_run())
                    session_.schedule(indices.at(test));
    }

    std::map<const testing::TestInfo*, size_t> indices;

private:
    Session& session_;
};

bool drive_with_googletest(Session& session) {
    with_engine_flags(session.options(), [](int& argc, char** argv) { testing::InitGoogleTest(&argc, argv); });
    GTEST_FLAG_SET(catch_exceptions, false);
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    auto* const scheduling = new Scheduling(session);
    listeners.Append(scheduling);

    for (size_t index = 0; index < session.cases().size(); ++index) {
        // ':' and '-' separate the patterns of --gtest_filter.
        std::string name = session.cases()[index].name;
        std::ranges::replace(name, ':', ',');
        std::ranges::replace(name, '-', '~');
        const size_t slash = name.rfind('/');
        const auto* const test =
            testing::RegisterTest(name.substr(0, slash).c_str(), name.substr(slash + 1).c_str(), nullptr, nullptr,
                                  __FILE__, __LINE__, [&session, index] { return new CaseTest(session, index); });
        scheduling->indices[test] = index;
    }
    std::ignore = RUN_ALL_TESTS(); // The session has the same results, and decides the exit status.
    return !GTEST_FLAG_GET(list_tests);
}

} // namespace
} // namespace arm_compute::test

int main(int argc, char** argv) {
    using namespace arm_compute::test;
    return run_main({RunnerKind::Validation, validate_case, drive_with_googletest}, argc, argv);
}
