import multiprocessing
import os
import signal
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import acl_log, around, document, log, timed, write

from arm_compute_report.history import store
from arm_compute_report.history.trends import find_steps, trends


def steps(times):
    return find_steps(np.asarray(times, float), threshold=0.03)


def run(day, times, commit=None, **machine):
    tests = {name: timed([time]) for name, time in times.items()}
    date = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=day)
    return store.summarise(log(tests, **machine), commit or f"c{day}", date, None)


@pytest.mark.parametrize(("commits_at_120", "confirmed"), [(1, False), (10, True)])
def test_an_old_step_is_not_noise(commits_at_120, confirmed):
    levels = np.repeat([200, 100, 120], [20, 20, commits_at_120])
    _, step = steps(around(levels, noise=0.01, count=len(levels)))
    assert (step.index, step.confirmed) == (40, confirmed)
    assert (step.before_us, step.after_us) == pytest.approx((100, 120), rel=0.02)


def test_noise_and_bad_days_make_no_confirmed_step():
    for seed in range(100):
        times = around(100, seed, noise=0.04, count=200)
        times[[0, 50, 120, 121]] *= 1.6
        assert [step for step in steps(times) if step.confirmed] == []


def test_a_step_below_the_threshold_is_left_out():
    assert steps([100] * 20 + [102] * 20) == []


@given(st.integers(3, 57), st.floats(1.15, 10), st.floats(1e-3, 1e7), st.integers(0, 99))
def test_a_clear_step_is_found_at_its_commit(index, ratio, scale, seed):
    times = around(scale, seed, noise=0.01, count=60)
    times[index:] *= ratio
    [step] = steps(times)
    assert (step.index, step.ratio) == (index, pytest.approx(ratio, rel=0.03))


def test_the_range_of_a_step_spans_commits_where_the_case_did_not_run():
    runs = [run(day, {"other": 1} if day in (5, 6) else {"a": 100 if day < 5 else 150}) for day in range(12)]
    [trend] = [trend for trend in trends(reversed(runs), 0.03) if trend.name == "a"]
    assert [trend.commit_range(step) for step in trend.steps] == [("c4", "c7")]


def test_machines_are_never_mixed():
    runs = [run(day, {"a": 100 if day < 6 else 300}, fingerprint=str(day < 6)) for day in range(12)]
    assert [(len(trend.times_us), trend.steps) for trend in trends(runs, 0.03)] == [(6, []), (6, [])]


def test_runs_of_one_commit_are_one_point_in_its_first_place():
    runs = [run(0, {"a": 10}), run(1, {"a": 50}), run(2, {"a": 12}, "c0"), run(3, {"a": 90}, "c0")]
    [trend] = trends(runs, 0.03)
    assert (trend.timeline.commits, list(trend.times_us)) == (["c0", "c1"], [12, 50])


def test_adding_a_log_twice_stores_it_once(cli, tmp_path):
    path = write(tmp_path / "log.json", document({"a": timed([5])}, commit="../../odd"))
    for _ in range(2):
        assert cli("history", "add", tmp_path / "store", path).status == 0
    assert [(r.commit, r.medians_us) for r in store.read(tmp_path / "store")] == [
        ("../../odd", {"1 thread": {"a": 5}})
    ]


def test_an_acl_log_needs_a_date(cli, tmp_path):
    (tmp_path / "acl.json").write_text(acl_log("[5]"))
    add = "history", "add", tmp_path / "store", tmp_path / "acl.json"
    assert "acl.json: the log has no date" in cli(*add).err
    assert cli(*add, "--date", "2019-03-01").status == 0
    assert [(r.commit, r.date.year) for r in store.read(tmp_path / "store")] == [("0123abc", 2019)]


def test_a_newer_or_empty_store_is_refused(cli, tmp_path):
    render = "history", "render", tmp_path, "--output", tmp_path
    assert "no runs" in cli(*render).err
    write(tmp_path / "x.run.json", {"store_version": 2})
    assert "x.run.json: store_version is 2" in cli(*render).err


def add_days(folder, days, killed=False):
    if killed:
        os.fsync = lambda descriptor: (os.ftruncate(descriptor, 40), os.kill(os.getpid(), signal.SIGKILL))
    for day in days:
        store.add(folder, run(day, {"a": 5}))


def exit_codes(*jobs):
    writers = [multiprocessing.Process(target=add_days, args=job) for job in jobs]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    return [writer.exitcode for writer in writers]


def test_a_kill_in_mid_write_leaves_the_store_whole(tmp_path):
    add_days(tmp_path, [0])
    assert exit_codes((tmp_path, [1], True)) == [-signal.SIGKILL]
    add_days(tmp_path, [2])
    assert [stored.commit for stored in store.read(tmp_path)] == ["c0", "c2"]


def test_two_writers_lose_nothing(tmp_path):
    assert exit_codes((tmp_path / "new", range(30)), (tmp_path / "new", range(15, 45))) == [0, 0]
    assert [stored.commit for stored in store.read(tmp_path / "new")] == [f"c{day}" for day in range(45)]
