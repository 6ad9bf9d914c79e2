#include "runtime/packing.h"

#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "core/sizes.h"

#include <map>
#include <random>

namespace arm_compute {
namespace {

std::vector<size_t> largest_first(std::span<const Lifetime> lifetimes) {
    std::vector<size_t> order(lifetimes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](size_t i) { return lifetimes[i].bytes; });
    return order;
}

/// A tensor that would end past the limit may only start a blob, so a limit of 0 shares whole blobs alone.
MemoryLayout first_fit(std::span<const Lifetime> lifetimes, std::span<const size_t> order, size_t blob_limit) {
    MemoryLayout layout{std::vector<MemoryLayout::Place>(lifetimes.size()), {}};
    std::vector<std::vector<size_t>> tenants; // Of each blob, by rising offset.
    const auto offset_of = [&](size_t i) { return layout.places[i].offset; };
    for (const size_t i : order) {
        const Lifetime& lifetime = lifetimes[i];
        for (size_t blob = 0;; ++blob) {
            if (blob == tenants.size()) {
                tenants.emplace_back();
                layout.blob_bytes.push_back(0);
            }
            size_t offset = 0;
            for (const size_t other : tenants[blob]) {
                if (offset_of(other) >= offset + lifetime.bytes) break;
                if (lifetimes[other].meets(lifetime))
                    offset = std::max(offset, round_up(offset_of(other) + lifetimes[other].bytes, lifetime.alignment));
            }
            if (offset > 0 && offset + lifetime.bytes > blob_limit) continue;
            layout.places[i] = {blob, offset};
            layout.blob_bytes[blob] = std::max(layout.blob_bytes[blob], offset + lifetime.bytes);
            tenants[blob].insert(std::ranges::upper_bound(tenants[blob], offset, {}, offset_of), i);
            break;
        }
    }
    return layout;
}

size_t total_bytes(const MemoryLayout& layout) {
    return std::reduce(layout.blob_bytes.begin(), layout.blob_bytes.end());
}

} // namespace

size_t largest_live_bytes(std::span<const Lifetime> lifetimes) {
    std::map<size_t, size_t> changes; // They wrap when memory is given up.
    for (const Lifetime& lifetime : lifetimes) {
        changes[lifetime.first] += lifetime.bytes;
        changes[lifetime.last + 1] -= lifetime.bytes;
    }
    size_t live = 0, largest = 0;
    for (const auto& [step, change] : changes) largest = std::max(largest, live += change);
    return largest;
}

MemoryLayout pack_at_offsets(std::span<const Lifetime> lifetimes, size_t blob_limit) {
    std::vector<size_t> order = largest_first(lifetimes);
    MemoryLayout best = first_fit(lifetimes, order, blob_limit), last = best;

    // Largest first is usually perfect. Where it is not, a tensor that sticks out gets an earlier turn.
    const size_t bound = largest_live_bytes(lifetimes), good_enough = bound + bound / 64;
    const size_t attempts = std::min<size_t>(500, 10'000'000 / (order.size() * order.size() + 1));
    std::minstd_rand random; // NOLINT(cert-msc32-c, cert-msc51-cpp): plans must repeat.
    for (size_t attempt = 0; attempt < attempts && total_bytes(best) > good_enough; ++attempt) {
        const auto highest = std::ranges::max_element(order, {}, [&](size_t i) {
            return std::pair(last.places[i].blob, last.places[i].offset + lifetimes[i].bytes);
        });
        if (highest == order.begin()) break;
        std::rotate(order.begin() + static_cast<ptrdiff_t>(random()) % (highest - order.begin()), highest, highest + 1);
        last = first_fit(lifetimes, order, blob_limit);
        if (total_bytes(last) < total_bytes(best)) best = last;
    }
    return best;
}

MemoryLayout BlobLifetimeManager::lay_out(std::span<const Lifetime> lifetimes, Backend /*backend*/) const {
    return first_fit(lifetimes, largest_first(lifetimes), 0);
}

MemoryLayout OffsetLifetimeManager::lay_out(std::span<const Lifetime> lifetimes, Backend backend) const {
    return backend == Backend::NEON ? pack_at_offsets(lifetimes, max_bytes)
                                    : BlobLifetimeManager().lay_out(lifetimes, backend);
}

} // namespace arm_compute
