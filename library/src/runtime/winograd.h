#pragma once

#include "core/sizes.h"
#include "runtime/products.h"

// Winograd's F(m x m, r x r): a tile of outputs is A [(G g G') * (B d B')] A', which takes (m + r - 1)^2
// multiplications in place of (m r)^2. Summed over the channels, each of those points is a matrix product.
namespace arm_compute {

template <size_t Rows, size_t Columns>
using WinogradMatrix = std::array<std::array<float, Columns>, Rows>;

template <size_t Tile, size_t Taps = 3>
struct WinogradMatrices {
    static constexpr size_t side = Tile + Taps - 1, points = side * side;

    WinogradMatrix<side, side> input{};
    WinogradMatrix<side, Taps> weights{};
    WinogradMatrix<Tile, side> output{};

    /// Toom-Cook: evaluate at the nodes and at infinity, and interpolate.
    constexpr WinogradMatrices() {
        // Nodes on both sides of 1 in size amplify rounding several times less than the usual 1 and 2.
        constexpr auto nodes =
            side == 4 ? std::array<double, 5>{0, 1, -1} : std::array<double, 5>{0, 0.75, -0.75, 1.5, -1.5};
        for (size_t j = 0; j < side; ++j) {
            std::array<double, side> basis{1}; // The product of (x - node) over all other nodes.
            double at_node = 1;
            for (size_t other = 0; other + 1 < side; ++other) {
                if (other == j) continue;
                for (size_t i = side; i-- > 0;) basis[i] = (i > 0 ? basis[i - 1] : 0) - nodes[other] * basis[i];
                if (j + 1 < side) at_node *= nodes[j] - nodes[other];
            }
            for (size_t i = 0; i < side; ++i) input[j][i] = static_cast<float>(basis[i]);
            double power = 1;
            for (size_t i = 0; j + 1 < side && i < std::max(Tile, Taps); ++i, power *= nodes[j]) {
                if (i < Taps) weights[j][i] = static_cast<float>(power / at_node);
                if (i < Tile) output[i][j] = static_cast<float>(power);
            }
        }
        weights[side - 1][Taps - 1] = output[Tile - 1][side - 1] = 1;
    }
};

template <size_t Tile, size_t Taps = 3>
inline constexpr WinogradMatrices<Tile, Taps> winograd{};

/// The sizes of one group of a convolution of stride 1, cut into tiles.
struct WinogradShape {
    WinogradShape(const Convolution& convolution, size_t tile) {
        const TensorInfo& output = *convolution.output->info();
        const auto [x, y, channel] = convolution.axes();
        channels = convolution.input->info()->dimension(channel) / convolution.groups;
        filters = output.dimension(channel) / convolution.groups;
        across = divide_up(output.dimension(x), tile);
        down = divide_up(output.dimension(y), tile);
        tiles = across * down * output.dimension(3);
    }

    size_t channels, filters, across, down, tiles;
};

} // namespace arm_compute
