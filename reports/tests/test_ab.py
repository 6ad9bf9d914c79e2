import json
import random
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from samples import HOSTILE, around, document, log, timed, untimed, write

from arm_compute_report.files import InputError
from arm_compute_report.verdicts.ab import FIRST_LOOK, interleave
from arm_compute_report.verdicts.compare import Policy

FAKE = [sys.executable, "-S", str(Path(__file__).with_name("fake_benchmark.py"))]


class Machine:
    """Gives each build its times, times the machine's noise, and counts the runs of each case."""

    def __init__(self, noise):
        self.noise, self.clock, self.runs = noise, 0, Counter()

    def build(self, times):
        def run(names):
            self.clock += 1
            self.runs.update(names)
            medians = {name: times[name] * self.noise(name, self.clock) for name in names or times}
            return log({name: timed([median] * 5) for name, median in medians.items()})

        return run

    def verdicts(self, base, new, seed=0):
        comparison = interleave(self.build(base), self.build(new), Policy(), 30, order=random.Random(seed))
        return {finding.name: finding.verdict for finding in comparison.findings}


def test_extra_rounds_go_to_undecided_cases_only():
    dice = random.Random(0)
    machine = Machine(lambda name, _: dice.lognormvariate(0, 0.3 if name == "noisy" else 0.002))
    verdicts = machine.verdicts(
        {"steady": 10, "slow": 10, "noisy": 10}, {"steady": 10, "slow": 11, "noisy": 10}
    )
    assert verdicts == {"slow": "slower", "noisy": "undecided", "steady": "same"}
    assert machine.runs == {"steady": 2 * FIRST_LOOK, "slow": 2 * 13, "noisy": 2 * 30}


def test_drift_far_larger_than_the_change_cancels():
    machine = Machine(lambda _, clock: 1.01**clock)
    assert machine.verdicts({"a": 10, "b": 10}, {"a": 10, "b": 10.5}) == {"a": "same", "b": "slower"}


def test_a_machine_that_slows_every_second_process_blames_neither_build():
    def verdict(seed):
        return Machine(lambda _, clock: 1 + 0.2 * (clock % 2)).verdicts({"a": 10}, {"a": 10}, seed)["a"]

    assert Counter(map(verdict, range(100)))["slower"] <= 1


def test_a_case_that_fails_in_a_later_round_is_a_failure():
    calls = iter(range(100))

    def flaky(_):
        return log({"a": untimed("failed") if next(calls) == 3 else timed(around(10))})

    [finding] = interleave(lambda _: log({"a": timed(around(10))}), flaky, Policy(), 30).findings
    assert finding.verdict == "new failure"


@pytest.mark.parametrize(("rounds", "warned"), [(8, True), (9, False)])
def test_too_few_rounds_are_called_so(rounds, warned):
    base, new = (Machine(lambda *_: 1).build({"a": time}) for time in (10, 20))
    comparison = interleave(base, new, Policy(), rounds)
    assert (bool(comparison.warnings), comparison.exit_status) == (warned, int(not warned))


def test_programs_that_time_nothing_are_an_error():
    with pytest.raises(InputError, match="no case was timed"):
        interleave(lambda _: log({"a": untimed()}), lambda _: log({"a": untimed()}), Policy(), 30)


@pytest.fixture
def program(tmp_path):
    def command(name, time):
        return shlex.join([*FAKE, str(write(tmp_path / name, document({HOSTILE: timed(around(time))})))])

    return command


def test_flags_reach_the_programs_and_later_rounds_select_by_name(cli, program, tmp_path):
    result = cli(
        "ab", program("base", 10), program("new", 12), "--all", "--", "--filter", "Odd", "--threads=2"
    )
    assert (result.status, result.out.splitlines()[-1]) == (1, "Failed: 1 slower")
    first, second, *_ = map(json.loads, (tmp_path / "new.calls").read_text().splitlines())
    assert {"Odd", "--threads=2"} <= set(first)
    assert set(first) ^ set(second) == {"--filter", "Odd", f"--case={HOSTILE}"}


def test_names_survive_a_remote_shell(cli, program):
    like_ssh = shlex.join(["sh", "-c", 'eval "$*"', "sh"])
    assert cli("ab", *[f"{like_ssh} {program('base', 10)}"] * 2, "--remote").out.endswith("1 same\n")


def test_a_broken_program_is_not_a_regression(cli, program):
    broken = "sh -c 'echo unknown flag >&2; exit 2'"
    result = cli("ab", program("base", 10), broken)
    assert result.status == 2
    assert "unknown flag" in result.err
    assert cli("ab", program("base", 10), broken, "--bisect").status == 125
    assert cli("ab", "./missing", program("new", 10), "--bisect").status == 128


def test_git_bisect_finds_the_slow_commit(program, tmp_path):
    def git(*arguments):
        identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
        return subprocess.run(
            ["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True
        ).stdout

    git("init")
    for number, time in enumerate([10, 10, 12, 12]):
        new = program("new", time)
        git("add", "new")
        git("commit", "--allow-empty", "-m", f"commit {number}")
    git("bisect", "start", "HEAD", "HEAD~3")
    git(
        "bisect",
        "run",
        Path(sys.executable).with_name("arm_compute_report"),
        "ab",
        "--bisect",
        program("base", 10),
        new,
    )
    assert git("log", "-1", "--format=%s", "refs/bisect/bad") == b"commit 2\n"
