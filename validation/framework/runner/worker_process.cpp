#include "validation/framework/runner/worker_process.h"

#include "validation/framework/logs/json.h"
#include "validation/framework/runner/worker.h"

#include <fmt/core.h>

#include <csignal>
#include <filesystem>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace arm_compute::test {

WorkerProcess::WorkerProcess(const Options& options) : options_(options) {
    std::vector<std::string> words = options.worker_launcher;
    words.insert(words.end(),
                 {std::filesystem::read_symlink("/proc/self/exe"), fmt::format("--worker={}", options.seed)});
    words.insert(words.end(), options.command_line.begin() + 1, options.command_line.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    // Validation tries more threads than there are cores; spinning ones would starve those that have work.
    if (options.runner == RunnerKind::Validation) setenv("OMP_WAIT_POLICY", "passive", 0);

    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "socketpair");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], worker_channel);
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO); // Only the supervisor writes logs.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP); // Ctrl-C is for the supervisor.
    const int error = posix_spawnp(&pid_, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    channel_ = ends[0];
    if (error == 0) return;
    close(channel_);
    throw UsageError(fmt::format("cannot start the worker '{}': {}; under an emulator, name it in --worker-launcher",
                                 words[0], std::strerror(error)));
}

WorkerProcess::~WorkerProcess() {
    close(channel_);
    if (pid_ == 0) return;
    if (in_case_) kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

void WorkerProcess::start_case(const std::string& name) {
    in_case_ = true;
    started_ = now_ns();
    stage_ = "setting up";
    send_all(channel_, name + '\n'); // If it is dead, poll() will say so.
}

CaseResult WorkerProcess::lost(Outcome outcome, const std::string& how) {
    CaseResult result;
    result.end_as(outcome, fmt::format("In {}: {}", stage_, how));
    result.seconds = static_cast<double>(now_ns() - started_) / 1e9;
    return result;
}

std::optional<CaseResult> WorkerProcess::poll(bool readable) {
    if (!readable) {
        const bool late =
            options_.timeout > 0 && static_cast<double>(now_ns() - started_) / 1e9 > options_.timeout + options_.delay;
        return late ? std::optional(lost(Outcome::Timeout,
                                         fmt::format("still running after {:g} seconds (--timeout)", options_.timeout)))
                    : std::nullopt;
    }
    std::array<char, 65536> chunk;
    const ssize_t length = read(channel_, chunk.data(), chunk.size());
    if (length <= 0) {
        int status = 0;
        waitpid(std::exchange(pid_, 0), &status, 0);
        return lost(Outcome::Crashed,
                    WIFSIGNALED(status)
                        ? fmt::format("{} (signal {}){}", strsignal(WTERMSIG(status)), WTERMSIG(status), fault_)
                        : fmt::format("the worker exited with status {}", WEXITSTATUS(status)));
    }
    size_t end = received_.size();
    received_.append(chunk.data(), static_cast<size_t>(length));
    for (; (end = received_.find('\n', end)) != std::string::npos; end = 0) {
        const char mark = received_[0];
        const std::string text = received_.substr(1, end - 1);
        received_.erase(0, end + 1);
        if (mark == stage_mark) stage_ = text;
        if (mark == fault_mark) fault_ = ", " + text;
        if (mark != result_mark) continue;
        in_case_ = false;
        return deserialise(text);
    }
    return {};
}

} // namespace arm_compute::test
