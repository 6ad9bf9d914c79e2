// The judge of the detectors' lists, on lists that are wrong on purpose.
#include "validation/fixtures/detectors.h"

#include <gmock/gmock.h>

namespace arm_compute::test {
namespace {

std::string verdict(const std::vector<Pick>& picks, bool is_cut, std::optional<double> min_distance) {
    try {
        check_picks("list", picks, is_cut, {{0, 0, {1, 0.1}, true}, {3, 0, {2, 0.1}, true}, {9, 9, {3, 0.1}, false}},
                    min_distance);
        return "right";
    } catch (const Failure& failure) {
        return failure.what();
    }
}

TEST(CheckPicks, AcceptsWhatRoundingAllows) {
    EXPECT_EQ(verdict({{0, 0, 1.05F}, {3, 0, 2}}, false, {}), "right");
    EXPECT_EQ(verdict({{9, 9, 3}, {3, 0, 2}}, false, 4), "right");
    EXPECT_EQ(verdict({{3, 0, 2}}, true, 3), "right");
}

TEST(CheckPicks, NamesEachFault) {
    using testing::HasSubstr;
    EXPECT_THAT(verdict({{1, 0, 1}}, false, {}), HasSubstr("does not qualify"));
    EXPECT_THAT(verdict({{0, 0, 1.2F}}, false, {}), HasSubstr("must score"));
    EXPECT_THAT(verdict({{0, 0, 1}, {3, 0, 2}}, false, 1), HasSubstr("out of order"));
    EXPECT_THAT(verdict({{3, 0, 2}, {0, 0, 1}}, false, 4), HasSubstr("too close"));
    EXPECT_THAT(verdict({{3, 0, 2}}, false, 3), HasSubstr("(0, 0) is missing"));
    EXPECT_THAT(verdict({{0, 0, 1}}, true, 4), HasSubstr("(3, 0) is missing"));
    EXPECT_THAT(verdict({{0, 0, 1}, {3, 0, 2}, {9, 9, 3}}, true, {}), HasSubstr("has room"));
}

} // namespace
} // namespace arm_compute::test
