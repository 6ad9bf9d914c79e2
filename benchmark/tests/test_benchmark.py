"""The benchmark runner. Times are compared only in ways that a loaded machine does not upset."""

import json
import statistics

import pytest

QUICK = ["--time-budget=0.02", "--no-roofline"]
WALL = "Wall clock/Wall clock time"
CONVOLUTION = "GEMMConvolutionLayer@In=32x32x16:Filters=32:Pad=1"


def test_a_spin_of_known_length(broken_benchmark):
    test = broken_benchmark.one(
        "--case=HonestSpin/Gaussian5x5", "--iterations=15", "--instruments=wall_clock_timer_ms", *QUICK
    )
    wall, performance = test["measurements"][WALL], test["performance"]
    assert (len(wall["raw"]), wall["unit"], performance["stop_reason"]) == (15, "ms", "iterations")
    assert 2 <= min(wall["raw"]) < 20
    assert performance["median_us"] == pytest.approx(1000 * statistics.median(wall["raw"]))
    assert performance["interval_us"][0] <= performance["median_us"] <= performance["interval_us"][1]
    assert performance["first_run_us"] >= 2000


@pytest.mark.parametrize(
    "case",
    ["WrongTail/Gaussian5x5@Shape=65x9", "RunsOnlyOnce/Gaussian5x5", "WrongTail/Gaussian5x5@Shape=4097x3000"],
)
def test_wrong_output_gets_no_time(broken_benchmark, case):
    test = broken_benchmark.one(f"--case={case}", "--no-shrink", *QUICK, status=1)
    assert test["measurements"] == {}
    assert "performance" not in test


def test_a_skipped_case_gets_no_time(benchmark):
    test = benchmark.one("--case=NEON/ActivationLayer@Activation=TANH:A=0", status=2)
    assert (test["status"], test["measurements"]) == ("skipped", {})


@pytest.mark.parametrize("backend", ["NEON", "CL", "GC"])
def test_times_include_the_work(benchmark, backend):
    cases = [f"--case={backend}/Gaussian5x5@Shape={shape}" for shape in ("128x64", "4160x3120")]
    small, large = benchmark.log(*cases, *QUICK)["tests"].values()
    assert min(large["measurements"][WALL]["raw"]) > 5 * min(small["measurements"][WALL]["raw"])
    assert large["accuracy"]["checked"] < large["accuracy"]["elements"]


def test_short_work_is_batched_and_cold_work_is_not(benchmark):
    warm, cold = (
        benchmark.one("--case=NEON/ArithmeticAddition@Shape=4096", f"--cache={cache}", *QUICK)
        for cache in ("warm", "cold")
    )
    assert warm["performance"]["batch"] > 1 == cold["performance"]["batch"]
    assert min(cold["measurements"][WALL]["raw"]) > 2 * min(warm["measurements"][WALL]["raw"])


def test_roofline_rounds_and_thread_sweep(benchmark):
    tests = benchmark.log(
        "--case=NEON/GEMM@M=128:N=128:K=128", "--threads=1,2", "--rounds=3", "--time-budget=0.02"
    )["tests"]
    assert [name.rsplit(":", 1)[1] for name in tests] == ["Threads=1", "Threads=2"]
    for threads, test in enumerate(tests.values(), 1):
        performance = test["performance"]
        assert (performance["threads"], len(performance["round_medians_us"])) == (threads, 3)
        assert (performance["operations"], performance["bytes"]) == (2 * 128**3, 3 * 4 * 128**2)
        assert performance["gflops"] == pytest.approx(2 * 128**3 / performance["median_us"] / 1000)
        limits = performance["roofline"]
        shares = (
            performance["gflops"] / limits["peak_gflops"],
            performance["gbytes_per_second"] / limits["copy_gbytes_per_second"],
        )
        assert limits["share"] == pytest.approx(max(shares))


def test_pinning_to_an_absent_core_is_an_error(benchmark):
    assert "core 1000" in benchmark.one("--case=NEON/GEMM", "--pin=1000", *QUICK, status=1)["errors"][0]


