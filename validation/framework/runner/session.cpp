#include "validation/framework/runner/session.h"

#include "validation/framework/runner/shrink.h"

#include <fmt/core.h>

#include <iostream>

namespace arm_compute::test {

Session::Session(const Runner& runner, const Options& options)
    : runner_(runner), run_{options, select_cases(options)}, logs_(run_),
      pool_(options, runner.body, [this] { logs_.show_progress(run_.cases.size(), cases().size(), elapsed()); }) {}

double Session::elapsed() const {
    return static_cast<double>(now_ns() - started_) / 1e9;
}

void Session::schedule(size_t index) {
    tickets_[index].push_back(pool_.submit(cases()[index].name));
}

const CaseResult* Session::await(size_t index) {
    const auto tickets = tickets_.extract(index);
    if (!tickets) return finished_.contains(index) ? &finished_[index]->result : nullptr;
    std::vector<CaseResult> rounds;
    for (const WorkerPool::Ticket ticket : tickets.mapped()) {
        std::optional<CaseResult> round = stopping_ ? std::nullopt : pool_.wait(ticket);
        if (!round) {
            run_.interrupted = true;
            return nullptr;
        }
        rounds.push_back(std::move(*round));
    }
    auto decisive = std::ranges::find_if(rounds, &CaseResult::is_bad);
    if (decisive == rounds.end()) decisive = std::ranges::find(rounds, Outcome::Skipped, &CaseResult::outcome);
    CaseResult result = decisive != rounds.end() ? std::move(*decisive)
                        : rounds.size() == 1     ? std::move(rounds[0])
                                                 : runner_.merge(std::move(rounds));

    const SelectedCase& selected = cases()[index];
    if (result.device)
        run_.devices.try_emplace(std::string(to_string(Case::parse(selected.name).implementation->backend)),
                                 *result.device);
    if (result.is_bad()) {
        result.replay = replay_command(selected.name);
        add_smallest_failure(selected.name, result);
        stopping_ = options().stop_on_error;
    }
    // --gtest_repeat runs a case again. The log keeps one entry for it, and a failure stays.
    CaseRecord*& record = finished_[index];
    if (!record) record = &run_.cases.emplace_back(CaseRecord{selected, {}});
    if (!record->result.is_bad()) record->result = std::move(result);
    logs_.add(*record);
    return &record->result;
}

std::string Session::replay_command(const std::string& name) const {
    const Options& o = options();
    const Case c = Case::parse(name);
    const Backend backend = c.implementation->backend;
    std::vector<std::string> words = o.worker_launcher;
    words.insert(words.end(), {o.command_line[0], "--case=" + name, fmt::format("--seed={}", o.seed)});
    if (!o.worker_launcher.empty()) words.emplace_back("--jobs=0");
    if (backend == Backend::NEON) words.push_back("--isa=" + run_.machine.isa);
    if (c.threads == 0 && o.threads[0] != 1) words.push_back(fmt::format("--threads={}", o.threads[0]));
    if (!o.device.name.empty()) words.push_back("--device=" + o.device.name);
    if (o.device.minimum_limits) words.emplace_back("--minimum-limits");
    if (std::ranges::count(o.required, backend) > 0) words.push_back(fmt::format("--require={}", to_string(backend)));
    if (o.error_on_missing_assets) words.emplace_back("--error-on-missing-assets");
    if (!o.assets.empty()) words.push_back(o.assets);
    return shell_command(words);
}

void Session::add_smallest_failure(const std::string& name, CaseResult& result) {
    const Case c = Case::parse(name);
    // Only a failure in one of the checks has a smaller form, and only the first few are worth the wait.
    const bool in_a_check =
        result.outcome != Outcome::Timeout && result.errors.at(0).starts_with("In ") && c.group != "Invalid";
    if (!options().shrink || !in_a_check || shrinks_left_ == 0) return;
    --shrinks_left_;
    constexpr double patience_seconds = 20;
    const double deadline = elapsed() + patience_seconds;
    std::string error;
    const Case smallest = shrink(c, [&](const std::string& candidate) {
        const auto tried =
            elapsed() < deadline && !stop_signalled() ? pool_.wait(pool_.submit(candidate, true)) : std::nullopt;
        if (!tried || tried->outcome != result.outcome) return false;
        error = tried->errors.at(0);
        return true;
    });
    if (!error.empty())
        result.infos.push_back(
            fmt::format("Smallest failing case found: {}\n{}", replay_command(smallest.name()), error));
}

void Session::run_random_cases() {
    const auto next_name = random_cases(options());
    std::vector<SelectedCase>& drawn = run_.selection.cases;
    for (size_t awaited = 0;; ++awaited) {
        while (drawn.size() <= awaited + 2 * options().jobs && elapsed() < options().random_seconds) {
            const std::optional<std::string> name = next_name();
            if (!name) break;
            drawn.push_back({drawn.size(), Mode::All, *name});
            schedule(drawn.size() - 1);
        }
        run_.selection.total = drawn.size();
        if (awaited == drawn.size() || !await(awaited)) return;
    }
}

int Session::exit_status() const {
    const auto any = [&](const auto& test) { return std::ranges::any_of(run_.cases, test, &CaseRecord::result); };
    if (run_.interrupted || any(&CaseResult::is_bad)) return 1;
    if (any([](const CaseResult& result) {
            return result.outcome == Outcome::Passed || result.infos.at(0) == configured_only;
        }))
        return 0;
    std::cerr << (run_.cases.empty() ? "error: nothing ran: no case is selected\n"
                                     : "error: nothing ran: every selected case was skipped\n");
    return 2;
}

int Session::run() {
    const Options& o = options();
    if (o.list_tests) {
        logs_.finish("");
        if (cases().empty()) throw UsageError("no case is selected");
        return 0;
    }
    catch_stop_signals();
    logs_.begin();
    if (o.random_seconds > 0)
        run_random_cases();
    else if (!runner_.drive(*this))
        return 0;
    run_.interrupted = run_.interrupted || !tickets_.empty(); // As by --gtest_fail_fast.
    run_.seconds = elapsed();
    logs_.finish((runner_.table ? runner_.table(run_) : "") + (o.accuracy_table ? accuracy_table(run_) : ""));
    return exit_status();
}

} // namespace arm_compute::test
