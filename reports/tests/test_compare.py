import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from samples import HOSTILE, acl_log, around, document, log, timed, untimed, write

from arm_compute_report.files import InputError
from arm_compute_report.text import printable
from arm_compute_report.verdicts import output
from arm_compute_report.verdicts.compare import Policy, compare

NAME = "NEON/GEMM/Run@M=1"


def runs(*medians, others=0):
    steady = {f"NEON/Other/Run@N={n}": timed(around(50)) for n in range(others)}
    return [log({NAME: timed(around(median, seed))} | steady) for seed, median in enumerate(medians)]


def finding(base, new):
    return next(found for found in compare(base, new, Policy()).findings if found.name == NAME)


@pytest.fixture
def compare_files(cli, tmp_path):
    def run(base, new, *flags):
        return cli("compare", write(tmp_path / "base.json", base), write(tmp_path / "new.json", new), *flags)

    return run


@pytest.mark.parametrize(
    ("ratio", "verdict"), [(1.05, "slower"), (0.95, "faster"), (1, "same"), (1.015, "same")]
)
def test_a_change_needs_size_as_well_as_significance(ratio, verdict):
    found = finding(runs(*[100] * 20), runs(*[100 * ratio] * 20))
    assert found.verdict == verdict
    assert found.estimate.interval[0] < ratio < found.estimate.interval[1]


def test_significance_is_corrected_for_the_number_of_cases():
    base, new = (100, 102, 98, 101, 99), (106, 108, 104, 107, 105)
    assert finding(runs(*base), runs(*new)).verdict == "slower"
    assert finding(runs(*base, others=200), runs(*new, others=200)).verdict == "undecided"


def test_several_logs_show_noise_that_one_log_hides():
    assert finding(runs(100), runs(150)).verdict == "slower"
    assert finding(runs(100, 135, 90, 140), runs(150, 95, 130, 145)).verdict == "undecided"


@pytest.mark.parametrize(
    ("noise", "minutes", "flags", "verdict"),
    [
        (0.01, "012 345", [], "undecided"),
        (0.01, "024 135", [], "slower"),
        (0.01, "012 345", ["--drift=5"], "slower"),
        (0.001, "012 345", [], "slower"),
    ],
)
def test_batches_run_apart_on_a_noisy_machine_may_differ_by_drift(
    cli, tmp_path, noise, minutes, flags, verdict
):
    for side, level, starts in zip(("base", "new"), (100, 120), minutes.split(), strict=True):
        for minute, offset in zip(starts, (-noise, 0, noise), strict=True):
            run = {"started": f"2027-01-02T13:0{minute}:00Z"}
            write(
                tmp_path / side / f"{minute}.json", document({NAME: timed(around(level * (1 + offset)))}, run)
            )
    assert cli("compare", tmp_path / "base", tmp_path / "new", *flags).out.endswith(f": 1 {verdict}\n")


def test_the_other_cases_of_a_suite_show_that_a_machine_is_steady():
    assert finding(runs(100), runs(125)).reason == "may be drift"
    assert finding(runs(100, others=10), runs(125, others=10)).verdict == "slower"


def test_one_spoilt_run_does_not_hide_a_regression():
    assert finding(runs(*[100] * 9, 300), runs(*[110] * 10)).verdict == "slower"


@pytest.mark.parametrize("logs_a_side", [1, 3, 6])
def test_a_build_against_itself_raises_no_regression(logs_a_side):
    """Each process is off by about 4%, eight times the scatter of its own samples."""
    random = np.random.default_rng(1)

    def side():
        offsets = np.exp(random.normal(0, 0.04, (logs_a_side, 20)))
        return [
            log({f"A/{n}": timed(around(100 * x, n, count=10)) for n, x in enumerate(row)}) for row in offsets
        ]

    assert sum(compare(side(), side(), Policy()).exit_status for _ in range(40)) == 0


def test_a_slower_machine_raises_no_regression(compare_files):
    base = document({NAME: timed(around(100))})
    new = document({NAME: timed(around(200))}, fingerprint="beef", cpu="Slow CPU")
    refused = compare_files(base, new)
    assert (refused.status, refused.out) == (2, "")
    assert "Slow CPU" in refused.err
    assert "warning: Unlike machines" in compare_files(base, new, "--ignore-machine").out


def test_three_samples_are_too_few():
    found = finding([log({NAME: timed([100.1, 100.2, 100.3])})], [log({NAME: timed([200.1, 200.2, 200.3])})])
    assert found.verdict == "undecided"
    assert found.reason.startswith("too few samples")


