#pragma once

#include "arm_compute/graph/Executor.h"
#include "arm_compute/graph/Graph.h"
#include "arm_compute/graph/PassManager.h"
#include "arm_compute/graph/frontend/Layers.h"
#include "arm_compute/graph/frontend/Stream.h"
#include "arm_compute/graph/frontend/SubStream.h"
#include "arm_compute/graph/printers/DotGraphPrinter.h"
