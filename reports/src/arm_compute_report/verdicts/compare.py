"""A verdict for every case of two sets of logs."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from ..files import InputError
from ..logs.model import Case, Log
from ..text import counted
from . import estimate
from .estimate import Estimate

# With fewer on a side, even samples that do not overlap at all arise by chance more than once in 100.
LEAST_SAMPLES = 5
INCONCLUSIVE = "inconclusive at this noise"

Estimator = Callable[[list[Case], list[Case]], Estimate]


class Verdict(StrEnum):
    """In the order of the output: the most urgent first."""

    NEW_FAILURE = "new failure"
    SLOWER = "slower"
    STILL_FAILING = "still failing"
    VANISHED = "vanished"
    UNDECIDED = "undecided"
    FASTER = "faster"
    FIXED = "fixed"
    ADDED = "added"
    SAME = "same"
    PASSED = "passed"  # on both sides, and not timed
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Policy:
    threshold: float = 0.03  # the smallest change that matters
    false_alarm_rate: float = 0.01  # for the whole comparison, however many cases it has
    drift: float = 0  # a smaller change may be the machine's, however significant


@dataclass
class Finding:
    name: str
    verdict: Verdict
    reason: str = ""
    base_us: float | None = None
    new_us: float | None = None
    runs: tuple[int, int] = (0, 0)
    estimate: Estimate | None = None


@dataclass
class Comparison:
    findings: list[Finding]
    warnings: list[str]
    policy: Policy

    def __post_init__(self) -> None:
        by_status = self.has(Verdict.NEW_FAILURE, Verdict.STILL_FAILING, Verdict.FIXED, Verdict.PASSED)
        if not (by_status or any(finding.estimate for finding in self.findings)):
            reasons = [finding.reason for finding in self.findings if finding.verdict == Verdict.UNDECIDED]
            raise InputError(f"nothing to compare: {reasons[0] if reasons else 'no case ran on both sides'}")
        rank = {verdict: index for index, verdict in enumerate(Verdict)}
        self.findings.sort(
            key=lambda f: (rank[f.verdict], -abs(math.log(f.estimate.ratio)) if f.estimate else 0)
        )

    def has(self, *verdicts: Verdict) -> bool:
        return any(finding.verdict in verdicts for finding in self.findings)

    @property
    def exit_status(self) -> int:
        return int(self.has(Verdict.NEW_FAILURE, Verdict.SLOWER, Verdict.STILL_FAILING))


def compare(
    base: list[Log], new: list[Log], policy: Policy, ignore_machine: bool = False, drift: float | None = None
) -> Comparison:
    """Without `drift`, it follows from the noise in the logs."""
    before, after = runs_by_name(base), runs_by_name(new)
    sides = {name: (before.get(name, []), after.get(name, [])) for name in before | after}
    timed = [(_timed(b), _timed(n)) for b, n in sides.values() if _timed(b) and _timed(n)]
    warnings = check_conditions(base + new, ignore_machine or not timed)
    noise = estimate.suite_noise(timed)
    estimator = partial(estimate.independent, suite_noise=noise or 0)
    if drift is None:
        drift = estimate.drift(noise) if timed and not _took_turns(base, new) else 0
    policy = replace(policy, drift=drift)
    if drift > policy.threshold:
        warnings.append(
            f"The sides ran at different times, so a change under {drift:.0%} may be the machine's. "
            "To see smaller ones, use the ab command, let the sides take turns, or set --drift."
        )
    findings = [judge(name, *runs, estimator, policy, len(timed)) for name, runs in sides.items()]
    return Comparison(findings, warnings, policy)


def runs_by_name(logs: list[Log]) -> dict[str, list[Case]]:
    runs = defaultdict(list)
    for log in logs:
        for name, case in log.cases.items():
            runs[name].append(case)
    return runs


def check_conditions(logs: list[Log], ignore_machine: bool) -> list[str]:
    """Refuses logs of unlike machines, and returns what else the reader of a verdict should know."""
    warnings = [warning for log in logs for warning in log.warnings]
    machines = {log.machine: log for log in logs}
    if len(machines) > 1:
        which = " and ".join(f"{log.path} ({log.machine.description})" for log in machines.values())
        if not ignore_machine:
            raise InputError(f"unlike machines: {which}; pass --ignore-machine to compare them anyway")
        warnings.append(f"Unlike machines: {which}.")
    for key in ("Compiler", "Build type"):
        if len(values := {log.header[key] for log in logs if key in log.header}) > 1:
            warnings.append(f"{key} differs: {' and '.join(sorted(values))}.")
    return list(dict.fromkeys(warnings))


def judge(
    name: str, base: list[Case], new: list[Case], estimator: Estimator, policy: Policy, tests: int
) -> Finding:
    """`tests` is the number of significance tests among which the false alarm rate is shared."""
    if finding := _by_status(name, base, new):
        return finding
    base, new = _timed(base), _timed(new)
    if not (base and new):
        one_side = Finding(name, Verdict.UNDECIDED, "timed on one side only")
        return one_side if base or new else Finding(name, Verdict.PASSED)
    base_us, new_us = (statistics.median(run.median_us for run in runs) for runs in (base, new))
    finding = Finding(name, Verdict.UNDECIDED, "", base_us, new_us, (len(base), len(new)))
    if len(setups := dict.fromkeys(run.setup for run in base + new)) > 1:
        finding.reason = f"unlike set-ups: {' against '.join(setups)}"
        return finding
    finding.estimate = estimator(base, new)
    samples = min(sum(len(run.samples_us) for run in runs) for runs in (base, new))
    if samples < LEAST_SAMPLES:
        finding.reason = f"too few samples: {counted(samples, 'sample')} on a side, {LEAST_SAMPLES} needed"
    else:
        finding.verdict, finding.reason = _by_time(finding.estimate, policy, tests)
    return finding


def within(tolerance: float, *ratios: float) -> bool:
    return all(1 / (1 + tolerance) < ratio < 1 + tolerance for ratio in ratios)


def _took_turns(base: list[Log], new: list[Log]) -> bool:
    """Whether each side's runs span the middle of the other's, so that both met the same drift."""
    starts = [[log.started.timestamp() for log in side if log.started] for side in (base, new)]
    return all(
        len(one) > 1 and len(other) > 1 and min(one) <= statistics.median(other) <= max(one)
        for one, other in (starts, starts[::-1])
    )


def _timed(runs: list[Case]) -> list[Case]:
    return [run for run in runs if run.samples_us]


def _by_status(name: str, base: list[Case], new: list[Case]) -> Finding | None:
    """None when the case passed on both sides."""
    failed_before = any(run.failed for run in base)
    if failure := next((run for run in new if run.failed), None):
        verdict = Verdict.STILL_FAILING if failed_before else Verdict.NEW_FAILURE
        return Finding(name, verdict, ": ".join([failure.status, *failure.messages[:1]]))
    ran_before, runs_now = (any(run.status != "skipped" for run in runs) for runs in (base, new))
    if not runs_now:
        reason = ": ".join(["skipped", *new[0].messages[:1]]) if new else ""
        return Finding(name, Verdict.VANISHED if ran_before else Verdict.SKIPPED, reason)
    if not ran_before:
        return Finding(name, Verdict.ADDED)
    return Finding(name, Verdict.FIXED) if failed_before else None


def _by_time(change: Estimate, policy: Policy, tests: int) -> tuple[Verdict, str]:
    significant = change.p_value * tests <= policy.false_alarm_rate
    if significant and not within(max(policy.threshold, policy.drift), change.ratio):
        return Verdict.SLOWER if change.ratio > 1 else Verdict.FASTER, ""
    if within(policy.threshold, *change.interval):
        return Verdict.SAME, ""
    if not significant:
        return Verdict.UNDECIDED, INCONCLUSIVE
    return Verdict.UNDECIDED, "near the threshold" if within(
        policy.threshold, change.ratio
    ) else "may be drift"
