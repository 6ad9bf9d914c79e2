#include "operators/filters/definitions.h"

#include "core/require.h"

#include <bit>
#include <numeric>

namespace arm_compute::filters {
namespace {

/// Every sum of a convolution is smaller than this power of two: 81 * 32768 * 255 is.
constexpr int sum_bits = 30;

/// A matrix of integers has rank 1 if each row is a whole multiple of one row, once that is in lowest terms.
bool separate(Matrix& matrix) {
    const auto is_set = [](int weight) { return weight != 0; };
    const auto* const row =
        std::ranges::find_if(matrix.rows, [&](const Matrix::Row& r) { return std::ranges::any_of(r, is_set); });
    if (row == matrix.rows.end()) return true;
    const int common = std::accumulate(row->begin(), row->end(), 0, [](int a, int b) { return std::gcd(a, b); });
    std::ranges::transform(*row, matrix.across.begin(), [&](int weight) { return weight / common; });
    const auto pivot = static_cast<size_t>(std::ranges::find_if(*row, is_set) - row->begin());
    for (size_t y = 0; y < matrix.height; ++y) {
        matrix.down[y] = matrix.rows[y][pivot] / matrix.across[pivot];
        for (size_t x = 0; x < matrix.width; ++x)
            if (matrix.down[y] * matrix.across[x] != matrix.rows[y][x]) return false;
    }
    return true;
}

} // namespace

Rank::Rank(NonLinearFilterFunction function, unsigned mask_size, MatrixPattern pattern, const uint8_t* mask)
    : function(function), radius(mask_size / 2) {
    require(function <= NonLinearFilterFunction::MAX, "function {} is unknown", static_cast<unsigned>(function));
    require(mask_size == 3 || mask_size == 5, "mask_size is {}, but must be 3 or 5", mask_size);
    require(pattern >= MatrixPattern::BOX && pattern <= MatrixPattern::OTHER, "pattern {} is unknown",
            static_cast<int>(pattern));
    require(mask || pattern != MatrixPattern::OTHER, "mask is null, but the pattern OTHER needs one");
    const int r = static_cast<int>(radius);
    for (int y = -r; y <= r; ++y)
        for (int x = -r; x <= r; ++x) {
            const bool used = pattern == MatrixPattern::OTHER   ? *mask++ == UINT8_MAX
                              : pattern == MatrixPattern::CROSS ? x == 0 || y == 0
                                                                : pattern == MatrixPattern::BOX || std::abs(x * y) < 4;
            if (used) pixels.push_back({x, y});
        }
    require(!pixels.empty(), "mask uses no pixel: at least one entry must be 255");
}

Divisor::Divisor(uint32_t scale) {
    scale = std::min(scale, uint32_t{1} << sum_bits);
    shift = static_cast<int>(std::bit_width(scale - 1));
    multiplier = static_cast<int>(((uint64_t{1} << (sum_bits + shift)) + scale - 1) / scale);
}

Matrix::Matrix(const int16_t* conv, uint32_t width, uint32_t height, uint32_t scale) : width(width), height(height) {
    require(conv, "conv is null");
    for (const auto& [name, side] : {std::pair{"width", width}, {"height", height}})
        require(side >= 3 && side <= max_side && side % 2 == 1, "{} is {}, but must be 3, 5, 7 or 9", name, side);
    int positive = 0, negative = 0;
    for (size_t y = 0; y < height; ++y)
        for (size_t x = 0; x < width; ++x) {
            const int weight = rows[y][x] = conv[y * width + x];
            (weight > 0 ? positive : negative) += std::abs(weight);
        }
    separable = separate(*this);
    this->scale = scale > 0 ? scale : static_cast<uint32_t>(std::max(1, std::abs(positive - negative)));
    lowest_sum = -UINT8_MAX * negative;
    highest_sum = UINT8_MAX * positive;
}

} // namespace arm_compute::filters
