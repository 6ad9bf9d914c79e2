"""Made-up logs in the runners' format. test_logs.py checks them against the schema."""

import json
import statistics
from collections import Counter
from pathlib import Path

import numpy as np

from arm_compute_report.logs import interpret

SCHEMA = json.loads((Path(__file__).parents[2] / "schema/log-v1.schema.json").read_text())
WALL = "Wall clock/Wall clock time"
STATUSES = ("passed", "failed", "crashed", "timeout", "skipped")


def untimed(status="passed", **fields):
    empty = {"errors": [], "expected_errors": [], "infos": [], "measurements": {}}
    return {"id": 0, "status": status, "seconds": 0.1, **empty, **fields}


def timed(samples, threads=1, operations=2e6, size=1e5, measurements=None):
    samples = [round(float(sample), 4) for sample in samples]
    median = statistics.median(samples)
    gflops = operations / median / 1e3
    roofline = {"peak_gflops": 250, "copy_gbytes_per_second": 60, "bound": "compute", "share": gflops / 250}
    performance = {
        "threads": threads,
        "cache": "warm",
        "batch": 1,
        "stop_reason": "converged",
        "median_us": median,
        "interval_us": [min(samples), max(samples)],
        "round_medians_us": [median],
        "cpu_us": median * threads,
        "configure_us": 12,
        "first_run_us": 2 * median,
        "operations": operations,
        "bytes": size,
        "gflops": gflops,
        "gbytes_per_second": size / median / 1e3,
        "roofline": roofline,
    }
    wall = {WALL: {"raw": samples, "unit": "us"}}
    return untimed(measurements=wall | (measurements or {}), performance=performance)


def around(median, seed=0, noise=0.005, count=30):
    return median * np.exp(np.random.default_rng(seed).normal(0, noise, count))


def document(tests, run=None, **machine):
    counts = Counter(test["status"] for test in tests.values())
    return {
        "format_version": 1,
        "Version": "arm_compute 0.1",
        "CommandLine": "arm_compute_benchmark",
        "Seed": "1",
        "Iterations": "adaptive",
        "Threads": "1",
        "Dataset mode": "PRECOMMIT",
        "run": {
            "runner": "benchmark",
            "started": "2027-01-02T13:14:41Z",
            "shard": {"index": 1, "count": 1},
            "selection": "5e1ec7",
            "selected": len(tests),
            "interrupted": False,
            **(run or {}),
        },
        "machine": {
            "cpu": "Test CPU",
            "architecture": "x86_64",
            "cores": 2,
            "isa": "AVX2",
            "emulated": False,
            "fingerprint": "f00d",
            "devices": {},
            "compiler": "GCC 12",
            "build_type": "Release",
            "commit": "c0ffee" * 6 + "c0de",
            "kernel": "Linux",
            "governor": None,
            "load": 0.1,
            "warnings": [],
            **machine,
        },
        "tests": tests,
        "summary": {"total": len(tests), "seconds": 1.5} | {status: counts[status] for status in STATUSES},
    }


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))
    return path


HOSTILE = "NEON/Odd/<img src=x onerror=alert(1)></script>@A=\"'`|*$x$*\\|\x1b[31m\n::error::@team"


def showcase():
    """A log that fills every section of the report."""
    kernels = {
        "SchedulerTimer/conv1/pack #0": {"raw": [100], "unit": "us"},
        "SchedulerTimer/conv1/gemm #2": {"raw": [0.5], "unit": "ms"},
        "SchedulerTimer/conv1/gemm #2 imbalance": {"raw": [12], "unit": "%"},
        "SchedulerTimer/pool1/max #10": {"raw": [200], "unit": "us"},
        "PMU Counter/CPU cycles": {"raw": [], "unit": "cycles", "unavailable": "no permission"},
    }
    tests = {
        "NEON/Net/Run@Batch=1": timed(around(800), measurements=kernels),
        "CL/GEMM/Run@M=7": untimed("failed", errors=["3 elements differ"], replay="validate --case=M7"),
        "CL/Scale/Run@W=7": untimed("crashed", errors=["SIGSEGV"]),
        "GC/GEMM/Run@M=7": untimed("skipped", infos=["no EGL display"]),
        HOSTILE: untimed("failed", errors=[HOSTILE], replay=HOSTILE),
        HOSTILE + "2": timed(around(5000)),
    }
    for size in range(1, 21):
        for implementation, threads, time in (("NEON", 1, 16), ("NEON", 2, 10), ("OpenBLAS", 1, 32)):
            name = f"{implementation}/GEMM/Run@M={size}:Threads={threads}"
            tests[name] = timed([time * size] * 9, threads, operations=2e6 * size)
    return document(tests)


def log(tests, run=None, **machine):
    return interpret(document(tests, run, **machine), Path("made-up.json"))


def acl_log(raw, header=""):
    """Text, not a dictionary, since ACL writes things that `json.dumps` would not."""
    return (
        "{\"Version\" : \"arm_compute_version=v19.02 Build options: {'neon': '1'} Git hash=0123abc\","
        f'"CPU0" : "A53","CPU1" : "A53","CPU2" : "A72","Threads" : "4",{header}'
        '"tests" : {"NEON/Sobel/RunSmall@Shape=27x13" : {"errors" : [], "infos" : [],'
        f'"measurements" : {{"{WALL}" : {{"raw" : {raw},"unit" : "us"}}}}}}}}}}\n'
    )


def google_benchmark_log():
    def row(name, time, **fields):
        return {"name": name, "run_name": name, "real_time": time, "time_unit": "ns", **fields}

    return {
        "context": {"date": "2027-01-02T13:00:00+01:00", "host_name": "board", "num_cpus": 4},
        "benchmarks": [
            *(row("BM_copy/64", time) for time in (2000, 3000, 2500)),
            row("BM_copy/64", 500, aggregate_name="stddev"),
            row("BM_copy/64", 2500, aggregate_name="median"),
            row("BM_fill", 7, aggregate_name="median", time_unit="ms"),
            row("BM_broken", 0, error_occurred=True, error_message="no device"),
            row("BM_later", 0, skipped=True, skip_message="not today"),
        ],
    }
