"""Each case's times over the commits of one machine, and the steps in them."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

import numpy as np
import numpy.typing as npt
import ruptures
from scipy.ndimage import median_filter
from scipy.stats import median_abs_deviation

from .store import Run

Floats = npt.NDArray[np.float64]

CONFIRMING_COMMITS = 3  # a level must last this long to be more than a bad day
LEAST_NOISE = 0.002
PENALTY = 8  # per step, in noise variances times the logarithm of the length


@dataclass
class Step:
    index: int  # the first point at the new level
    before_us: float
    after_us: float
    confirmed: bool

    @property
    def ratio(self) -> float:
        return self.after_us / self.before_us


@dataclass
class Timeline:
    machine: str
    commits: list[str]  # oldest first
    dates: list[datetime]


@dataclass
class Trend:
    name: str
    setup: str
    timeline: Timeline
    positions: list[int]  # of each point in the timeline: a case need not have run at every commit
    times_us: Floats
    steps: list[Step]

    def commit_range(self, step: Step) -> tuple[str, str]:
        """The last commit at the old level, and the first at the new."""
        last, first = self.positions[step.index - 1 : step.index + 1]
        return self.timeline.commits[last], self.timeline.commits[first]


def trends(runs: Iterable[Run], threshold: float) -> list[Trend]:
    by_machine = defaultdict(list)
    for run in runs:
        by_machine[run.machine].append(run)
    return [trend for runs in by_machine.values() for trend in _machine_trends(runs, threshold)]


def _machine_trends(runs: list[Run], threshold: float) -> Iterable[Trend]:
    dates: dict[str, datetime] = {}
    for run in sorted(runs, key=lambda run: run.date):
        dates.setdefault(run.commit, run.date)  # a commit that is run again keeps its place
    timeline = Timeline(runs[0].machine_description, list(dates), list(dates.values()))
    position = {commit: index for index, commit in enumerate(dates)}
    series: dict[tuple[str, str], dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        for setup, medians in run.medians_us.items():
            for name, median in medians.items():
                series[name, setup][position[run.commit]].append(median)
    for (name, setup), points in series.items():
        positions = sorted(points)
        times = np.array([statistics.median(points[index]) for index in positions])
        yield Trend(name, setup, timeline, positions, times, find_steps(times, threshold))


def find_steps(times_us: Floats, threshold: float) -> list[Step]:
    if len(times_us) <= CONFIRMING_COMMITS:
        return []
    logs = np.log(times_us / times_us[0])
    # Noise is read from the differences between neighbours, where a step is one outlier among many.
    noise = max(LEAST_NOISE, float(median_abs_deviation(np.diff(logs), scale="normal")) / math.sqrt(2))
    smooth = median_filter(logs, size=3, mode="nearest")
    penalty = PENALTY * noise**2 * math.log(len(logs))
    ends: list[int] = ruptures.KernelCPD("linear", min_size=1).fit(smooth).predict(pen=penalty)

    # A level that came and went within a few commits was the machine. Only the newest may still prove real.
    spans = [(a, b) for a, b in pairwise([0, *ends]) if b - a >= CONFIRMING_COMMITS or b == len(logs)]
    levels = [float(np.median(times_us[start:end])) for start, end in spans]
    steps = []
    for (start, end), (before, after) in zip(spans[1:], pairwise(levels), strict=True):
        if abs(math.log(after / before)) >= max(math.log1p(threshold), noise):
            steps.append(Step(int(start), before, after, bool(end - start >= CONFIRMING_COMMITS)))
    return steps
