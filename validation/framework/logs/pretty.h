#pragma once

#include "validation/framework/logs/run_record.h"

namespace arm_compute::test {

/// The log for people, in ACL's layout.
class PrettyLog {
public:
    PrettyLog(std::ostream& out, LogLevel level, bool color) : out_(out), level_(level), color_(color) {}

    void header(const RunRecord& run) const;
    void listing(const RunRecord& run) const;
    void entry(const CaseRecord& record) const;
    void measurements(const Readings& readings) const;
    /// The devices, why cases were skipped, which did not pass, and the totals.
    void summary(const RunRecord& run) const;

private:
    enum Color { Red = 1, Green = 2, Yellow = 3, Blue = 4 };
    void line(LogLevel needed, Color color, const std::string& text) const;

    std::ostream& out_;
    LogLevel level_;
    bool color_;
};

/// For each implementation, operator and type: the largest error seen, as a share of its bound.
std::string accuracy_table(const RunRecord& run);

} // namespace arm_compute::test
