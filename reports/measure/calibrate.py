"""Replays recordings from record.py through each way of comparing, and counts false alarms and finds.

Each trial starts at a random process of the recording. Trials overlap, so they are not independent.
"""

import argparse
import itertools
import random
import statistics
import sys
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from record import TWINS

from arm_compute_report.logs import read_logs
from arm_compute_report.verdicts.ab import MAX_ROUNDS, interleave
from arm_compute_report.verdicts.compare import Policy, Verdict, compare


def as_build(log, slowed=None, names=None):
    """One recorded process, with the twin of the case `slowed` in its place."""
    cases = {name: log.cases[TWINS[name] if name == slowed else name] for name in names or TWINS}
    return replace(log, cases={name: replace(case, name=name) for name, case in cases.items()})


def slower(comparison):
    return {finding.name for finding in comparison.findings if finding.verdict == Verdict.SLOWER}


def with_ab(logs, slowed, dice):
    processes = itertools.islice(logs, dice.randrange(len(logs) - 2 * MAX_ROUNDS - 2), None)
    base, new = (lambda names, side=side: as_build(next(processes), side, names) for side in (None, slowed))
    return slower(interleave(base, new, Policy(), MAX_ROUNDS, order=dice))


def in_turns(runs, logs, slowed, dice):
    start = dice.randrange(len(logs) - 2 * runs)
    stretch = logs[start : start + 2 * runs]
    return [as_build(log) for log in stretch[::2]], [as_build(log, slowed) for log in stretch[1::2]]


def apart(runs, logs, slowed, dice):
    first, second = sorted(dice.sample(range(len(logs) - 2 * runs), 2))
    batches = dice.sample([logs[first : first + runs], logs[second + runs : second + 2 * runs]], 2)
    return [as_build(log) for log in batches[0]], [as_build(log, slowed) for log in batches[1]]


def with_compare(draw, *trial):
    return slower(compare(*draw(*trial), Policy()))


def with_google(draw, least_change, *trial):
    """compare.py gives no verdict. This takes its p-value under its default 0.05, with a slower mean."""
    from gbench.report import get_difference_report

    report = get_difference_report(*map(google_document, draw(*trial)), utest=True)
    return {
        row["name"]
        for row in report
        if row["utest"]
        and row["utest"]["time_pvalue"] < 0.05
        and statistics.fmean(each["time"] for each in row["measurements"]) > least_change
    }


def google_document(logs):
    """A repetition for each process, or for each tenth of the samples of a single process."""
    rows = []
    for log, name in itertools.product(logs, TWINS):
        samples = log.cases[name].samples_us
        count = min(10, len(samples)) if len(logs) == 1 else 1
        for part in range(count):
            time = statistics.fmean(
                samples[part * len(samples) // count : (part + 1) * len(samples) // count]
            )
            rows.append({"name": name, "real_time": time, "cpu_time": time, "time_unit": "us"})
    return {"benchmarks": rows}


DRAWS = {
    "1 run a side": partial(apart, 1),
    "5 runs a side, apart": partial(apart, 5),
    "10 runs a side, in turns": partial(in_turns, 10),
    "30 runs a side, in turns": partial(in_turns, 30),
}


def methods(google):
    yield "ab", with_ab
    for label, draw in DRAWS.items():
        yield f"compare, {label}", partial(with_compare, draw)
    for label, draw in DRAWS.items() if google else ():
        yield f"compare.py, {label}", partial(with_google, draw, 0)
        yield f"compare.py and over 3%, {label}", partial(with_google, draw, Policy.threshold)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--google-tools", metavar="DIR", help="the folder of Google Benchmark's compare.py")
    parser.add_argument("--only", default="", help="methods whose label starts with this")
    options = parser.parse_args()
    sys.path.append(options.google_tools or "")

    recorded = read_logs([options.recording])
    for log in recorded:  # the file's name has the time that the log rounds to seconds
        log.started = datetime.fromtimestamp(int(log.path.stem) / 1e9, UTC)
    costs = [
        statistics.median(log.cases[b].median_us / log.cases[a].median_us for log in recorded)
        for a, b in TWINS.items()
    ]
    print(f"{len(recorded)} processes; the twins are slower by", *(f"{cost - 1:.1%}" for cost in costs))
    for label, method in methods(options.google_tools):
        if label.startswith(options.only):
            dice, slowed_cases = random.Random(1), itertools.islice(itertools.cycle(TWINS), options.trials)
            alarms = statistics.fmean(bool(method(recorded, None, dice)) for _ in range(options.trials))
            finds = statistics.fmean(case in method(recorded, case, dice) for case in slowed_cases)
            print(f"{label:50} false alarms {alarms:6.1%}   found {finds:6.1%}", flush=True)
