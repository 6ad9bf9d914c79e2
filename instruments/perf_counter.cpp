#include "instruments/perf_counter.h"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <sys/ioctl.h>
#include <unistd.h>
#ifdef ARM_COMPUTE_WITH_PMU
#include <perfmon/pfmlib_perf_event.h>
#else
#include <linux/perf_event.h>
#endif

namespace arm_compute::test {

EventCount total_of(std::span<const ThreadCount> threads) {
    EventCount total;
    for (const auto& [value, enabled, running] : threads) {
        if (enabled == 0) continue; // The thread slept throughout.
        if (running == 0)
            return {.unavailable = "not counted: the event never ran on a core in use; count fewer events, or use "
                                   "--pin on a CPU with two core types"};
        total.value += static_cast<double>(value) * (static_cast<double>(enabled) / static_cast<double>(running));
        total.scaled = total.scaled || running < enabled;
    }
    return total;
}

std::string explain_perf_error(int error) {
    const char* remedy = "see perf_event_open(2)";
    if (error == EACCES || error == EPERM)
        remedy = "set kernel.perf_event_paranoid to 2 or less; a container must also allow the system call";
    if (error == ENOENT || error == EOPNOTSUPP || error == ENODEV)
        remedy = "this CPU or virtual machine has no such counter; use real hardware, or software events through "
                 "--pmu-events";
    if (error == ENOSYS) remedy = "this kernel or emulator has no perf events";
    if (error == EMFILE) remedy = "each event takes a file per thread; raise ulimit -n";
    return fmt::format("perf_event_open: {}: {}", std::strerror(error), remedy);
}

#ifdef ARM_COMPUTE_WITH_PMU
PerfCounter::PerfCounter(const std::string& event) {
    perf_event_attr attributes{};
    attributes.size = sizeof(attributes);
    pfm_perf_encode_arg_t encoding{.attr = &attributes, .size = sizeof(encoding)};
    int status = pfm_initialize();
    if (status == PFM_SUCCESS)
        status = pfm_get_os_event_encoding(event.c_str(), PFM_PLM3, PFM_OS_PERF_EVENT_EXT, &encoding);
    if (status != PFM_SUCCESS) {
        unavailable_ = fmt::format("libpfm4 cannot encode '{}' for this CPU: {}", event, pfm_strerror(status));
        return;
    }
    attributes.disabled = attributes.inherit = 1;
    attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
        const int descriptor = perf_event_open(&attributes, std::stoi(thread.path().filename()), -1, -1, 0);
        if (descriptor >= 0)
            descriptors_.push_back(descriptor);
        else if (errno != ESRCH)
            unavailable_ = explain_perf_error(errno); // A thread may just have ended.
    }
}
#else
PerfCounter::PerfCounter(const std::string& /*event*/)
    : unavailable_("this build has no libpfm4; set ARM_COMPUTE_PMU") {}
#endif

PerfCounter::~PerfCounter() {
    for (const int descriptor : descriptors_) close(descriptor);
}

void PerfCounter::enable(bool enabled) {
    for (const int descriptor : descriptors_)
        ioctl(descriptor, enabled ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
}

EventCount PerfCounter::read() const {
    if (!unavailable_.empty()) return {.unavailable = unavailable_};
    std::vector<ThreadCount> threads(descriptors_.size());
    for (size_t i = 0; i < threads.size(); ++i)
        if (::read(descriptors_[i], &threads[i], sizeof(ThreadCount)) != sizeof(ThreadCount))
            return {.unavailable = fmt::format("reading the counter failed: {}", std::strerror(errno))};
    return total_of(threads);
}

} // namespace arm_compute::test
