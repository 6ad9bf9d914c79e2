"""Google Benchmark's JSON output. Each repetition is one sample."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from ..files import validate
from ..text import counted
from .model import Case, Log, Machine, times_us


class Row(BaseModel):
    name: str
    run_name: str = ""
    aggregate_name: str = ""
    real_time: float | None = None
    time_unit: Literal["ns", "us", "ms", "s"] = "ns"
    error_occurred: bool = False
    error_message: str = ""
    skipped: bool = False
    skip_message: str = ""


class Context(BaseModel):
    date: datetime | None = None
    host_name: str = "unnamed machine"
    num_cpus: int = 1
    cpu_scaling_enabled: bool = False


class Document(BaseModel):
    context: Context
    benchmarks: list[Row]


def read(document: dict[str, Any], path: Path) -> Log:
    parsed = validate(Document, document, path)
    rows_by_name = defaultdict(list)
    for row in parsed.benchmarks:
        if row.aggregate_name in ("", "median"):
            rows_by_name[row.run_name or row.name].append(row)
    cases = {name: _case(name, rows) for name, rows in rows_by_name.items()}

    context = parsed.context
    # The format names no processor, so only the host's name tells machines apart.
    description = f"{context.host_name}, {counted(context.num_cpus, 'core')}"
    header = {key: str(value) for key, value in document["context"].items() if key != "caches"}
    warnings = ["Frequency scaling was on."] * context.cpu_scaling_enabled
    return Log(path, Machine(description, description), None, context.date, cases, header, warnings)


def _case(name: str, rows: list[Row]) -> Case:
    case = Case(name, "Google Benchmark", name.partition("/")[0], "passed")
    case.messages = list(dict.fromkeys(filter(None, (row.error_message or row.skip_message for row in rows))))
    if any(row.error_occurred for row in rows):
        case.status = "failed"
    elif any(row.skipped for row in rows):
        case.status = "skipped"
    else:
        # With --benchmark_report_aggregates_only, the median is all there is.
        repetitions = [row for row in rows if not row.aggregate_name] or rows
        case.samples_us = [time for row in repetitions for time in times_us([row.real_time], row.time_unit)]
    return case
