#include "datasets/npy.h"
#include "datasets/params.h"
#include "datasets/random.h"

#include <gmock/gmock.h>

namespace arm_compute::test {
namespace {

using namespace std::string_literals;

std::string npy(char version, const std::string& header, const std::string& data) {
    std::string length(version == 1 ? 2 : 4, 0);
    length[0] = static_cast<char>(header.size());
    return "\x93NUMPY"s + version + '\0' + length + header + data;
}

reference::Array parse(const std::string& contents) {
    std::istringstream file(contents);
    return read_npy(file);
}

/// Each is [[1, 2, 3], [4, 5, 6]].
const std::array same_array{
    npy(1, "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }\n", "\1\2\3\4\5\6"),
    npy(2, "{'descr': '|i1', 'fortran_order': True, 'shape': (1, 2L, 3L)}", "\1\4\2\5\3\6"),
    npy(3, R"({"shape":(2,3,),"descr":">i2","fortran_order":True})", "\0\1\0\4\0\2\0\5\0\3\0\6"s),
    npy(1, "{'descr': '>f2', 'fortran_order': False, 'shape': (2, 3)}", "\x3C\0\x40\0\x42\0\x44\0\x45\0\x46\0"s),
    npy(1, "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3)}",
        "\0\0\0\0\0\0\xF0\x3F\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\x08\x40\0\0\0\0\0\0\x10\x40\0\0\0\0\0\0\x14\x40\0\0\0\0\0\0\x18\x40"s)};

TEST(Npy, EveryFormGivesTheSameArray) {
    for (const std::string& contents : same_array)
        for (const reference::Array& array : {parse(contents), parse(to_npy(parse(contents)))}) {
            ASSERT_EQ(array.shape(), TensorShape(3, 2)) << contents;
            for (size_t i = 0; i < 6; ++i) EXPECT_EQ(array[i], i + 1) << contents;
        }
}

TEST(Npy, DamageIsNamed) {
    const auto file = [](const std::string& type, const std::string& shape) {
        return npy(1, "{'descr':" + type + ",'fortran_order':False,'shape':" + shape + "}", "12345678");
    };
    for (const auto& [contents, cause] :
         std::map<std::string, std::string>{{"", "not a NumPy"},
                                            {"PK\3\4", ".npz"},
                                            {npy(4, "", ""), "version 4"},
                                            {file("'<f4'", "(3,)"), "cut short"},
                                            {file("'<f4'", "(4294967296,4294967296)"), "cut short"},
                                            {file("'<f4'", "(0,)"), "empty"},
                                            {file("'<f4'", "(1,1,1,1,1,1,1)"), "more than 6 axes"},
                                            {file("'<i8'", "()"), "32 bits"},
                                            {file("'|O'", "(1,)"), "neither integers nor floats"},
                                            {file("[('a','<f4')]", "(1,)"), "records"}})
        EXPECT_THAT([text = contents] { parse(text); }, testing::ThrowsMessage<UsageError>(testing::HasSubstr(cause)));
}

TEST(Npy, FuzzedFilesAreReadOrRefused) {
    Random random(1);
    int refused = 0;
    for (int i = 0; i < 5000; ++i) {
        std::string contents = random.pick(same_array);
        const size_t count = random.between(1, 2);
        contents.replace(random.between(0, contents.size()), random.unit() < 0.8 ? count : 0, count,
                         random.pick("\0\2 01489,()'fiu>\xFF"s));
        try {
            ASSERT_LE(parse(contents).size(), contents.size());
        } catch (const UsageError&) {
            ++refused;
        }
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(500), testing::Lt(4900)));
}

} // namespace
} // namespace arm_compute::test
