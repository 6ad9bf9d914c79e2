#include "datasets/assets.h"
#include "validation/framework/checks/comparison.h"
#include "validation/framework/logs/json.h"

#include <gmock/gmock.h>

namespace arm_compute::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> rows_of(const Dataset& dataset) {
    std::vector<std::string> texts;
    for (size_t row = 0; row < dataset.size(); ++row) {
        Params params;
        dataset.fill(row, params);
        texts.push_back(params.to_string());
    }
    return texts;
}

/// Inserts, removes and overwrites a few characters.
std::string mutated(std::string text, std::string_view alphabet, Random& random) {
    for (size_t edits = random.between(1, 3); edits > 0; --edits)
        text.replace(random.between(0, text.size()), random.between(0, 2), random.between(0, 2), random.pick(alphabet));
    return text;
}

TEST(Datasets, Combine) {
    const Dataset a = range("A", 1, 5, 2), b = values("B", {"x", "y"});
    EXPECT_THAT(rows_of(b * a), ElementsAre("B=x:A=1", "B=x:A=3", "B=x:A=5", "B=y:A=1", "B=y:A=3", "B=y:A=5"));
    EXPECT_THAT(rows_of(zip(a, b)), ElementsAre("A=1:B=x", "A=3:B=y", "A=5:B=x"));
    EXPECT_THAT(rows_of(b + rows({"C=1:D=2"})), ElementsAre("B=x", "B=y", "C=1:D=2"));
    EXPECT_EQ((range("A", 1, 1'000'000) * range("B", 1, 1'000'000)).size(), 1'000'000'000'000);
}

TEST(Datasets, DrawnValuesAreValid) {
    const Parameter shape = counts("S", "1", {1, 3}, 2, 9);
    Random random(5);
    std::vector<std::string> drawn(200);
    for (std::string& value : drawn) value = shape.draw(random);
    EXPECT_THAT(drawn, testing::Each(testing::MatchesRegex("[2-9](x[2-9]){0,2}")));
    EXPECT_THAT(drawn, testing::IsSupersetOf({"2", "9"}));
}

TEST(Datasets, DataIsTheSameOnEveryPlatform) {
    // The C++ standard fixes the 10000th value of this engine, and FNV's authors this hash.
    Random random(5489);
    for (int i = 1; i < 10000; ++i) random.unit();
    EXPECT_EQ(random.unit(), static_cast<double>(9981545732273789042U >> 11) * 0x1p-53);
    EXPECT_EQ(stable_hash("a"), 0xAF63DC4C8601EC8C);
}

TEST(Reference, EveryHalfSurvivesARoundTripAndTiesGoToEven) {
    Array bits(1, DataType::F16), again(1, DataType::F16);
    for (uint16_t pattern = 0; pattern <= 0x7C00; ++pattern) {
        std::memcpy(bits.bytes().data(), &pattern, 2);
        again.set(0, bits[0]);
        ASSERT_EQ(again, bits) << pattern;
        const double spacing = reference::format_of(DataType::F16).spacing(bits[0]);
        again.set(0, bits[0] + spacing / 2);
        ASSERT_EQ(again[0], pattern == 0x7BFF ? INFINITY : bits[0] + (pattern % 2) * spacing) << pattern;
    }
}

TEST(Reference, SumsOfSmallIntegersHaveNoTolerance) {
    reference::Sum exact, inexact;
    for (int i = 0; i < 1000; ++i) exact.add(i % 7 - 3), inexact.add(0.1);
    exact.scale(0.5);
    EXPECT_EQ(exact.expected().bound, 0);
    EXPECT_THAT(inexact.expected().bound, testing::AllOf(testing::Gt(1e-5), testing::Lt(1e-3)));
    exact.scale(0.3);
    EXPECT_GT(exact.expected().bound, 0);
}

TEST(Comparison, NonFiniteValuesMatchOnlyThemselves) {
    const auto accepts = [](double got, Expected want) {
        Array array(1, DataType::F32);
        array.set(0, got);
        try {
            return compare("x", array, array, {{}, {want}}, {}) <= 1;
        } catch (const Failure&) {
            return false;
        }
    };
    EXPECT_TRUE(accepts(NAN, {NAN}) && accepts(INFINITY, {INFINITY}) && accepts(-INFINITY, {-1e39}) &&
                accepts(-1.5, {-1, 0.5}));
    EXPECT_FALSE(accepts(NAN, {1, 1e30}) || accepts(1, {NAN}) || accepts(-INFINITY, {INFINITY}) ||
                 accepts(INFINITY, {1, 1e30}) || accepts(-2, {-1, 0.5}));
}

TEST(Cases, EveryListedNameParsesBack) {
    for (const RunnerKind runner : {RunnerKind::Validation, RunnerKind::Benchmark}) {
        const Selection selection = select_cases({.runner = runner, .mode = Mode::All, .filter = "NEON/"});
        ASSERT_GT(selection.cases.size(), 50);
        for (const SelectedCase& selected : selection.cases)
            ASSERT_EQ(Case::parse(selected.name).name(), selected.name);
    }
}

TEST(Cases, FuzzedNamesAreParsedOrRefused) {
    const Selection selection = select_cases({.filter = "NEON/"});
    Random random(1);
    int accepted = 0;
    for (int i = 0; i < 3000; ++i) {
        const std::string name =
            mutated(random.pick(selection.cases).name, std::string_view("0019x:=@/-.e\0\xFF", 14), random);
        try {
            const Case c = Case::parse(name);
            ASSERT_EQ(Case::parse(c.name()).params().to_string(), c.params().to_string()) << name;
            ASSERT_FALSE(c.problem().outputs.empty()) << name;
            ++accepted;
        } catch (const UsageError& error) {
            ASSERT_STRNE(error.what(), "");
        } catch (const MissingAsset& error) {
            ASSERT_THAT(error.what(), testing::HasSubstr("no image"));
        }
    }
    EXPECT_THAT(accepted, testing::AllOf(testing::Gt(30), testing::Lt(2900)));
}

TEST(Cases, FuzzedIdListsAreParsedOrRefused) {
    Random random(1);
    int refused = 0;
    for (int i = 0; i < 3000; ++i) {
        const std::string list = "77," + mutated("3,10,...,20,30-40,50...60", "019,.-x ", random);
        try {
            // "77,..." has 77 as well; "77,...,5" is refused.
            ASSERT_TRUE(IdFilter(list).contains(77)) << list;
        } catch (const UsageError&) {
            ++refused;
        }
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(300), testing::Lt(2900)));
}

TEST(Logs, ZeroOverZeroIsNullAndComesBack) {
    CaseResult result;
    result.readings.add("PMU Counter/IPC", NAN, "");
    result.readings.add("PMU Counter/IPC", 0.1, "");
    const std::string text = serialise(result);
    EXPECT_THAT(text, testing::HasSubstr("[null,0.1]"));
    EXPECT_THAT(deserialise(text).readings.measurements["PMU Counter/IPC"].raw, ElementsAre(testing::IsNan(), 0.1));
}

TEST(Logs, CommandsAreQuotedForTheShell) {
    EXPECT_EQ(shell_command({"run", "--a=1:b", "it's $HOME", ""}), R"(run --a=1:b 'it'\''s $HOME' '')");
}

} // namespace
} // namespace arm_compute::test
