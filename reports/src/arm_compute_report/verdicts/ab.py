"""Comparing two builds by running them in turn until each case is decided."""

import random
from collections.abc import Callable
from itertools import pairwise

from ..files import InputError
from ..logs.model import Case, Log
from ..text import counted
from . import estimate
from .compare import Comparison, Policy, Verdict, check_conditions, judge, runs_by_name

FIRST_LOOK = 6  # rounds before any verdict
MAX_ROUNDS = 60

# Few cases to a process keep the two runs of a case close in time, where they meet the same noise.
CASES_PER_PROCESS = 8

# Runs the named cases once, or with None all that the user selected.
Build = Callable[[list[str] | None], Log]


def looks(max_rounds: int) -> list[int]:
    """The rounds after which cases are judged: few, as each look is a chance of a false alarm."""
    rounds = [FIRST_LOOK]
    while rounds[-1] < max_rounds:
        rounds.append(min(rounds[-1] * 3 // 2, max_rounds))
    return rounds


def interleave(
    base: Build,
    new: Build,
    policy: Policy,
    max_rounds: int,
    *,
    ignore_machine: bool = False,
    order: random.Random | None = None,
    progress: Callable[[str], None] = lambda line: None,
) -> Comparison:
    order = order or random.Random()
    # The first run finds the cases and their failures, and warms the caches. Its times are not used.
    survey = [base(None), new(None)]
    warnings = check_conditions(survey, ignore_machine)
    before, after = runs_by_name(survey[:1]), runs_by_name(survey[1:])
    findings = {
        name: judge(name, before[name], after[name], estimate.paired, policy, 1) for name in before | after
    }
    undecided = [name for name, finding in findings.items() if finding.estimate]
    if all(finding.verdict == Verdict.PASSED for finding in findings.values()):
        raise InputError("nothing to compare: no case was timed; ab needs benchmark programs")
    schedule = looks(max_rounds)
    tests = len(undecided) * len(schedule)
    if 2 * 0.5**max_rounds * tests > policy.false_alarm_rate:  # even if one side won every round
        warnings.append(f"Too few samples: {max_rounds} rounds cannot show a change. Raise --max-rounds.")
    before.clear()
    after.clear()

    for done, look in pairwise([0, *schedule]):
        if undecided:
            progress(f"rounds {done + 1} to {look}: {counted(len(undecided), 'case')}")
        for _ in range(done, look):
            for start in range(0, len(undecided), CASES_PER_PROCESS):
                names = undecided[start : start + CASES_PER_PROCESS]
                # A coin decides who goes first, so that no rhythm of the machine can favour one side.
                for build, runs in order.sample([(base, before), (new, after)], 2):
                    for case in _run_again(build, names):
                        runs[case.name].append(case)
        for name in undecided:
            findings[name] = judge(name, before[name], after[name], estimate.paired, policy, tests)
        undecided = [name for name in undecided if findings[name].verdict == Verdict.UNDECIDED]
    return Comparison(list(findings.values()), warnings, policy)


def _run_again(build: Build, names: list[str]) -> list[Case]:
    log = build(names)
    for name in names:
        case = log.cases.get(name)
        if not (case and (case.samples_us or case.failed)):
            raise InputError(f"{log.path}: timed {name} at first, but not when asked for it again")
    return [log.cases[name] for name in names]
