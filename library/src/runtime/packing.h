#pragma once

#include "arm_compute/runtime/ILifetimeManager.h"

namespace arm_compute {

/// The most bytes that are live at one step.
size_t largest_live_bytes(std::span<const Lifetime> lifetimes);

/// Packs as tightly as it can into blobs of at most `blob_limit` bytes; what is larger gets a blob to itself.
/// Each tensor goes to the lowest gap that holds it, so the same bytes are used over and over and stay in cache.
MemoryLayout pack_at_offsets(std::span<const Lifetime> lifetimes, size_t blob_limit);

} // namespace arm_compute
