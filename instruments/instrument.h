#pragma once

#include "arm_compute/runtime/Observer.h"

#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace arm_compute::test {

struct Measurement {
    std::vector<double> raw;
    std::string unit;
    std::string unavailable{}; ///< Why there are no samples.
    bool scaled = false;       ///< Extrapolated from a counter that ran only part of the time.
};

struct TraceEvent {
    std::string track, name;
    TimeSpan time;
};

/// What the instruments found for one case. Keys are "<instrument>/<name>".
struct Readings {
    std::map<std::string, Measurement> measurements;
    std::vector<TraceEvent> trace;

    Measurement& add(const std::string& key, double value, const std::string& unit);
    /// Drops the key's samples, and any that come later: a series with holes would mislead.
    void unavailable(const std::string& key, const std::string& why);
};

/// Each instrument gets runs of its own, so that none measures another. It lives for one case.
class Instrument {
public:
    virtual ~Instrument() = default;

    /// Before the case's tensors exist.
    virtual void begin_case(Backend /*backend*/) {}
    /// Around one run. The GPU's queue is empty at both calls.
    virtual void start() = 0;
    virtual void stop(Readings& readings) = 0;
    /// After the case's tensors and function are gone.
    virtual void end_case(Readings& /*readings*/) {}
    /// An instrument that needs nothing but durations can use the benchmark's own samples instead of further runs.
    virtual bool adopt_samples(std::span<const double> /*nanoseconds*/, Readings& /*readings*/) { return false; }
};

struct InstrumentSettings {
    std::vector<std::string> pmu_events; ///< libpfm4 names, counted besides the usual ones.
};

using InstrumentFactory = std::function<std::unique_ptr<Instrument>(const InstrumentSettings&)>;

/// Makes `name` a value of --instruments. Names of one `family` write the same keys, so only one may be chosen,
/// and "all" takes the first. Returns true, so that it can initialise a static.
bool register_instrument(const std::string& name, InstrumentFactory factory, const std::string& family = {});

std::vector<std::string> instrument_names();

/// Expands "all" and "none". Throws std::invalid_argument for an unknown name or two of one family.
std::vector<std::unique_ptr<Instrument>> make_instruments(const std::vector<std::string>& names,
                                                          const InstrumentSettings& settings);

} // namespace arm_compute::test
