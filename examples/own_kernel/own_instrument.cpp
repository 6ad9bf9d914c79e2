// Your own instrument: --instruments=context_switches
#include "instruments/instrument.h"

#include <sys/resource.h>

using namespace arm_compute::test;

class ContextSwitches : public Instrument {
public:
    void start() override { at_start_ = so_far(); }
    void stop(Readings& readings) override {
        readings.add("Kernel/Context switches", so_far() - at_start_, "switches");
    }

private:
    static double so_far() {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return static_cast<double>(usage.ru_nvcsw + usage.ru_nivcsw);
    }

    double at_start_ = 0;
};

static const bool registered = register_instrument(
    "context_switches", [](const InstrumentSettings&) { return std::make_unique<ContextSwitches>(); });
