#include "gpu/program_cache.h"
#include "library/tests/gpu_support.h"
#include "runtime/files.h"

#include <thread>

namespace arm_compute::test {
namespace {

namespace fs = std::filesystem;
using gpu::ProgramCache;
using testing::Optional;

std::vector<fs::path> files_in(const fs::path& folder) {
    return {fs::directory_iterator(folder), {}};
}

TEST(ProgramCache, ItIsPrivateAndKeyed) {
    const TemporaryDirectory folder;
    const ProgramCache cache(folder / "new/cache/");
    cache.store("key", "binary");
    EXPECT_THAT(cache.find("key"), Optional(std::string("binary")));
    EXPECT_EQ(cache.find("other key"), std::nullopt);
    EXPECT_EQ(fs::status(folder / "new/cache").permissions(), fs::perms::owner_all);

    fs::permissions(folder / "new/cache", fs::perms::all);
    EXPECT_EQ(cache.find("key"), std::nullopt);
    cache.store("other key", "binary");
    EXPECT_THAT(files_in(folder / "new/cache"), testing::SizeIs(1));
}

TEST(ProgramCache, NoDamagedEntryIsHandedOut) {
    const TemporaryDirectory folder;
    const ProgramCache cache(folder / "cache");
    cache.store("key", "binary");
    const fs::path entry = files_in(folder / "cache").at(0);
    const std::string intact = read_file(entry, 1000);
    for (size_t i = 0; i < intact.size(); ++i)
        for (const std::string& damaged : {intact.substr(0, i), std::string(intact).replace(i, 1, "?")}) {
            write_text(entry, damaged);
            EXPECT_EQ(cache.find("key"), std::nullopt) << damaged;
        }
    cache.store("key", "binary");
    EXPECT_THAT(cache.find("key"), Optional(std::string("binary")));
}

TEST(ProgramCache, ItDropsWhatWasUsedLongestAgoAndOnlyItsOwnFiles) {
    const TemporaryDirectory folder;
    const ProgramCache cache(folder / "cache", 2500);
    for (const char* key : {"used", "idle"}) cache.store(key, std::string(1000, 'x'));
    write_text(folder / "cache/notes.program", std::string(5000, 'x'));
    for (const fs::path& file : files_in(folder / "cache"))
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
    EXPECT_TRUE(cache.find("used"));
    cache.store("new", std::string(1000, 'x'));
    cache.store("too large", std::string(3000, 'x'));
    EXPECT_TRUE(cache.find("used") && cache.find("new") && fs::exists(folder / "cache/notes.program"));
    EXPECT_FALSE(cache.find("idle") || cache.find("too large"));
}

TEST(ProgramCache, ReadersSeeWholeEntriesWhileOthersWrite) {
    const TemporaryDirectory folder;
    std::vector<std::jthread> users;
    for (const size_t size : {10, 20'000, 100'000})
        users.emplace_back([&, size] {
            const ProgramCache cache(folder / "cache");
            for (int i = 0; i < 50; ++i) {
                cache.store("key", std::string(size, 'x'));
                EXPECT_THAT(cache.find("key").value_or("").size(), testing::AnyOf(10, 20'000, 100'000));
            }
        });
}

TEST(ProgramCache, TheEnvironmentMovesOrDisablesIt) {
    if (gpu_backends().empty()) GTEST_SKIP() << "this build may run under an emulator, which starts no programs";
    in_a_new_process([] {
        const TemporaryDirectory folder;
        const auto stores_in = [&](const char* place) {
            ProgramCache::from_environment(true).value().store("key", "binary");
            return fs::exists(folder / place);
        };
        unsetenv("ARM_COMPUTE_CACHE_DIR");
        unsetenv("XDG_CACHE_HOME");
        setenv("HOME", (folder / "home").c_str(), 1);
        EXPECT_TRUE(stores_in("home/.cache/arm_compute"));
        setenv("XDG_CACHE_HOME", (folder / "xdg").c_str(), 1);
        EXPECT_TRUE(stores_in("xdg/arm_compute"));
        EXPECT_FALSE(ProgramCache::from_environment(false));
        setenv("ARM_COMPUTE_CACHE_DIR", (folder / "own").c_str(), 1);
        EXPECT_TRUE(stores_in("own"));
        setenv("ARM_COMPUTE_CACHE_DIR", "off", 1);
        EXPECT_FALSE(ProgramCache::from_environment(true));
    });
}

} // namespace
} // namespace arm_compute::test
