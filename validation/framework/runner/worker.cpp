#include "validation/framework/runner/worker.h"

#include "validation/framework/logs/json.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/socket.h>

namespace arm_compute::test {
namespace {

/// Tells the supervisor whose guard page was touched. On return the access repeats, and now ends the process.
void report_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
    std::array<char, 256> line{fault_mark};
    const size_t length = describe_fault(info->si_addr, std::span(line).subspan(1, line.size() - 2));
    line[length + 1] = '\n';
    if (length > 0) send_all(worker_channel, {line.data(), length + 2});
    if (info->si_code <= 0) std::raise(SIGSEGV); // It was sent, so no access would repeat it.
}

} // namespace

bool send_all(int socket, std::string_view text) {
    while (!text.empty()) {
        const ssize_t sent = send(socket, text.data(), text.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        text.remove_prefix(static_cast<size_t>(std::max<ssize_t>(sent, 0)));
    }
    return true;
}

void serve_cases(const Options& options, CaseBody body) {
    prctl(PR_SET_PDEATHSIG, SIGKILL); // A hung kernel must not outlive a killed supervisor.
    std::signal(SIGTTOU, SIG_IGN);    // We are not in the terminal's foreground group, but may still write to it.
    struct sigaction on_fault{};
    on_fault.sa_sigaction = report_fault;
    on_fault.sa_flags = static_cast<int>(SA_SIGINFO | SA_RESETHAND);
    sigaction(SIGSEGV, &on_fault, nullptr);

    const std::unique_ptr<FILE, int (*)(FILE*)> requests(fdopen(worker_channel, "r"), std::fclose);
    if (!requests) throw UsageError("--worker is for the runner's own use");
    for (std::array<char, 8192> line{}; std::fgets(line.data(), line.size(), requests.get());) {
        const std::string name = split(line.data(), '\n').at(0);
        const CaseResult result = execute_case(
            options, name, body, [](const std::string& stage) { send_all(worker_channel, stage_mark + stage + '\n'); });
        std::fflush(stdout);
        send_all(worker_channel, result_mark + serialise(result));
    }
}

} // namespace arm_compute::test