@pytest.mark.parametrize(
    ("backend", "instrument", "prefix", "kernels"),
    [("NEON", "scheduler_timer", "SchedulerTimer/", 2), ("CL", "opencl_timer_us", "OpenCLTimer/", 1)],
)
def test_kernel_timers_name_each_kernel(benchmark, backend, instrument, prefix, kernels):
    measurements = benchmark.one(
        f"--case={backend}/{CONVOLUTION}", f"--instruments={instrument}", "--iterations=4", *QUICK
    )["measurements"]
    assert len(measurements) == kernels
    for key, measurement in measurements.items():
        assert key.startswith(prefix)
        assert (measurement["unit"], len(measurement["raw"])) == ("us", 4)
        assert min(measurement["raw"]) > 0


@pytest.mark.parametrize("backend", ["NEON", "CL", "GC"])
def test_all_instruments_give_samples_or_a_reason(benchmark, backend):
    measurements = benchmark.one(
        f"--case={backend}/{CONVOLUTION}", "--instruments=all", "--iterations=2", *QUICK
    )["measurements"]
    assert all(
        bool(measurement["raw"]) != ("unavailable" in measurement) for measurement in measurements.values()
    )
    assert "Panfrost" in measurements["Mali Counter/GPU active"]["unavailable"]
    assert measurements["PMU Counter/CPU cycles"]["raw"] != [0, 0]
    prefix = {"NEON": "Host", "CL": "OpenCL", "GC": "GLES"}[backend] + "MemoryUsage/"
    assert measurements[prefix + "Max memory allocated"]["raw"][0] >= 4 * (
        32 * 32 * (16 + 32) + 9 * 16 * 32 + 32
    )
    assert measurements[prefix + "Num buffers allocated per run"]["raw"] == [0, 0]
    assert measurements[prefix + "Memory leaked"]["raw"] == [0]


def test_test_instruments_prints_one_reading(benchmark):
    assert benchmark("--test-instruments").stdout.startswith(f"  {WALL}:    AVG=")


def test_the_trace_nests_kernels_in_their_runs(benchmark, tmp_path):
    benchmark(
        f"--case=NEON/{CONVOLUTION}",
        f"--case=CL/{CONVOLUTION}",
        "--threads=2",
        "--iterations=2",
        "--trace-file=trace.json",
        *QUICK,
    )
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    tracks = {event["tid"]: event["args"]["name"] for event in events if event["ph"] == "M"}
    assert sorted(tracks.values()) == ["CL queue", "Runs", "Thread 0", "Thread 1"]
    spans = [
        (tracks[event["tid"]], event["ts"], event["ts"] + event["dur"])
        for event in events
        if event["ph"] == "X"
    ]
    runs = [span for span in spans if span[0] == "Runs"]
    assert len(runs) == 4
    assert all(
        any(first <= start <= end <= last + 0.001 for _, first, last in runs) for _, start, end in spans
    )


def test_google_benchmark_output(benchmark, tmp_path):
    ((name, test),) = benchmark.log(
        "--case=NEON/GEMM", "--benchmark_repetitions=3", "--benchmark_out=out.json", *QUICK
    )["tests"].items()
    rows = json.loads((tmp_path / "out.json").read_text())["benchmarks"]
    rounds = [row for row in rows if row["run_type"] == "iteration"]
    assert [row["real_time"] / 1000 for row in rounds] == pytest.approx(
        test["performance"]["round_medians_us"]
    )
    assert {row["name"] for row in rounds} == {name}
    cpu_us = statistics.median(row["cpu_time"] for row in rounds) / 1000
    assert cpu_us == pytest.approx(test["performance"]["cpu_us"])
    assert (
        json.loads(benchmark("--case=NEON/GEMM", "--benchmark_format=json", *QUICK).stdout)["benchmarks"][0][
            "name"
        ]
        == name
    )


def test_the_table_puts_implementations_side_by_side(benchmark):
    lines = benchmark(
        "--case=NEON/Gaussian5x5", "--case=GC/Gaussian5x5", "--log-format=none", *QUICK
    ).stdout.splitlines()
    assert lines[2].split() == ["NEON", "GC", "Case"]
    assert len(lines[3].split()) == 5


def test_the_fingerprint_tells_instruction_sets_apart(benchmark):
    isas = benchmark("--isa=?").stderr.split("has ")[1].strip().split(", ")
    machines = [benchmark.log("--list-tests", "--filter-id=0", f"--isa={isa}")["machine"] for isa in isas]
    assert [machine["isa"] for machine in machines] == isas
    assert len({machine["fingerprint"] for machine in machines}) == len(isas)
