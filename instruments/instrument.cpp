#include "instruments/instrument.h"

#include <fmt/format.h>

#include <strings.h>

namespace arm_compute::test {
namespace {

struct Entry {
    std::string name, family;
    InstrumentFactory factory;
};

std::vector<Entry>& registry() {
    static std::vector<Entry> entries;
    return entries;
}

bool is(const std::string& text, const std::string& name) {
    return strcasecmp(text.c_str(), name.c_str()) == 0;
}

} // namespace

Measurement& Readings::add(const std::string& key, double value, const std::string& unit) {
    Measurement& measurement = measurements[key];
    measurement.unit = unit;
    if (measurement.unavailable.empty()) measurement.raw.push_back(value);
    return measurement;
}

void Readings::unavailable(const std::string& key, const std::string& why) {
    measurements[key] = {.unavailable = why};
}

bool register_instrument(const std::string& name, InstrumentFactory factory, const std::string& family) {
    registry().push_back({name, family.empty() ? name : family, std::move(factory)});
    return true;
}

std::vector<std::string> instrument_names() {
    std::vector<std::string> names;
    for (const Entry& entry : registry()) names.push_back(entry.name);
    std::ranges::sort(names);
    return names;
}

std::vector<std::unique_ptr<Instrument>> make_instruments(const std::vector<std::string>& names,
                                                          const InstrumentSettings& settings) {
    std::map<std::string, const Entry*> by_family;
    bool all = false;
    for (const std::string& name : names) {
        all = all || is(name, "all");
        if (is(name, "all") || is(name, "none")) continue;
        const auto entry = std::ranges::find_if(registry(), [&](const Entry& known) { return is(name, known.name); });
        if (entry == registry().end())
            throw std::invalid_argument(fmt::format("'{}' is not an instrument; there are all, none, {}", name,
                                                    fmt::join(instrument_names(), ", ")));
        const Entry* const chosen = by_family.try_emplace(entry->family, &*entry).first->second;
        if (chosen != &*entry)
            throw std::invalid_argument(
                fmt::format("{} and {} measure the same thing; choose one", chosen->name, name));
    }
    if (all)
        for (const Entry& entry : registry()) by_family.try_emplace(entry.family, &entry);
    std::vector<std::unique_ptr<Instrument>> instruments;
    instruments.reserve(by_family.size());
    for (const auto& [family, entry] : by_family) instruments.push_back(entry->factory(settings));
    return instruments;
}

} // namespace arm_compute::test
