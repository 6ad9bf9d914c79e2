#include "runtime/host_memory.h"

#include "core/require.h"
#include "runtime/observer.h"

#include <cstdlib>
#include <cstring>
#include <sys/mman.h>

namespace arm_compute {

std::shared_ptr<uint8_t> allocate_host(size_t bytes, size_t alignment) {
    constexpr size_t cache_line = 64, huge_page = size_t{2} << 20;
    const bool huge = bytes >= huge_page;
    void* memory = nullptr;
    require<LimitExceeded>(posix_memalign(&memory, std::max(alignment, huge ? huge_page : cache_line), bytes) == 0,
                           "cannot allocate {} bytes of host memory", bytes);
    if (huge) madvise(memory, bytes, MADV_HUGEPAGE); // Large tensors would otherwise outrun the TLB.
    std::memset(memory, 0, bytes);
    auto counted = std::make_shared<CountedAllocation>(Backend::NEON, bytes);
    return {static_cast<uint8_t*>(memory), [counted](uint8_t* pointer) { std::free(pointer); }};
}

} // namespace arm_compute
