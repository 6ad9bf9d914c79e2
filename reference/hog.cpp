#include "reference/hog.h"

#include "reference/polar.h"

namespace arm_compute::reference {
namespace {

/// A value that is never negative, and the range in which an implementation's lies.
struct Interval {
    double low = 0, value = 0, high = 0;

    void widen(double roundings) {
        low *= 1 - roundings * unit_roundoff;
        high *= 1 + roundings * unit_roundoff;
    }
};

size_t placements(size_t room, size_t size, size_t step) {
    return room < size ? 0 : (room - size) / step + 1;
}

/// The share of a pixel's magnitude that goes to `bin`.
double vote(double phase, size_t bin, const HogModel& model) {
    const double position =
        phase * static_cast<double>(model.bins) / (model.phase == PhaseType::SIGNED ? 255 : 180) + 0.5;
    const auto lower = static_cast<size_t>(position);
    const double upper_share = position - std::floor(position);
    return (lower % model.bins == bin ? 1 - upper_share : 0) + ((lower + 1) % model.bins == bin ? upper_share : 0);
}

Plane<std::vector<Interval>> cell_histograms(const Array& image, const HogModel& model, Surround surround) {
    const int width = static_cast<int>(model.cell.width), height = static_cast<int>(model.cell.height);
    Plane<double> votes(static_cast<int>(model.bins), 256);
    votes.for_each([&](int bin, int phase) { votes(bin, phase) = vote(phase, bin, model); });
    Plane<std::vector<Interval>> cells(static_cast<int>(image.shape()[0]) / width,
                                       static_cast<int>(image.shape()[1]) / height);
    cells.for_each([&](int column, int row) {
        std::vector<Interval> bins(model.bins);
        for (int i = 0; i < width * height; ++i) {
            const auto [gx, gy] =
                central_differences(image, column * width + i % width, row * height + i / width, surround);
            const double magnitude = magnitude_of(gx, gy, MagnitudeType::L2NORM);
            // An angle next to a half may be rounded either way.
            const int phase = static_cast<int>(phase_of(gx, gy, model.phase)), up = (phase + 1) % 256,
                      down = (phase + 255) % 256;
            const int other = is_valid_phase(gx, gy, model.phase, up)     ? up
                              : is_valid_phase(gx, gy, model.phase, down) ? down
                                                                          : phase;
            for (int bin = 0; bin < votes.width; ++bin) {
                bins[bin].low += magnitude * std::min(votes(bin, phase), votes(bin, other));
                bins[bin].value += magnitude * votes(bin, phase);
                bins[bin].high += magnitude * std::max(votes(bin, phase), votes(bin, other));
            }
        }
        for (Interval& bin : bins) bin.widen(width * height + 4);
        cells(column, row) = std::move(bins);
    });
    return cells;
}

void normalise(std::vector<Interval>& block, bool squared, double floor) {
    Interval sum;
    for (const auto [low, value, high] : block)
        sum = {sum.low + (squared ? low * low : low), sum.value + (squared ? value * value : value),
               sum.high + (squared ? high * high : high)};
    for (Interval& v : block) {
        v = {v.low / (std::sqrt(sum.high) + floor), v.value / (std::sqrt(sum.value) + floor),
             v.high / (std::sqrt(sum.low) + floor)};
        // The root halves the sum's error. A GPU's root and quotient may each be off by 3 units in the last place.
        v.widen(static_cast<double>(block.size()) / 2 + 16);
    }
}

} // namespace

Size2D HogModel::blocks_in(const TensorShape& image) const {
    return {placements(image[0] / cell.width, block.width, stride.width),
            placements(image[1] / cell.height, block.height, stride.height)};
}

Size2D HogModel::window_pixels() const {
    return {((window.width - 1) * stride.width + block.width) * cell.width,
            ((window.height - 1) * stride.height + block.height) * cell.height};
}

Coordinates2D central_differences(const Array& image, int x, int y, Surround surround) {
    const auto pixel = [&](int column, int row) {
        const size_t near_x = std::min<size_t>(std::max(column, 0), image.shape()[0] - 1),
                     near_y = std::min<size_t>(std::max(row, 0), image.shape()[1] - 1);
        const bool inside = std::cmp_equal(column, near_x) && std::cmp_equal(row, near_y);
        return inside || surround.mode != BorderMode::CONSTANT ? static_cast<int>(image.at({near_x, near_y}))
                                                               : surround.constant;
    };
    return {pixel(x + 1, y) - pixel(x - 1, y), pixel(x, y + 1) - pixel(x, y - 1)};
}

Plane<Expected> hog_descriptor(const Array& image, const HogModel& model, Surround surround) {
    const auto cells = cell_histograms(image, model, surround);
    const Size2D blocks = model.blocks_in(image.shape());
    Plane<Expected> descriptor(static_cast<int>(blocks.width * model.channels()), static_cast<int>(blocks.height));
    for (int y = 0; y < descriptor.height; ++y)
        for (size_t x = 0; x < blocks.width; ++x) {
            std::vector<Interval> block;
            for (size_t i = 0; i < model.block.area(); ++i) {
                const auto& bins = cells(static_cast<int>(x * model.stride.width + i % model.block.width),
                                         static_cast<int>(y * model.stride.height + i / model.block.width));
                block.insert(block.end(), bins.begin(), bins.end());
            }
            normalise(block, model.norm != HOGNormType::L1_NORM, 0.1 * static_cast<double>(model.channels()));
            if (model.norm == HOGNormType::L2HYS_NORM) {
                for (Interval& v : block)
                    v = {std::min(v.low, model.clip), std::min(v.value, model.clip), std::min(v.high, model.clip)};
                normalise(block, true, 0.001);
            }
            for (size_t i = 0; i < block.size(); ++i)
                descriptor(static_cast<int>(x * block.size() + i), y) = {
                    block[i].value, std::max(block[i].value - block[i].low, block[i].high - block[i].value)};
        }
    return descriptor;
}

Size2D hog_positions(Size2D blocks, const HogModel& model, Size2D step) {
    // A window counts as one block for each whole stride in it, which is more than it has if blocks overlap.
    const size_t span_x = model.window.width - 1 + std::max<size_t>(model.block.width / model.stride.width, 1);
    const size_t span_y = model.window.height - 1 + std::max<size_t>(model.block.height / model.stride.height, 1);
    return {placements(blocks.width, span_x, step.width), placements(blocks.height, span_y, step.height)};
}

std::vector<Finding> hog_detections(const Plane<Expected>& descriptor, const Array& weights, const HogModel& model,
                                    Size2D step, double threshold) {
    const size_t pitch_x = model.stride.width * model.cell.width, pitch_y = model.stride.height * model.cell.height;
    const Size2D positions =
        hog_positions({descriptor.width / model.channels(), static_cast<size_t>(descriptor.height)}, model, step);
    const size_t length = model.window.width * model.channels();
    std::vector<Finding> findings;
    for (size_t y = 0; y < positions.height * step.height; y += step.height)
        for (size_t x = 0; x < positions.width * step.width; x += step.width) {
            Expected score{weights[weights.size() - 1]};
            double magnitude = std::abs(score.value);
            for (size_t row = 0; row < model.window.height; ++row)
                for (size_t i = 0; i < length; ++i) {
                    const auto [value, bound] =
                        descriptor(static_cast<int>(x * model.channels() + i), static_cast<int>(y + row));
                    const double weight = weights[row * length + i];
                    score = {score.value + weight * value, score.bound + std::abs(weight) * bound};
                    magnitude += std::abs(weight * value);
                }
            score.bound += static_cast<double>(weights.size()) * unit_roundoff * magnitude;
            if (score.value + score.bound > threshold)
                findings.push_back({static_cast<int>(x * pitch_x), static_cast<int>(y * pitch_y), score,
                                    score.value - score.bound > threshold});
        }
    return findings;
}

} // namespace arm_compute::reference
