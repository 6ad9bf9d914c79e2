#include "validation/framework/logs/run_record.h"

#include "arm_compute/core/Version.h"

#include <fmt/format.h>

namespace arm_compute::test {

size_t RunRecord::count(Outcome outcome) const {
    return static_cast<size_t>(
        std::ranges::count_if(cases, [&](const CaseRecord& record) { return record.result.outcome == outcome; }));
}

std::vector<std::pair<std::string, std::string>> RunRecord::header() const {
    std::vector<std::pair<std::string, std::string>> lines{
        {"Version", build_information()},
        {"CommandLine", shell_command(options.command_line) + " "},
        {"Seed", std::to_string(options.seed)},
        {"CL_DEVICE_VERSION", devices.contains("CL") ? devices.at("CL").version : "Unavailable"},
        {"cpu_has_fp16", fmt::to_string(machine.has_fp16)},
        {"cpu_has_dotprod", fmt::to_string(machine.has_dot_product)}};
    for (size_t i = 0; i < machine.core_names.size(); ++i)
        lines.emplace_back(fmt::format("CPU{}", i), machine.core_names[i]);
    const bool adaptive = options.iterations == 0 && options.runner == RunnerKind::Benchmark;
    lines.insert(lines.end(),
                 {{"Instruction set", machine.isa},
                  {"Iterations", adaptive ? "adaptive" : std::to_string(std::max<size_t>(options.iterations, 1))},
                  {"Threads", fmt::to_string(fmt::join(options.threads, ","))},
                  {"Dataset mode", std::string(to_string(options.mode))}});
    return lines;
}

std::string shell_command(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        if (!command.empty()) command += ' ';
        const auto is_plain = [](unsigned char c) {
            return std::isalnum(c) ||
                   std::string_view("-_=/.,:@%+").find(static_cast<char>(c)) != std::string_view::npos;
        };
        if (!word.empty() && std::ranges::all_of(word, is_plain))
            command += word;
        else
            command += fmt::format("'{}'", fmt::join(split(word, '\''), "'\\''"));
    }
    return command;
}

} // namespace arm_compute::test
