#include "operators/geometry/gather_table.h"

#include "runtime/host_memory.h"

#include <algorithm>
#include <cstring>

namespace arm_compute::geometry {
namespace {

constexpr size_t block_bytes = 16, word_bytes = 4, block_words = block_bytes / word_bytes;
constexpr size_t none = SIZE_MAX;
constexpr uint8_t zero_byte = 0x80;

struct Pass {
    explicit Pass(size_t vector_bytes) : words(vector_bytes / word_bytes), bytes(vector_bytes, zero_byte) {}
    size_t offset = 0;
    std::vector<uint32_t> words;
    std::vector<uint8_t> bytes;
};

/// Serves the leftmost byte that is still `wanted`, and every other that fits the same pass.
Pass take_pass(std::span<size_t> wanted, size_t last_offset) {
    const size_t vector_bytes = wanted.size();
    Pass pass(vector_bytes);
    pass.offset = std::min(std::ranges::min(wanted), last_offset);
    for (size_t block = 0; block < vector_bytes; block += block_bytes) {
        uint32_t* const words = &pass.words[block / word_bytes];
        size_t used = 0;
        for (size_t i = block; i < block + block_bytes; ++i) {
            const size_t byte = wanted[i] - pass.offset;
            if (wanted[i] == none || byte >= vector_bytes) continue;
            const auto word = static_cast<uint32_t>(byte / word_bytes);
            // A vector of one block needs no dealing, so there each word keeps its place.
            const size_t slot =
                vector_bytes == block_bytes ? word : static_cast<size_t>(std::find(words, words + used, word) - words);
            if (slot == block_words) continue;
            words[slot] = word;
            used = std::max(used, slot + 1);
            pass.bytes[i] = static_cast<uint8_t>(slot * word_bytes + byte % word_bytes);
            wanted[i] = none;
        }
    }
    return pass;
}

} // namespace

GatherTable::GatherTable(std::span<const int64_t> elements, size_t row_length, std::span<const uint8_t> constant,
                         size_t vector_bytes)
    : row_bytes(row_length * constant.size()) {
    const size_t size = constant.size();
    // Kernels work on two vectors at a time.
    std::vector<size_t> wanted(round_up(elements.size() * size, 2 * vector_bytes), none);
    if (std::ranges::min(elements) < 0) constants = allocate_host(wanted.size());
    for (size_t i = 0; i < elements.size() * size; ++i) {
        if (elements[i / size] < 0)
            constants.get()[i] = constant[i % size];
        else
            wanted[i] = static_cast<size_t>(elements[i / size]) * size + i % size;
    }

    std::vector<std::vector<Pass>> vectors(wanted.size() / vector_bytes);
    for (size_t v = 0; v < vectors.size(); ++v) {
        const std::span part(&wanted[v * vector_bytes], vector_bytes);
        while (std::ranges::min(part) != none)
            vectors[v].push_back(take_pass(part, row_bytes - std::min(row_bytes, vector_bytes)));
        passes = std::max(passes, vectors[v].size());
    }

    shuffles = allocate_host(2 * wanted.size() * passes);
    for (std::vector<Pass>& vector : vectors) {
        vector.resize(passes, Pass(vector_bytes));
        for (const Pass& pass : vector) {
            uint8_t* const shuffle = shuffles.get() + 2 * vector_bytes * offsets.size();
            std::memcpy(shuffle, pass.words.data(), vector_bytes);
            std::memcpy(shuffle + vector_bytes, pass.bytes.data(), vector_bytes);
            offsets.push_back(pass.offset);
        }
    }
}

} // namespace arm_compute::geometry
