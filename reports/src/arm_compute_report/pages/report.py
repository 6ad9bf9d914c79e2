"""The report of one or more logs."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..files import InputError
from ..logs.model import Case, Log
from . import plots, tables
from .render import write_page

HISTOGRAM_BINS = 24


@dataclass
class Distribution:
    low_us: float
    high_us: float
    spread: float  # interquartile range over the median
    outline: str  # SVG path of the histogram, in a box HISTOGRAM_BINS wide and 20 high


def distribution(case: Case) -> Distribution:
    samples = np.sort(case.samples_us)
    quarter = len(samples) // 4
    lower, upper = samples[quarter], samples[-1 - quarter]
    # One long stall would squeeze the rest into a single bin, so the last bin takes the far tail.
    low, high = samples[0], min(samples[-1], max(upper + 5 * (upper - lower), 1.05 * upper))
    position = (np.minimum(samples, high) - low) / ((high - low) or 1)
    counts = np.bincount((position * (HISTOGRAM_BINS - 1)).round().astype(int), minlength=HISTOGRAM_BINS)
    tops = 20 - np.ceil(20 * counts / counts.max()).astype(int)
    outline = "M0 20" + "".join(f"V{top}h1" for top in tops.tolist()) + "V20z"
    return Distribution(low, high, (upper - lower) / case.median_us, outline)


def write_report(logs: list[Log], folder: Path, title: str) -> Path:
    rows = [(log, case) for log in logs for case in log.cases.values()]
    cases = [case for _, case in rows]
    if not cases:
        raise InputError(f"{', '.join(str(log.path) for log in logs)}: no case ran")
    implementations = tables.implementations(cases)
    ratios, sweeps = tables.peer_ratios(logs), tables.thread_scaling(logs)
    summaries = tables.peer_summaries(ratios)
    skipped = [case for case in cases if case.status == "skipped"]
    return write_page(
        "report.html",
        folder,
        title=title,
        logs=logs,
        warnings=dict.fromkeys(warning for log in logs for warning in log.warnings),
        totals=Counter(map(tables.outcome, cases)),
        implementations=implementations,
        matrix=tables.pass_matrix(cases),
        failures=[(log, case) for log, case in rows if case.failed],
        skip_reasons=Counter((case.implementation, "".join(case.messages[:1])) for case in skipped),
        timings=[(log, case, distribution(case)) for log, case in rows if case.samples_us],
        breakdowns=tables.breakdowns,
        histogram_bins=HISTOGRAM_BINS,
        ratios=ratios,
        peer_summaries=summaries,
        peer_plot=plots.peers(summaries) if summaries else None,
        rooflines=plots.rooflines(logs, implementations),
        sweeps=sweeps,
        scaling_plot=plots.scaling(sweeps) if sweeps else None,
    )
