#pragma once

#include "runtime/plan.h"
#include "runtime/traversal.h"

namespace arm_compute {

/// TableLookup's plan, for any back end. `table` is a Lut's storage, or a tensor like one.
PlanPtr plan_table_lookup(const char* name, const ITensor& input, const ITensor& table, ITensor& output);

/// For the CPU: maps each byte of the input through a fixed table.
PlanPtr plan_byte_map(const char* name, const PointwiseTensors& tensors, const std::array<uint8_t, 256>& entries);

} // namespace arm_compute
