#pragma once

#include <cstdint>
#include <random>
#include <string_view>

namespace arm_compute::test {

/// FNV-1a. Unlike std::hash, it is the same on every platform.
constexpr uint64_t stable_hash(std::string_view text, uint64_t hash = 0xCBF29CE484222325) {
    for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
    return hash;
}

/// The standard fixes this engine's output, but not its distributions', so those are ours.
class Random {
public:
    explicit Random(uint64_t seed) : engine_(seed) {}

    /// In [0, 1).
    double unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
    /// In [low, high].
    size_t between(size_t low, size_t high) { return low + engine_() % (high - low + 1); }
    template <class Items>
    const auto& pick(const Items& items) {
        return items[between(0, items.size() - 1)];
    }

private:
    std::mt19937_64 engine_;
};

} // namespace arm_compute::test
