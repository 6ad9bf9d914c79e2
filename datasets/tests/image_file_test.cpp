#include "datasets/image_file.h"
#include "datasets/params.h"
#include "datasets/random.h"

#include <gmock/gmock.h>

namespace arm_compute::test {
namespace {

using namespace std::string_literals;

std::vector<uint8_t> pixels_of(const std::string& contents, size_t channels = 1) {
    std::istringstream file(contents);
    const reference::Array image = read_netpbm(file, channels);
    return {image.bytes().begin(), image.bytes().end()};
}

const std::array same_image{"P5 3 1 255\n\x00\x33\xFF"s, "P2\r\n# by a camera\r\n3 1\r\n15\r\n0 3\r\n15"s,
                            "P5\n3 1\n65535\n\x00\x00\x33\x33\xFF\xFF"s, "P3 3 1 5\n0 0 0  1 1 1  5 5 5\n"s,
                            "P6 3 1 255\n\x00\x00\x00\x33\x33\x33\xFF\xFF\xFF"s};

TEST(Netpbm, EveryFormGivesTheSamePixels) {
    for (const std::string& contents : same_image)
        EXPECT_THAT(pixels_of(contents), testing::ElementsAre(0, 51, 255)) << contents;
    EXPECT_THAT(pixels_of("P3 1 1 255 255 0 0"), testing::ElementsAre(76));
}

TEST(Netpbm, EveryFormGivesTheSameColours) {
    for (const std::string& contents : same_image)
        EXPECT_THAT(pixels_of(contents, 3), testing::ElementsAre(0, 0, 0, 51, 51, 51, 255, 255, 255)) << contents;
    EXPECT_THAT(pixels_of("P3 1 1 255 255 7 0", 3), testing::ElementsAre(255, 7, 0));
}

TEST(Netpbm, DamageIsNamed) {
    for (const auto& [contents, cause] : std::map<std::string, std::string>{{"P5 2 2 255\nabc", "cut short"},
                                                                            {"P2 1 1 9 10", "largest value"},
                                                                            {"P5 99999 99999 255\n", "268435456"},
                                                                            {"P4 1 1\n1", "P6"},
                                                                            {"P2 -1 1 9 1", "pixels"}})
        EXPECT_THAT([text = contents] { pixels_of(text); },
                    testing::ThrowsMessage<UsageError>(testing::HasSubstr(cause)));
}

TEST(Netpbm, FuzzedFilesAreReadOrRefused) {
    Random random(1);
    int refused = 0;
    for (int i = 0; i < 3000; ++i) {
        std::string contents = random.pick(same_image);
        contents.replace(random.between(0, contents.size()), random.between(0, 2), random.between(0, 2),
                         random.pick("0129 #\n-\xFF"s));
        try {
            ASSERT_FALSE(pixels_of(contents).empty());
        } catch (const UsageError&) {
            ++refused;
        }
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(300), testing::Lt(2900)));
}

} // namespace
} // namespace arm_compute::test
