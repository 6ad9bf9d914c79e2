#include "operators/colour/gpu_interleave.h"

#include "core/sizes.h"

#include <fmt/format.h>

namespace arm_compute::colour {

void set_rgb_factors(gpu::Kernel& kernel) {
    using namespace bt709;
    constexpr int point = 16;
    kernel.argument("red_per_v", fixed_point(red_per_v, point))
        .argument("green_per_u", fixed_point(green_per_u, point))
        .argument("green_per_v", fixed_point(green_per_v, point))
        .argument("blue_per_u", fixed_point(blue_per_u, point));
}

size_t Interleave::add(const Source& source) {
    sources_.push_back(source);
    return std::exchange(source_bytes_, source_bytes_ + source.bytes);
}

std::optional<Interleave> Interleave::if_possible() const {
    const size_t length = row_bytes(result_), height = height_of(result_);
    const bool dense = height == 1 || broadcast_stride_of(*result_->info(), 1) == length;
    const auto has_words = [](const Source& source) { return gpu::has_rows_aligned_to(*source.plane->info(), 4); };
    if (dense && length % result_bytes_.size() == 0 && std::ranges::all_of(sources_, has_words) &&
        (length * height | result_->info()->offset_first_element_in_bytes()) % 16 == 0)
        return *this;
    return {};
}

std::optional<Interleave> Interleave::of(const Shuffle& shuffle) {
    constexpr size_t units = 4;
    const auto& [sources, result, pattern] = shuffle;
    const bool averages = pattern.rows == Pattern::Rows::Average;
    Interleave job(result);
    std::vector<std::pair<size_t, size_t>> places; // For each byte of a unit: where it is in the first, and its step.
    for (size_t i = 0; i < sources.size(); ++i) {
        const size_t bytes = pattern.source_bytes[i];
        const size_t first = job.add({sources[i], units * bytes,
                                      averages                                ? "2 * y"
                                      : pattern.rows == Pattern::Rows::Repeat ? "y >> 1"
                                                                              : "y"});
        for (size_t b = 0; b < bytes; ++b) places.emplace_back(first + b, bytes);
    }
    const size_t below = averages ? job.add({sources[0], units * pattern.source_bytes[0], "2 * y + 1"}) : 0;
    for (size_t i = 0; i < units * pattern.result_bytes; ++i) {
        const uint8_t pick = pattern.picks[i % pattern.result_bytes];
        if (pick == Pattern::opaque) {
            job.result_bytes_.emplace_back("OPAQUE");
            continue;
        }
        const size_t at = places[pick].first + i / pattern.result_bytes * places[pick].second;
        job.result_bytes_.push_back(averages ? fmt::format("MEAN({}, {})", at, below + at)
                                             : fmt::format("BYTE({})", at));
    }
    return job.if_possible();
}

std::optional<Interleave> Interleave::of(const ToRgb& to_rgb) {
    const auto& [channels, planes] = to_rgb.from;
    const size_t pixels = planes.size() == 3 ? 8 : 4; // Enough for a whole word of each plane.
    Interleave job(to_rgb.to);
    std::vector<size_t> firsts;
    for (const ChannelLayout& channel : channels)
        if (channel.plane == firsts.size())
            firsts.push_back(job.add({planes[channel.plane], (pixels >> channel.x_shift) * channel.step,
                                      channel.y_shift > 0 ? "y >> 1" : "y"}));
    for (size_t pixel = 0; pixel < pixels; ++pixel) {
        const auto at = [&](const ChannelLayout& c) {
            return firsts[c.plane] + c.offset + (pixel >> c.x_shift) * c.step;
        };
        for (const char* colour : {"RED", "GREEN", "BLUE"})
            job.result_bytes_.push_back(
                fmt::format("{}({}, {}, {})", colour, at(channels[0]), at(channels[1]), at(channels[2])));
        if (to_rgb.to->info()->num_channels() == 4) job.result_bytes_.emplace_back("OPAQUE");
    }
    return job.if_possible();
}

PlanPtr Interleave::plan(const char* name) const {
    gpu::Kernel kernel(result_->backend(), name, {"interleave.kernel"});
    std::string loads, results;
    for (size_t i = 0, first = 0; i < sources_.size(); first += sources_[i++].bytes) {
        const auto& [plane, bytes, row] = sources_[i];
        kernel.input(fmt::format("source{}", i), *plane, false, gpu::As::Words)
            .argument(fmt::format("source{}_stride", i), broadcast_stride_of(*plane->info(), 1) / 4);
        loads += fmt::format("LOAD({0}, {1}, source{2}_load, ({3}) * source{2}_stride) ", first / 4, bytes / 4, i, row);
    }
    for (size_t word = 0; word < result_bytes_.size() / 4; ++word)
        results += fmt::format("PUT({}, {}) ", word, fmt::join(std::span(result_bytes_).subspan(4 * word, 4), ", "));
    set_rgb_factors(kernel);

    const size_t words = result_bytes_.size() / 4, steps = words > 4 ? 2 : 4;
    const size_t blocks_per_row = row_bytes(result_) / result_bytes_.size(),
                 blocks = blocks_per_row * height_of(result_);
    kernel.output("result", *result_, true, gpu::As::Words)
        .define("LOADS", loads)
        .define("RESULTS", results)
        .define("STEPS", steps)
        .define("SOURCE_WORDS", source_bytes_ / 4)
        .define("RESULT_WORDS", words)
        .argument("blocks_per_row", blocks_per_row)
        .argument("blocks", blocks)
        .group_sizes(gpu::preferred_group_size, 256);
    return gpu::plan_launch(std::move(kernel), divide_up(blocks, steps));
}

} // namespace arm_compute::colour
