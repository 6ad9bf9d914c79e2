"""The command line, the logs and the supervisor, as scripts meet them."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest
from matplotlib import image

CASE = "--case=NEON/GEMM@M=5:N=7:K=3"
BLUR = "--filter=^NEON/Gaussian5x5/U8/RunSmall"


def listed(runner, *flags, **options):
    return {
        int(key): entry["name"]
        for key, entry in runner.log("--list-tests", *flags, **options)["list_tests"].items()
    }


@pytest.mark.parametrize(
    ("flag", "named"),
    [
        ("--iteratoins=3", "--iteratoins"),
        ("--iterations=many", "--iterations"),
        ("--iterations=0", "--iterations"),
        ("--mode=weekly", "precommit"),
        ("--filter=(", "regular expression"),
        ("--filter=", "needs a value"),
        ("--filter=NoSuchOperator", "nothing ran"),
        ("--filter-id=5-1", "--filter-id"),
        ("--instruments=sundial", "wall_clock_timer"),
        ("--instruments=pmu,pmu_k", "choose one"),
        ("--isa=mmx", "mmx"),
        ("--shard=0/2", "count from 1"),
        ("--threads=1,1", "twice"),
        ("--require=VK", "VK"),
        ("--case=NEON/GEMM@Q=1", "M=13"),
        ("--case=NEON/GEMM@M=-1", "whole number"),
        ("--case=NEON/Gem", "GEMM"),
        ("--case=NEON/ActivationLayer/Float/FP16/RunSmall", "FP32"),
        ("--case=NEON/ConvolutionLayer@Stride=0", "stride"),
        ("--json-file=missing/log.json", "missing/log.json"),
        ("--benchmark_colour=1", "--benchmark_colour"),
        ("--worker-launcher=no-such-emulator", "no-such-emulator"),
        ("no-such-directory", "assets directory"),
    ],
)
def test_bad_usage_is_status_2_with_its_cause(validation, benchmark, flag, named):
    for runner in (validation, benchmark):
        done = runner(flag)
        assert done.returncode == 2
        assert named in done.stderr
        assert "Running" not in done.stdout


def test_a_mistyped_googletest_flag_runs_nothing(validation):
    done = validation(CASE, "--gtest_filtre=x")
    assert done.returncode == 2
    assert "Running [" not in done.stdout


def test_acl_syntax(validation):
    log = validation.log(
        CASE,
        "--SEED=4",
        "--seed=5",
        "--Mode=NIGHTLY",
        "--stop-on-error=false",
        "--no-color-output",
        "--iterations=3",
    )
    assert (log["Seed"], log["Dataset mode"], log["Iterations"]) == ("5", "NIGHTLY", "3")
    assert log["CommandLine"].endswith("--iterations=3 ")
    (test,) = log["tests"].values()
    assert len(test["measurements"]["Wall clock/Wall clock time"]["raw"]) == 3


def test_pretty_log_has_acl_layout(validation):
    lines = validation(CASE, "--iterations=3").stdout.splitlines()
    assert "Seed = 1" in lines
    assert lines[-3] == "Running [0] 'NEON/GEMM@M=5:N=7:K=3'"
    us = r"\d+\.\d{4} us"
    assert re.fullmatch(
        rf"  Wall clock/Wall clock time:    AVG={us}, STDDEV=\d+\.\d\d %, MIN={us}, MAX={us}, MEDIAN={us}",
        lines[-2],
    )
    assert re.fullmatch(
        r"Executed 1 test\(s\) \(1 passed, 0 expected failures, 0 failed, 0 crashed, 0 disabled\) "
        r"in \d+ second\(s\)",
        lines[-1],
    )
    assert "Wall clock" not in validation(CASE, "--log-level=tests").stdout
    assert "\x1b[0;32mRunning" in validation(CASE, "--color-output").stdout


def test_ids_do_not_depend_on_the_selection(validation):
    everything = listed(validation, "--mode=all")
    assert list(everything) == list(range(len(everything)))
    assert listed(validation, "--filter=GEMM.*M=1:").items() <= everything.items()
    for text, ids in {
        "3,7": [3, 7],
        "1...3": [1, 2, 3],
        "1-3": [1, 2, 3],
        "...,1,4,...,5": [0, 1, 4, 5],
    }.items():
        assert list(listed(validation, "--mode=all", f"--filter-id={text}")) == ids
    assert re.fullmatch(
        r"\[0, PRECOMMIT, ACTIVE\] NEON/\S+\n", validation("--list-tests", "--filter-id=0").stdout
    )


def test_every_operator_is_on_every_back_end_in_both_runners(validation, benchmark):
    pairs = {tuple(name.split("/")[:2]) for name in listed(validation).values()}
    assert pairs == {(backend, operator) for backend in ("NEON", "CL", "GC") for _, operator in pairs}
    assert pairs == {tuple(name.split("/")[:2]) for name in listed(benchmark).values()}


def test_shards_split_the_selection(validation):
    shards = [listed(validation, BLUR, f"--shard={index}/3") for index in (1, 2, 3)]
    assert sorted(key for shard in shards for key in shard) == list(listed(validation, BLUR))
    by_variables = validation.log(BLUR, env={"GTEST_TOTAL_SHARDS": "3", "GTEST_SHARD_INDEX": "1"})
    assert list(by_variables["tests"]) == list(shards[1].values())


def test_data_depends_on_seed_and_parameters_alone(validation):
    def share(*flags):
        return [test["accuracy"]["worst_share"] for test in validation.log(*flags)["tests"].values()][-1]

    assert share(CASE) == share(
        "--case=NEON/Gaussian5x5", "--case=NEON/GEMM/Float/FP32/Other@K=3:M=5:N=7:Alpha=1", "--jobs=2"
    )
    assert share(CASE) != share(CASE, "--seed=2")


def test_googletest_flags_work(validation, tmp_path):
    log = validation.log(
        BLUR,
        "--gtest_filter=*Shape=7x7,*",
        "--gtest_repeat=2",
        "--gtest_shuffle",
        "--gtest_output=json:gtest.json",
    )
    assert log["summary"]["passed"] == json.loads((tmp_path / "gtest.json").read_text())["tests"] == 3


@pytest.mark.parametrize(("name", "status"), [("Aborts", "crashed"), ("Hangs", "timeout")])
def test_a_crash_or_hang_costs_one_case(broken_validation, name, status):
    summary = broken_validation.log(
        f"--filter=^{name}/.*Small.*REPLICATE", "--timeout=2", "--no-shrink", "--jobs=2", status=1
    )["summary"]
    assert summary[status] == 1
    assert summary["passed"] == summary["total"] - 1 > 10


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_a_valid_log(broken_validation, tmp_path, stop):
    command = [broken_validation.path, "--filter=^Hangs/", "--json-file=log.json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as runner:
        next(line for line in runner.stdout if "Shape=5x9" in line)
        runner.send_signal(stop)
        runner.communicate(timeout=30)
    log = broken_validation.parse((tmp_path / "log.json").read_text())
    assert runner.returncode == 1
    assert log["run"]["interrupted"]
    assert 0 < log["summary"]["passed"] < log["run"]["selected"]
    assert [path.name for path in tmp_path.iterdir()] == ["log.json"]


def test_an_old_log_survives_a_run_that_cannot_start(validation, tmp_path):
    (tmp_path / "log.json").write_text("old")
    assert validation(CASE, "--json-file=log.json", "--junit-file=missing/junit.xml").returncode == 2
    assert validation(CASE, "--json-file=log.json", "--pretty-file=./log.json").returncode == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("log.json", "old")]


def test_a_full_disk_is_an_error_but_other_logs_are_kept(validation, tmp_path):
    done = validation(CASE, "--json-file=/dev/full", "--junit-file=junit.xml")
    assert done.returncode == 2
    assert "/dev/full" in done.stderr
    assert (tmp_path / "junit.xml").exists()


def test_messages_stay_text_in_json_and_junit(broken_validation, tmp_path):
    cases = [
        "--case=Throws/Gaussian5x5",
        "--case=WrongTail/Gaussian5x5@Shape=65x5",
        "--case=NEON/Gaussian5x5@Image=x.png",
        CASE,
    ]
    log = broken_validation.log(*cases, "--junit-file=junit.xml", "--no-shrink", status=1)
    assert 'a "quoted" <b>&\\' in log["tests"]["Throws/Gaussian5x5"]["errors"][0]
    results = ElementTree.parse(tmp_path / "junit.xml").findall(".//testcase")
    assert [[child.tag for child in case] for case in results] == [["error"], ["failure"], ["skipped"], []]
    assert 'a "quoted" <b>&\\' in results[0][0].text


@pytest.mark.parametrize(
    ("backend", "variables"),
    [("CL", {"OCL_ICD_VENDORS": "/nonexistent"}), ("GC", {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"})],
)
def test_a_missing_driver_is_a_skip_unless_required(validation, backend, variables):
    cases = [f"--case={backend}/GEMM", CASE]
    missing, present = validation.log(*cases, env=variables)["tests"].values()
    assert (missing["status"], present["status"]) == ("skipped", "passed")
    assert "driver" in missing["infos"][0]
    assert validation.log(*cases, f"--require={backend}", env=variables, status=1)["summary"]["failed"] == 1


def test_no_driver_is_loaded_unless_selected(validation):
    def loaded(case):
        return validation(case, env={"LD_DEBUG": "files"}).stderr

    assert not re.search("pocl|mesa|nvidia", loaded(CASE))
    assert re.search("pocl|nvidia", loaded("--case=CL/Gaussian5x5"))


def test_the_device_is_chosen_by_name_and_logged(validation):
    assert (
        "llvmpipe"
        in validation.log("--case=GC/Gaussian5x5", "--device=LLVM")["machine"]["devices"]["GC"]["name"]
    )
    assert "llvmpipe" in validation.one("--case=GC/Gaussian5x5", "--device=abacus", status=2)["infos"][0]


def test_gpu_kernels_fit_the_smallest_devices(validation):
    cases = [
        f"--case={backend}/{case}"
        for backend in ("CL", "GC")
        for case in ("GEMM@M=70:N=41", "ConvolutionLayer", "Gaussian5x5")
    ]
    tests = validation.log(*cases, "--minimum-limits", "--instruments=opencl_timer")["tests"]
    assert all(test["status"] == "passed" for test in tests.values())
    assert any("LWS[64,1,1]" in key for key in tests["CL/ConvolutionLayer"]["measurements"])


def test_too_large_a_case_is_refused_with_its_size(validation):
    def two_gibibytes():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    assert (
        "GiB of memory" in validation.one("--case=NEON/GEMM@M=4000000000:N=4000000000", status=2)["infos"][0]
    )
    assert (
        "may use 2"
        in validation.one("--case=NEON/GEMM@M=20000:N=20000", status=2, preexec_fn=two_gibibytes)["infos"][0]
    )
    case = f"--case=GC/ActivationLayer@Shape={2**25 + 1}"
    assert "needs 134217732 bytes" in validation.one(case, "--minimum-limits", status=2)["infos"][0]


def test_random_mode_is_time_boxed_and_repeatable(validation):
    first, second = (
        list(validation.log("--random=1", "--filter=^NEON/GEMM", "--seed=7")["tests"]) for _ in range(2)
    )
    common = min(len(first), len(second))
    assert common >= 2
    assert first[:common] == second[:common]


def test_photographs_come_from_the_assets_directory(validation, tmp_path):
    pixels = [[[x * y % 251 / 255] * 3 for x in range(40)] for y in range(30)]
    for name in ("a b:c=é.PNG", "photo.jpeg", "colour.ppm"):
        image.imsave(tmp_path / name, pixels)
    (tmp_path / "grey.pgm").write_bytes(b"P5\n# comment\n40 30\n255\n" + bytes(x % 256 for x in range(1200)))
    (tmp_path / "notes.txt").write_text("not an image")
    photographs = "--filter=^NEON/Gaussian5x5/U8/RunPhotograph"
    tests = validation.log(photographs, tmp_path)["tests"]
    assert [test["accuracy"]["elements"] for test in tests.values()] == [1200] * 4
    assert validation.one(f"--case={next(iter(tests))}", tmp_path)["status"] == "passed"

    (tmp_path / "cut.png").write_bytes(b"\x89PNG\r\n")
    assert "cut.png" in validation.one(f"{photographs}.*cut", tmp_path, status=1)["errors"][0]
    assert validation.one(photographs, status=2)["status"] == "skipped"
    assert validation.one(photographs, "--error-on-missing-assets", status=1)["status"] == "failed"


def test_a_terminal_gets_a_progress_line(validation):
    ours, theirs = pty.openpty()
    subprocess.run(
        [validation.path, BLUR, "--filter-id=0,...", "--log-format=none", "--shard=1/20"],
        stderr=theirs,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    assert re.search(rb"1 of \d+ cases, about \d+ s left", os.read(ours, 65536))


def test_configure_only_and_delay(validation):
    start = time.monotonic()
    test = validation.one(CASE, "--configure-only", "--delay=0.3")
    assert time.monotonic() - start >= 0.3
    assert (test["status"], test["measurements"]) == ("skipped", {})


def test_throw_errors_lets_the_exception_escape(broken_validation):
    assert broken_validation("--case=Throws/Gaussian5x5", "--throw-errors").returncode == -signal.SIGABRT