def test_a_doubled_median_with_overlapping_samples_is_shown_as_inconclusive(compare_files):
    base, new = [60, 300, 100, 80, 250, 90, 400], [70, 200, 350, 90, 420, 210, 95]
    result = compare_files(document({NAME: timed(base)}), document({NAME: timed(new)}))
    [line] = [line for line in result.out.splitlines() if NAME in line]
    assert result.status == 0
    assert line.split()[:2] == ["undecided", "+100.0%"]
    assert "inconclusive" in line


def test_one_tick_of_acls_clock_is_not_a_regression(cli, tmp_path):
    for name, time in (("base", 3), ("new", 4)):
        (tmp_path / name).write_text(acl_log([time] * 20))
    assert "1 undecided" in cli("compare", tmp_path / "base", tmp_path / "new").out


def test_changes_of_status(compare_files):
    passed, failed, skipped = untimed(), untimed("crashed", errors=["SIGSEGV"]), untimed("skipped")
    base = {
        "breaks": passed,
        "gone": passed,
        "skips": passed,
        "mended": failed,
        "broken": failed,
        "ok": passed,
    }
    new = {"breaks": failed, "skips": skipped, "mended": passed, "broken": failed, "ok": passed}
    result = compare_files(document(base), document(new | {"fresh": passed, "bad": failed}), "--json", "-")
    assert result.status == 1
    assert {name: case["verdict"] for name, case in json.loads(result.out)["cases"].items()} == {
        "breaks": "new failure",
        "bad": "new failure",
        "broken": "still failing",
        "gone": "vanished",
        "skips": "vanished",
        "mended": "fixed",
        "fresh": "added",
        "ok": "passed",
    }


@pytest.mark.parametrize(
    "new",
    [{}, {"other": timed([1])}, {NAME: untimed("skipped")}, {NAME: untimed()}, {NAME: timed([1], threads=2)}],
)
def test_comparing_nothing_is_an_error(new):
    with pytest.raises(InputError, match="nothing to compare"):
        compare(runs(100), [log(new)], Policy())


def test_another_gpu_leaves_only_its_own_cases_undecided():
    def side(gpu, time):
        device = {"name": gpu, "version": "1.2", "driver": "1"}
        return [log({"CL/A": timed(around(time)), NAME: timed(around(100))}, devices={"CL": device})] * 5

    gpu, cpu = compare(side("Fast", 100), side("Slow", 300), Policy()).findings
    assert (gpu.verdict, cpu.verdict) == ("undecided", "same")
    assert "Slow" in gpu.reason


def test_folders_of_runs_and_files_of_results(cli, tmp_path):
    for side, time in (("base", 100), ("new", 120)):
        for run in range(4):
            write(tmp_path / side / f"{run}.json", document({NAME: timed(around(time, run))}))
    outputs = "--json", tmp_path / "out.json", "--markdown", tmp_path / "out.md"
    assert cli("compare", tmp_path / "base", tmp_path / "new", *outputs).status == 1
    case = json.loads((tmp_path / "out.json").read_text())["cases"][NAME]
    assert (case["ratio"], case["runs"]) == (pytest.approx(1.2), [4, 4])
    assert "| slower | +20.0% |" in (tmp_path / "out.md").read_text()
    assert cli("compare", tmp_path / "base", tmp_path / "new", "--threshold", "25").status == 0


MEDIANS = st.lists(st.floats(50, 200), min_size=1, max_size=6)


@given(MEDIANS, MEDIANS)
def test_swapping_the_sides_mirrors_the_verdict(base, new):
    forward, backward = finding(runs(*base), runs(*new)), finding(runs(*new), runs(*base))
    assert forward.estimate.ratio * backward.estimate.ratio == pytest.approx(1)
    assert backward.verdict == {"slower": "faster", "faster": "slower"}.get(forward.verdict, forward.verdict)


@given(st.just(HOSTILE) | st.text("`|\\*_<>[]()&#!@\n\x1b a", min_size=1).filter(str.strip))
def test_names_stay_text(name):
    comparison = compare([log({name: untimed()})], [log({name: untimed("failed")})], Policy())
    tokens = MarkdownIt("commonmark").enable("table").parse(output.as_markdown(comparison))
    cell = [token for token in tokens if token.type == "inline"][-1].children
    assert [child.type for child in cell] == ["code_inline", "html_inline", "code_inline"]
    assert cell[0].content == printable(name)
    assert [line.isprintable() for line in output.as_console(comparison, True).split("\n")] == [True] * 3


def test_markdown_fits_a_pull_request_comment():
    names = [f"NEON/GEMM/Run@M={n}" for n in range(3000)]
    base, new = log(dict.fromkeys(names, untimed())), log(dict.fromkeys(names, untimed("failed")))
    markdown = output.as_markdown(compare([base], [new], Policy()))
    assert len(markdown) < 65_536
    assert f"And {3000 - markdown.count('| new failure'):,} more." in markdown
