#include "validation/framework/logs/machine.h"

#include "arm_compute/core/Version.h"
#include "arm_compute/runtime/Scheduler.h"
#include "datasets/params.h"
#include "datasets/random.h"

#include <fmt/core.h>

#include <fstream>
#include <map>
#include <span>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <thread>
#include <unistd.h>

namespace arm_compute::test {
namespace {

std::optional<std::string> first_line(const char* path) {
    std::ifstream file(path);
    std::string line;
    return std::getline(file, line) ? std::optional(line) : std::nullopt;
}

/// Each key of /proc/cpuinfo, with its value for each core.
std::map<std::string, std::vector<std::string>> cpu_fields() {
    std::map<std::string, std::vector<std::string>> fields;
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);)
        if (const size_t colon = line.find(": "); colon != std::string::npos && colon > 0)
            fields[line.substr(0, line.find_last_not_of(" \t", colon - 1) + 1)].push_back(line.substr(colon + 2));
    return fields;
}

void describe_cpu(Machine& machine) {
    auto fields = cpu_fields();
    const auto first = [&](const char* key) { return fields[key].empty() ? "" : fields[key][0]; };
    machine.core_names = fields["model name"];
    // A hypervisor may give every generation the same name.
    for (std::string& name : machine.core_names)
        name += fmt::format(" (family {}, model {})", first("cpu family"), first("model"));
    if (!fields["CPU part"].empty()) machine.core_names = fields["CPU part"];
    for (std::string& name : std::span(machine.core_names).first(fields["CPU part"].size()))
        name = fmt::format("Arm implementer {} part {}", first("CPU implementer"), name);
    for (const std::string& name : machine.core_names)
        if (machine.cpu.find(name) == std::string::npos) machine.cpu += (machine.cpu.empty() ? "" : " + ") + name;

    const auto features = split(first("Features") + " " + first("flags"), ' ');
    const auto has = [&](const char* arm, const char* x86) {
        return std::ranges::count(features, arm) + std::ranges::count(features, x86) > 0;
    };
    machine.has_fp16 = has("asimdhp", "avx512_fp16");
    machine.has_dot_product = has("asimddp", "avx512_vnni");
    // QEMU's user mode shows the host's file, or a made-up implementer; its system mode names itself.
    machine.emulated =
        (machine.architecture == "aarch64" && (!fields["vendor_id"].empty() || first("CPU implementer") == "0x00")) ||
        machine.cpu.find("QEMU TCG") != std::string::npos;
}

} // namespace

Machine describe_machine() {
    utsname system{};
    uname(&system);
    const BuildInfo& build = build_info();
    Machine machine{.architecture = system.machine,
                    .cores = std::thread::hardware_concurrency(),
                    .isa = std::string(Scheduler::get().isa()),
                    .compiler = build.compiler,
                    .build_type = build.build_type,
                    .commit = build.commit,
                    .kernel = system.release,
                    .governor = first_line("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")};
    describe_cpu(machine);
    if (double load = 0; getloadavg(&load, 1) == 1) machine.load = load;
    machine.fingerprint =
        fmt::format("{:016x}", stable_hash(fmt::format("{}|{}|{}|{}|{}", machine.cpu, machine.architecture,
                                                       machine.cores, machine.isa, machine.emulated)));
    if (machine.emulated) machine.warnings.emplace_back("this is an emulator: its times mean nothing");
    if (!machine.build_type.starts_with("Rel"))
        machine.warnings.push_back(
            fmt::format("this is a {} build: its times are not a release's", machine.build_type));
    if (machine.governor.value_or("performance") != "performance")
        machine.warnings.push_back(
            fmt::format("the CPU governor is {}: the clock may change during the run", *machine.governor));
    return machine;
}

double usable_memory_bytes() {
    rlimit address_space{};
    getrlimit(RLIMIT_AS, &address_space);
    const size_t physical = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
    const size_t group = parse_count(first_line("/sys/fs/cgroup/memory.max").value_or("")).value_or(SIZE_MAX);
    return static_cast<double>(std::min<size_t>({physical, group, address_space.rlim_cur}));
}

} // namespace arm_compute::test
