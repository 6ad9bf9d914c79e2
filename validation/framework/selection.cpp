#include "validation/framework/selection.h"

#include "datasets/assets.h"

#include <fmt/core.h>

#include <regex>
#include <unordered_set>

namespace arm_compute::test {
namespace {

std::function<bool(const std::string&)> name_filter(const std::string& pattern) {
    // Most filters are plain text, which needs no regular expression and is far quicker without.
    if (pattern.find_first_of("\\^$.|?*+()[]{}") == std::string::npos)
        return [pattern](const std::string& name) { return name.find(pattern) != std::string::npos; };
    try {
        return [regex = std::regex(pattern, std::regex::nosubs | std::regex::optimize)](const std::string& name) {
            return std::regex_search(name, regex);
        };
    } catch (const std::regex_error& error) {
        throw UsageError(fmt::format("--filter: '{}' is not a regular expression: {}", pattern, error.what()));
    }
}

bool mode_selects(Mode wanted, Mode tag) {
    return wanted == tag ||
           (tag != Mode::Disabled && wanted != Mode::Disabled && (wanted == Mode::All || tag == Mode::All));
}

/// Applies the filters, the sweep over threads and the shard to the cases it is offered.
class Selector {
public:
    explicit Selector(const Options& options)
        : options_(options), matches_(name_filter(options.filter)), ids_(options.filter_id) {}

    bool wants(size_t id) const { return ids_.contains(id); }

    void offer(size_t id, Mode mode, Case c) {
        const bool sweep = options_.threads.size() > 1 && c.threads == 0 && c.implementation->backend == Backend::NEON;
        for (const unsigned threads : sweep ? options_.threads : std::vector{c.threads}) {
            c.threads = threads;
            std::string name = c.name();
            if (!matches_(name) || !seen_.insert(name).second) continue;
            selection.hash = stable_hash(name, selection.hash + 1);
            if (selection.total++ % options_.shard_count == options_.shard_index - 1)
                selection.cases.push_back({id, mode, std::move(name)});
        }
    }

    Selection selection;

private:
    const Options& options_;
    std::function<bool(const std::string&)> matches_;
    IdFilter ids_;
    std::unordered_set<std::string> seen_;
};

Case checked_case(const std::string& name, const char* flag) {
    try {
        Case c = Case::parse(name);
        if (const std::string why = c.problem().invalid; !why.empty() && c.group != "Invalid") throw UsageError(why);
        return c;
    } catch (const MissingAsset&) {
        return Case::parse(name); // Skipped or failed when it runs, like any other.
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}: {}", flag, error.what()));
    }
}

} // namespace

IdFilter::IdFilter(std::string_view list) {
    const auto bad = [&] {
        return UsageError(fmt::format("--filter-id: '{}' is not a list like 3,7 or 10,...,20 or 1-5", list));
    };
    const auto id = [&](const std::string& text, size_t if_empty) {
        const auto value = text.empty() ? if_empty : parse_count(text);
        if (!value) throw bad();
        return *value;
    };
    // ACL's "10,...,20" becomes one item, "10...20".
    std::string joined(list);
    for (const std::string_view spaced : {",...", "...,"})
        for (size_t at = 0; (at = joined.find(spaced, at)) != std::string::npos;)
            joined.replace(at, spaced.size(), "...");
    for (const std::string& item : split(joined, ',')) {
        const size_t dots = item.find("..."), at = std::min(dots, item.find('-'));
        if (item.empty() || (dots == std::string::npos && (item.starts_with('-') || item.ends_with('-')))) throw bad();
        if (at == std::string::npos)
            ranges_.emplace_back(id(item, 0), id(item, 0));
        else
            ranges_.emplace_back(id(item.substr(0, at), 0), id(item.substr(at + (at == dots ? 3 : 1)), SIZE_MAX));
        if (ranges_.back().first > ranges_.back().second) throw bad();
    }
}

bool IdFilter::contains(size_t id) const {
    return ranges_.empty() ||
           std::ranges::any_of(ranges_, [&](const auto& range) { return range.first <= id && id <= range.second; });
}

Selection select_cases(const Options& options) {
    Selector selector(options);
    size_t id = 0;
    for (const std::string& name : options.cases) {
        if (const Case c = checked_case(name, "--case"); selector.wants(id)) selector.offer(id, Mode::All, c);
        ++id;
    }
    for (const std::string& file : options.models) {
        const std::string keys = (options.model_keys.empty() ? "" : ":") + options.model_keys;
        Case c = checked_case("NEON/Model@File=" + escaped(file) + keys, "--model");
        for (const Implementation* implementation : implementations()) {
            if (implementation->fixture != c.fixture->name) continue;
            c.implementation = implementation;
            if (selector.wants(id)) selector.offer(id, Mode::All, c);
            ++id;
        }
    }
    if (id > 0 || options.random_seconds > 0) return std::move(selector.selection);
    for (const Implementation* implementation : implementations()) {
        const Fixture& fixture = fixture_of(*implementation);
        for (const Suite& suite : fixture.suites) {
            const auto tag = options.runner == RunnerKind::Validation ? suite.validated : suite.timed;
            if (!tag || (suite.name == "Invalid" && !implementation->validate)) continue;
            const Dataset dataset = suite.dataset();
            for (size_t row = 0; row < dataset.size() && mode_selects(options.mode, *tag); ++row) {
                if (!selector.wants(id + row)) continue;
                Case c{implementation, &fixture, suite.name, {}};
                dataset.fill(row, c.given);
                selector.offer(id + row, *tag, std::move(c));
            }
            id += dataset.size();
        }
    }
    return std::move(selector.selection);
}

std::function<std::optional<std::string>()> random_cases(const Options& options) {
    return [all = implementations(), matches = name_filter(options.filter), seen = std::unordered_set<uint64_t>(),
            random = Random(stable_hash(std::to_string(options.shard_index),
                                        options.seed))]() mutable -> std::optional<std::string> {
        constexpr size_t attempts = 20'000;
        constexpr double most_terms = 4e6; // Keeps each case quick enough for many to run.
        for (size_t attempt = 0; attempt < attempts; ++attempt) {
            const Implementation* const implementation = random.pick(all);
            Case c{implementation, &fixture_of(*implementation), "RunRandom", {}};
            // Leaving some keys at their defaults reaches the fast paths that those take.
            for (const Parameter& parameter : c.fixture->parameters)
                if (random.unit() < 0.75) c.given.set(parameter.key, parameter.draw(random));
            std::string name = c.name();
            if (!matches(name)) continue;
            const Problem problem = c.problem();
            const double terms = static_cast<double>(problem.outputs.at(0).tensor.shape.total_size()) *
                                 static_cast<double>(problem.terms);
            if (problem.invalid.empty() && std::max(terms, problem.bytes()) <= most_terms &&
                seen.insert(stable_hash(name)).second)
                return name;
        }
        return {};
    };
}

} // namespace arm_compute::test
