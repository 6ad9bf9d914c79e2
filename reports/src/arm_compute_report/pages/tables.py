"""The figures that the report derives from several cases at once."""

import re
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass

from ..logs.model import Case, Log

BACK_ENDS = ("NEON", "CL", "GC")


@dataclass
class PeerRatio:
    ours: Case
    peer: Case

    @property
    def speedup(self) -> float:
        return self.peer.median_us / self.ours.median_us


@dataclass
class PeerSummary:
    back_end: str
    peer: str
    speedups: list[float]

    @property
    def geometric_mean(self) -> float:
        return statistics.geometric_mean(self.speedups)


@dataclass
class Scaling:
    name: str
    times_us: dict[int, float]  # by thread count, ascending

    @property
    def speedups(self) -> dict[int, float]:
        first = self.times_us[min(self.times_us)]
        return {threads: first / time for threads, time in self.times_us.items()}

    @property
    def efficiency(self) -> float:
        most = max(self.times_us)
        return self.speedups[most] * min(self.times_us) / most


@dataclass
class Share:
    label: str
    time_us: float
    fraction: float
    imbalance_percent: float | None = None


def implementations(cases: list[Case]) -> list[str]:
    present = {case.implementation for case in cases}
    return [name for name in BACK_ENDS if name in present] + sorted(present.difference(BACK_ENDS))


def outcome(case: Case) -> str:
    return "failed" if case.failed else case.status


def pass_matrix(cases: list[Case]) -> dict[str, dict[str, Counter[str]]]:
    """Outcomes by operator and implementation. Operators with failures come first."""
    matrix: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for case in sorted(cases, key=lambda case: (not case.failed, case.operator)):
        matrix[case.operator][case.implementation][outcome(case)] += 1
    return matrix


def peer_ratios(logs: list[Log]) -> list[PeerRatio]:
    """Pairs the cases of one log that differ only in their implementation. Losses come first."""
    same_work = defaultdict(list)
    for index, log in enumerate(logs):
        for case in log.cases.values():
            if case.samples_us:
                same_work[index, case.name.partition("/")[2]].append(case)
    ratios = [
        PeerRatio(ours, peer)
        for cases in same_work.values()
        for ours in cases
        if ours.implementation in BACK_ENDS
        for peer in cases
        if peer.implementation not in BACK_ENDS
    ]
    return sorted(ratios, key=lambda ratio: ratio.speedup)


def peer_summaries(ratios: list[PeerRatio]) -> list[PeerSummary]:
    speedups = defaultdict(list)
    for ratio in ratios:
        speedups[ratio.ours.implementation, ratio.peer.implementation].append(ratio.speedup)
    return [PeerSummary(*pair, values) for pair, values in sorted(speedups.items())]


def thread_scaling(logs: list[Log]) -> list[Scaling]:
    """Cases that ran on one machine with several thread counts. The least efficient come first."""
    times: dict[tuple[str, str], dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for log in logs:
        for case in log.cases.values():
            if case.samples_us and case.performance and case.performance.threads:
                name = re.sub(r"[:@]Threads=\d+$", "", case.name)
                times[log.machine.fingerprint, name][case.performance.threads].append(case.median_us)
    sweeps = [
        Scaling(name, {threads: statistics.median(by_threads[threads]) for threads in sorted(by_threads)})
        for (_, name), by_threads in times.items()
        if len(by_threads) > 1
    ]
    return sorted(sweeps, key=lambda sweep: sweep.efficiency)


def breakdowns(case: Case) -> dict[str, list[Share]]:
    """Where the time goes, by layer and by kernel, for each timer that ran."""
    tables = {}
    for instrument in dict.fromkeys(kernel.instrument for kernel in case.kernels):
        kernels = [kernel for kernel in case.kernels if kernel.instrument == instrument]
        total = sum(kernel.median_us for kernel in kernels)
        layers: dict[str, float] = defaultdict(float)
        for kernel in kernels:
            layers[kernel.layer] += kernel.median_us
        if any(layers):
            tables[f"Layers ({instrument})"] = [
                Share(layer or "outside any layer", time, time / total) for layer, time in layers.items()
            ]
        tables[f"Kernels ({instrument})"] = [
            Share(
                f"{k.layer}/{k.name}".removeprefix("/"), k.median_us, k.median_us / total, k.imbalance_percent
            )
            for k in kernels
        ]
    return tables
