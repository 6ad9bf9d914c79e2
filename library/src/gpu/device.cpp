#include "gpu/device.h"

#include "core/require.h"
#include "core/sizes.h"
#include "gpu/program_cache.h"
#include "runtime/files.h"

#include <cstring>
#include <optional>

namespace arm_compute {
namespace gpu {
namespace {

std::recursive_mutex devices_mutex;
// Never destroyed: at exit the driver may be gone before we are.
std::array<std::atomic<Device*>, 3> devices{};

std::unique_ptr<Device> open(Backend backend, [[maybe_unused]] std::string_view name) {
#ifdef ARM_COMPUTE_WITH_OPENCL
    if (backend == Backend::CL) return open_opencl(name);
#endif
#ifdef ARM_COMPUTE_WITH_GLES
    if (backend == Backend::GC) return open_gles(name);
#endif
    require(backend != Backend::NEON, "NEON is not a GPU back end");
    fail<BackendUnavailable>("this build has no {} back end", to_string(backend));
}

/// Writes a program's whole source to $ARM_COMPUTE_DUMP_KERNELS, for other compilers and for reading a build's log.
void dump_source(Backend backend, const char* name, const std::string& source) {
    const char* const directory = secure_getenv("ARM_COMPUTE_DUMP_KERNELS");
    if (!directory || *directory == '\0') return;
    const char* const extension = backend == Backend::CL ? "cl" : "comp";
    replace_file(fmt::format("{}/{}-{:016x}.{}", directory, name, std::hash<std::string>()(source), extension), source);
}

} // namespace

GpuKernelRecord Launch::record(Backend backend) const {
    const int64_t now = now_ns();
    return {backend, name, {groups[0] * group_size, groups[1], 1}, {group_size, 1, 1}, now, now,
            {},      {},   std::string(LayerLabel::current())};
}

std::string Device::identity() const {
    return fmt::format("{}; {}; {}", info_.name, info_.version, info_.driver);
}

void Device::clamp_to_minimum_limits() {
    max_shared_bytes_ = std::min(max_shared_bytes_, guaranteed_shared_bytes);
    info_.max_buffer_bytes = std::min<size_t>(info_.max_buffer_bytes, 128 << 20);
    // GLES promises 128 invocations, but an OpenCL kernel that needs many registers often gets only 64.
    info_.max_group_size = std::min<size_t>(info_.max_group_size, 64);
}

std::shared_ptr<Buffer> Device::allocate(size_t bytes) {
    require<LimitExceeded>(bytes <= info_.max_buffer_bytes, "a buffer of {} bytes is past the limit of {} on {}", bytes,
                           info_.max_buffer_bytes, info_.name);
    return create_buffer(bytes);
}

Program& Device::program(const char* name, const std::string& source) {
    const std::scoped_lock lock(programs_mutex_);
    auto& program = programs_[source];
    if (program) return *program;
    const Backend backend = this == opened_device(Backend::CL) ? Backend::CL : Backend::GC;
    dump_source(backend, name, source);
    const std::optional<ProgramCache> cache = ProgramCache::from_environment(info_.is_gpu);
    const std::string key = fmt::format("{}\n{}", identity(), source);
    if (const auto binary = cache ? cache->find(key) : std::nullopt) program = load(*binary);
    if (!program) {
        program = compile(name, source);
        if (cache) cache->store(key, program->binary());
    }
    count_program(backend, source.size());
    return *program;
}

Device* opened_device(Backend backend) {
    return devices.at(static_cast<size_t>(backend));
}

void adopt_device(Backend backend, std::unique_ptr<Device> device) {
    const std::scoped_lock lock(devices_mutex);
    require(!opened_device(backend), "init: the {} back end already has a device", to_string(backend));
    devices.at(static_cast<size_t>(backend)) = device.release();
}

Device& device(Backend backend, const DeviceOptions& options) {
    const std::scoped_lock lock(devices_mutex);
    if (!opened_device(backend)) {
        auto opened = open(backend, options.name);
        if (options.minimum_limits) opened->clamp_to_minimum_limits();
        adopt_device(backend, std::move(opened));
    }
    return *opened_device(backend);
}

size_t choose_device(Backend backend, std::span<const DeviceInfo> candidates, std::string_view wanted) {
    std::optional<size_t> chosen;
    std::string names;
    for (size_t i = 0; i < candidates.size(); ++i) {
        names += (i == 0 ? "" : ", ") + candidates[i].name;
        if (!strcasestr(candidates[i].name.c_str(), std::string(wanted).c_str())) continue;
        if (!chosen || (candidates[i].is_gpu && !candidates[*chosen].is_gpu)) chosen = i;
    }
    if (!chosen)
        fail<BackendUnavailable>("no {} device has '{}' in its name; there is {}", to_string(backend), wanted, names);
    return *chosen;
}

} // namespace gpu

const DeviceInfo& open_device(Backend backend, const DeviceOptions& options) {
    return gpu::device(backend, options).info();
}

void sync(Backend backend) {
    if (gpu::Device* const device = gpu::opened_device(backend)) device->finish();
}

} // namespace arm_compute
