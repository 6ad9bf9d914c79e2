"""What every log format is read into. Times are in microseconds."""

import statistics
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

Status = Literal["passed", "failed", "crashed", "timeout", "skipped"]
MICROSECONDS_PER = {"ns": 1e-3, "us": 1.0, "ms": 1e3, "s": 1e6}

# Bounded, so that sums and ratios stay finite.
LARGEST = 1e30
SMALLEST = 1e-9
Quantity = Annotated[float, Field(ge=0, le=LARGEST)]


class Roofline(BaseModel):
    peak_gflops: Quantity
    copy_gbytes_per_second: Quantity
    bound: Literal["compute", "memory"]
    share: Quantity


class Performance(BaseModel):
    threads: int = Field(ge=0, le=1 << 20)
    cache: str
    stop_reason: str
    cpu_us: Quantity
    configure_us: Quantity
    first_run_us: Quantity
    gflops: Quantity
    gbytes_per_second: Quantity
    roofline: Roofline | None = None


@dataclass
class Kernel:
    instrument: str
    layer: str  # empty outside a graph
    name: str
    median_us: float
    imbalance_percent: float | None


@dataclass
class Case:
    name: str
    implementation: str
    operator: str
    status: Status
    messages: list[str] = field(default_factory=list)
    replay: str = ""
    samples_us: list[float] = field(default_factory=list)
    setup: str = ""  # threads, cache state, device and clock: times compare only when these are equal
    kernels: list[Kernel] = field(default_factory=list)
    counters: dict[str, str] = field(default_factory=dict)
    error_share: float | None = None
    performance: Performance | None = None

    @property
    def failed(self) -> bool:
        return self.status not in ("passed", "skipped")

    @cached_property
    def median_us(self) -> float:
        return statistics.median(self.samples_us)


@dataclass(frozen=True)
class Machine:
    fingerprint: str
    description: str = field(compare=False)


@dataclass
class Log:
    path: Path
    machine: Machine
    commit: str | None
    started: datetime | None
    cases: dict[str, Case]
    header: dict[str, str]
    warnings: list[str]


def times_us(raw: list[float | None], unit: str) -> list[float]:
    """The samples that are times: a null, a NaN or a zero from a coarse clock is none."""
    scale = MICROSECONDS_PER[unit]
    return [value * scale for value in raw if value is not None and SMALLEST < value < LARGEST]
