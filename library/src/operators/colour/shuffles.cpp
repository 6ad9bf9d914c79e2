#include "operators/colour/plans.h"

namespace arm_compute::colour {
namespace {

Shuffle shuffle_into(size_t plane, const Picture& from, const Picture& to) {
    std::vector<std::pair<const ChannelLayout*, ChannelLayout>> moves; // From null for alpha.
    size_t pixels = 1;
    for (const ChannelLayout& target : to.channels) {
        if (target.plane != plane) continue;
        const auto source = std::ranges::find(from.channels, target.channel, &ChannelLayout::channel);
        const bool found = source != from.channels.end();
        moves.emplace_back(found ? &*source : nullptr, target);
        if (target.x_shift > 0 || (found && source->x_shift > 0)) pixels = 2;
    }

    Shuffle shuffle{.result = to.planes[plane]};
    Pattern& pattern = shuffle.pattern;
    size_t source_plane = SIZE_MAX, start = 0, end = 0;
    for (const auto& [source, target] : moves) {
        if (!source) {
            pattern.picks[target.offset] = Pattern::opaque;
            continue;
        }
        if (source->plane != std::exchange(source_plane, source->plane)) {
            start = std::exchange(end, end + source->step * (pixels >> source->x_shift));
            pattern.source_bytes[shuffle.sources.size()] = static_cast<uint8_t>(end - start);
            shuffle.sources.push_back(from.planes[source->plane]);
        }
        const size_t samples = pixels >> target.x_shift;
        pattern.result_bytes = static_cast<uint8_t>(samples * target.step);
        for (size_t i = 0; i < samples; ++i)
            pattern.picks[target.offset + i * target.step] =
                static_cast<uint8_t>(start + source->offset + (i >> source->x_shift) * source->step);
        if (source->y_shift != target.y_shift)
            pattern.rows = source->y_shift > 0 ? Pattern::Rows::Repeat : Pattern::Rows::Average;
    }
    return shuffle;
}

} // namespace

std::vector<Shuffle> shuffles_between(const Picture& from, const Picture& to) {
    std::vector<Shuffle> shuffles(to.planes.size());
    for (size_t plane = 0; plane < shuffles.size(); ++plane) shuffles[plane] = shuffle_into(plane, from, to);
    return shuffles;
}

} // namespace arm_compute::colour
