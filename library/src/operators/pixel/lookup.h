#pragma once

#include "runtime/plan.h"

namespace arm_compute {

/// TableLookup's plan, for any back end. `table` is a Lut's storage, or a tensor like one.
PlanPtr plan_table_lookup(const char* name, const ITensor& input, const ITensor& table, ITensor& output);

} // namespace arm_compute
