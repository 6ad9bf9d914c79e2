"""Logs of our runners (schema/log-v1.schema.json), and ACL's, whose keys are a subset of ours."""

import math
import re
import statistics
from collections import Counter
from pathlib import Path
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

from ..files import InputError, validate
from ..text import counted, significant
from .model import MICROSECONDS_PER, Case, Kernel, Log, Machine, Performance, Status, times_us

WALL_CLOCK = "Wall clock/Wall clock time"
_KERNEL = re.compile(r"(?P<instrument>\w+Timer)/(?:(?P<layer>.*)/)?(?P<name>[^/]* #(?P<order>\d{1,9}))")


class Measurement(BaseModel):
    raw: list[float | None]
    unit: str
    unavailable: str = ""
    scaled: bool = False


class Accuracy(BaseModel):
    worst_share: float | None


class Test(BaseModel):
    id: int = 0
    status: Status | None = None
    errors: list[str] = Field(default_factory=list)
    expected_errors: list[str] = Field(default_factory=list)
    infos: list[str] = Field(default_factory=list)
    replay: str = ""
    measurements: dict[str, Measurement] = Field(default_factory=dict)
    accuracy: Accuracy | None = None
    performance: Performance | None = None


class Shard(BaseModel):
    index: int = Field(ge=1)
    count: int = Field(ge=1, le=100_000)


class Run(BaseModel):
    runner: Literal["validation", "benchmark"]
    started: AwareDatetime
    shard: Shard
    selection: str
    selected: int
    interrupted: bool


class Device(BaseModel):
    name: str
    driver: str


class Host(BaseModel):
    cpu: str
    cores: int
    isa: str
    emulated: bool
    fingerprint: str
    devices: dict[str, Device]
    compiler: str
    build_type: str
    commit: str
    warnings: list[str]


class AclDocument(BaseModel):
    tests: dict[str, Test]


class Document(AclDocument):
    format_version: Literal[1]
    run: Run
    machine: Host
    summary: dict[str, int | float]
    seed: str = Field(alias="Seed")


def read_ours(document: dict[str, Any], path: Path) -> Log:
    parsed = validate(Document, document, path)
    run, host, header = parsed.run, parsed.machine, _header(document)
    devices = {back_end: f"{device.name} ({device.driver})" for back_end, device in host.devices.items()}
    description = f"{host.cpu}, {counted(host.cores, 'core')}, {host.isa}{', emulated' * host.emulated}"
    warnings = host.warnings + ["The run was interrupted before its last case."] * run.interrupted
    cases = _cases(parsed, path, header, devices, timed=run.runner == "benchmark")
    header |= {"Compiler": host.compiler, "Build type": host.build_type} | devices
    commit = None if host.commit == "unknown" else host.commit
    return Log(path, Machine(host.fingerprint, description), commit, run.started, cases, header, warnings)


def read_acl(document: dict[str, Any], path: Path) -> Log:
    parsed, header = validate(AclDocument, document, path), _header(document)
    command = header.get("CommandLine", "")
    if re.search(r"--instruments=(\S*,)?all\b", command, re.IGNORECASE):
        raise InputError(f"{path}: with --instruments=all, ACL mixes units in one list; name the instruments")
    cores = Counter(model for key, model in header.items() if re.fullmatch(r"CPU\d+", key))
    description = (
        ", ".join(f"{count} × {model}" for model, count in sorted(cores.items())) or "unnamed machine"
    )
    devices = {"CL": header.get("CL_DEVICE_VERSION", "")}
    cases = _cases(parsed, path, header, devices, timed="arm_compute_validation" not in command)
    commit = re.search(r"Git hash=(?:b')?([0-9a-f]{7,})", header.get("Version", ""))
    return Log(
        path, Machine(description, description), commit[1] if commit else None, None, cases, header, []
    )


def _header(document: dict[str, Any]) -> dict[str, str]:
    return {key: value for key, value in document.items() if isinstance(value, str)}


def _cases(
    parsed: AclDocument, path: Path, header: dict[str, str], devices: dict[str, str], timed: bool
) -> dict[str, Case]:
    """`timed` is false for validation, whose clock also covers the reference and the comparison."""
    cases = {}
    for name, test in parsed.tests.items():
        implementation, operator, *_ = [*name.partition("@")[0].split("/"), ""]
        status = test.status or ("failed" if test.errors else "passed")
        messages = list(filter(None, test.errors + test.expected_errors + test.infos))
        case = cases[name] = Case(name, implementation, operator, status, messages, test.replay)
        case.error_share = test.accuracy.worst_share if test.accuracy else None
        if timed and status == "passed":
            clock = _add_measurements(case, test.measurements, path)
            case.performance = performance = test.performance
            threads = performance.threads if performance else header.get("Threads", "1")
            cache = "cold cache" if performance and performance.cache == "cold" else ""
            setup = [
                f"{threads} thread{'s' * (str(threads) != '1')}",
                cache,
                devices.get(implementation),
                clock,
            ]
            case.setup = ", ".join(filter(None, setup))
    return cases


def _add_measurements(case: Case, measurements: dict[str, Measurement], path: Path) -> str:
    """Returns the name of the clock, if the samples are not wall time."""
    launches = []
    for key, measurement in measurements.items():
        match = _KERNEL.fullmatch(key)
        if measurement.unavailable or not (match or key == WALL_CLOCK):
            if not key.endswith(" imbalance"):
                case.counters[key] = _describe(measurement)
        elif measurement.unit not in MICROSECONDS_PER:
            raise InputError(f"{path}: {case.name}: {key}: {measurement.unit!r} is not a unit of time")
        elif match:
            launches.append((match, times_us(measurement.raw, measurement.unit)))
        else:
            case.samples_us = times_us(measurement.raw, measurement.unit)

    launches.sort(key=lambda launch: (launch[0]["instrument"], int(launch[0]["order"])))
    launches = [(match, times) for match, times in launches if times]
    for match, times in launches:
        imbalance = _median(measurements.get(f"{match[0]} imbalance"))
        layer = match["layer"] or ""
        case.kernels.append(
            Kernel(match["instrument"], layer, match["name"], statistics.median(times), imbalance)
        )
    if case.samples_us or not launches:
        return ""
    # ACL's users often run a kernel timer in place of the wall clock.
    instrument = case.kernels[0].instrument
    per_kernel = [times for match, times in launches if match["instrument"] == instrument]
    case.samples_us = [sum(iteration) for iteration in zip(*per_kernel, strict=False)]
    return f"sum of {instrument}"


def _median(measurement: Measurement | None) -> float | None:
    raw = measurement.raw if measurement else []
    finite = [value for value in raw if value is not None and math.isfinite(value)]
    return statistics.median(finite) if finite else None


def _describe(measurement: Measurement) -> str:
    median = _median(measurement)
    if median is None:
        return f"unavailable: {measurement.unavailable or 'no samples'}"
    return f"{significant(median)} {measurement.unit}{' (scaled)' * measurement.scaled}"
