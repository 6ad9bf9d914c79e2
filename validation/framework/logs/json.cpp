#include "validation/framework/logs/json.h"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

namespace arm_compute::test {
namespace {

using Json = nlohmann::ordered_json;

/// Text that is not UTF-8 (a path, a driver's message) must not cost us the log.
std::string to_text(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// An ordered object looks for an existing key in linear time; ours are known to be new.
void append(Json& object, const std::string& key, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

// Each struct's fields are listed once, for writing and for reading.
void fields(Accuracy& a, const auto& field) {
    field("worst_share", a.worst_share), field("checked", a.checked), field("elements", a.elements);
}
void fields(Roofline& r, const auto& field) {
    field("peak_gflops", r.peak_gflops), field("copy_gbytes_per_second", r.copy_gbytes_per_second),
        field("bound", r.bound), field("share", r.share);
}
void fields(Performance& p, const auto& field) {
    field("threads", p.threads), field("cache", p.cache), field("batch", p.batch), field("stop_reason", p.stop_reason);
    field("median_us", p.median_us), field("interval_us", p.interval_us), field("round_medians_us", p.round_medians_us);
    field("cpu_us", p.cpu_us), field("configure_us", p.configure_us), field("first_run_us", p.first_run_us);
    field("operations", p.operations), field("bytes", p.bytes), field("gflops", p.gflops),
        field("gbytes_per_second", p.gbytes_per_second);
    field("roofline", p.roofline), field("samples_ns", p.samples_ns), field("round_cpu_us", p.round_cpu_us);
}
void fields(Measurement& m, const auto& field) {
    field("raw", m.raw), field("unit", m.unit), field("unavailable", m.unavailable), field("scaled", m.scaled);
}
void fields(TraceEvent& e, const auto& field) {
    field("track", e.track), field("name", e.name), field("start", e.time.start), field("end", e.time.end);
}
void fields(DeviceInfo& d, const auto& field) {
    field("name", d.name), field("version", d.version), field("driver", d.driver);
}
void fields(CaseResult& r, const auto& field) {
    field("status", r.outcome), field("errors", r.errors), field("infos", r.infos),
        field("measurements", r.readings.measurements);
    field("seconds", r.seconds), field("accuracy", r.accuracy), field("performance", r.performance);
    field("trace", r.readings.trace), field("device", r.device);
}

template <class T>
concept Record = requires(T& value) { fields(value, [](const char*, auto&) {}); };
template <class T>
concept List = requires(T& value) { value.emplace_back(); };
template <class T>
concept Optional = requires(T& value) { value.has_value(); };
template <class T>
concept Map = requires { typename T::mapped_type; };

template <class T>
Json write(const T& value) {
    Json json = List<T> ? Json::array() : Json::object();
    if constexpr (Record<T>) {
        fields(const_cast<T&>(value), [&]<class Field>(const char* key, const Field& field) {
            if constexpr (!Optional<Field>)
                json[key] = write(field);
            else if (field)
                json[key] = write(*field);
        });
    } else if constexpr (List<T>) {
        for (const auto& item : value) json.push_back(write(item));
    } else if constexpr (Map<T>) {
        for (const auto& [key, item] : value) append(json, key, write(item));
    } else if constexpr (std::is_same_v<T, double>) {
        json = std::abs(value) < 0x1p62 && value == std::rint(value) ? Json(static_cast<int64_t>(value))
                                                                     : Json(value); // Not finite: null.
    } else {
        json = value;
    }
    return json;
}

template <class T>
void read(const Json& json, T& value) {
    if constexpr (Record<T>)
        fields(value, [&](const char* key, auto& field) {
            if (json.contains(key)) read(json[key], field);
        });
    else if constexpr (Optional<T>)
        read(json, value.emplace());
    else if constexpr (List<T>)
        for (const Json& item : json) read(item, value.emplace_back());
    else if constexpr (Map<T>)
        for (const auto& [key, item] : json.items()) read(item, value[key]);
    else if constexpr (std::is_same_v<T, double>)
        value = json.is_null() ? NAN : json.get<double>();
    else
        json.get_to(value);
}

Json test_entry(const CaseRecord& record) {
    Json entry{{"id", record.selected.id}};
    entry.update(write(record.result));
    entry["status"] = to_string(record.result.outcome);
    entry["expected_errors"] = Json::array();
    if (!record.result.replay.empty()) entry["replay"] = record.result.replay;
    entry.erase("trace");
    entry.erase("device");
    if (record.result.performance)
        for (const char* key : {"samples_ns", "round_cpu_us"}) entry["performance"].erase(key);
    for (Json& measurement : entry["measurements"]) {
        if (measurement["unavailable"].get_ref<std::string&>().empty()) measurement.erase("unavailable");
        if (!measurement["scaled"].get<bool>()) measurement.erase("scaled");
    }
    return entry;
}

Json machine_entry(const RunRecord& run) {
    const Machine& m = run.machine;
    return {{"cpu", m.cpu},
            {"architecture", m.architecture},
            {"cores", m.cores},
            {"isa", m.isa},
            {"emulated", m.emulated},
            {"fingerprint", m.fingerprint},
            {"devices", write(run.devices)},
            {"compiler", m.compiler},
            {"build_type", m.build_type},
            {"commit", m.commit},
            {"kernel", m.kernel},
            {"governor", m.governor ? Json(*m.governor) : Json()},
            {"load", m.load ? Json(*m.load) : Json()},
            {"warnings", m.warnings}};
}

} // namespace

std::string json_log(const RunRecord& run) {
    const Options& options = run.options;
    Json log;
    for (const auto& [key, value] : run.header()) log[key] = value;
    log["format_version"] = 1;
    log["run"] = {{"runner", options.runner == RunnerKind::Validation ? "validation" : "benchmark"},
                  {"started", fmt::format("{:%FT%TZ}", fmt::gmtime(run.started))},
                  {"shard", {{"index", options.shard_index}, {"count", options.shard_count}}},
                  {"selection", fmt::format("{:016x}", run.selection.hash)},
                  {"selected", run.selection.total},
                  {"interrupted", run.interrupted}};
    log["machine"] = machine_entry(run);
    Json tests = Json::object();
    if (options.list_tests) {
        std::optional<size_t> previous; // A sweep over threads repeats an id.
        for (const SelectedCase& c : run.selection.cases)
            if (std::exchange(previous, c.id) != c.id)
                append(tests, std::to_string(c.id),
                       {{"name", c.name}, {"mode", to_string(c.mode)}, {"status", "ACTIVE"}});
        log["list_tests"] = std::move(tests);
        return to_text(log);
    }
    for (const CaseRecord& record : run.cases) append(tests, record.selected.name, test_entry(record));
    log["tests"] = std::move(tests);
    Json& summary = log["summary"] = {{"total", run.cases.size()}};
    for (const Outcome outcome :
         {Outcome::Passed, Outcome::Failed, Outcome::Crashed, Outcome::Timeout, Outcome::Skipped})
        summary[std::string(to_string(outcome))] = run.count(outcome);
    summary["seconds"] = run.seconds;
    return to_text(log);
}

std::string trace_log(const RunRecord& run) {
    Json events = Json::array();
    std::map<std::string, size_t> tracks;
    for (const CaseRecord& record : run.cases)
        for (const TraceEvent& event : record.result.readings.trace)
            events.push_back({{"ph", "X"},
                              {"pid", 1},
                              {"tid", tracks.try_emplace(event.track, tracks.size() + 1).first->second},
                              {"name", event.track == "Runs" ? record.selected.name : event.name},
                              {"ts", static_cast<double>(event.time.start) / 1e3},
                              {"dur", static_cast<double>(event.time.duration()) / 1e3}});
    for (const auto& [name, id] : tracks)
        events.push_back({{"ph", "M"}, {"pid", 1}, {"tid", id}, {"name", "thread_name"}, {"args", {{"name", name}}}});
    return to_text({{"displayTimeUnit", "ns"}, {"traceEvents", events}});
}

std::string serialise(const CaseResult& result) {
    return to_text(write(result));
}

CaseResult deserialise(std::string_view text) {
    CaseResult result;
    read(Json::parse(text), result);
    return result;
}

} // namespace arm_compute::test
