"""Times every command that reads logs, on small and on large made-up inputs."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from samples import around, document, timed, write


def suite(count, seed=0, slow_every=None):
    """Cases of 30 samples and 2 kernels, with a peer and a thread sweep."""
    tests = {}
    for n in range(count):
        threads, size = 1 + n // 2 % 2, 1 + n // 4
        median = around(10 * size / threads, seed * count + n, noise=0.01, count=1)[0]
        samples = around(median * (1.2 if slow_every and n % slow_every == 0 else 1), n, noise=0.02)
        kernels = {f"SchedulerTimer/kernel #{k}": {"raw": [median / 2] * 5, "unit": "us"} for k in (0, 1)}
        name = f"{('NEON', 'OpenCV')[n % 2]}/Operator{size % 80}/Run@Size={size}:Threads={threads}"
        tests[name] = timed(samples, threads, operations=1e6 * size, measurements=kernels)
    return tests


def measure(label, *arguments):
    start = time.perf_counter()
    program = Path(sys.executable).with_name("arm_compute_report")
    _, status, usage = os.wait4(subprocess.Popen([program, *arguments], stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, label
    print(f"{label:45} {time.perf_counter() - start:5.1f} s {usage.ru_maxrss / 1024:5.0f} MiB", flush=True)


def single_runs(folder, cases):
    tests = suite(cases)
    log = write(folder / "log.json", document(tests))
    for index in range(4):
        run = {"shard": {"index": index + 1, "count": 4}, "selected": cases}
        write(folder / f"shards/{index}.json", document(dict(list(tests.items())[index::4]), run))
    measure(f"html, {cases} cases", "html", log, "--output", folder / "report")
    measure(f"compare, {cases} cases", "compare", log, log)
    measure(f"merge, {cases} cases", "merge", folder / "shards", "--output", folder / "merged.json")


def history(folder, cases, runs):
    for run in range(runs):
        tests = suite(cases, run, slow_every=10 if run > 0.95 * runs else None)
        started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1.7e9 + 86400 * run))
        write(folder / f"logs/{run}.json", document(tests, {"started": started}, commit=f"{run:08x}" * 5))
    size, store = f"{cases} cases, {runs} runs", folder / "store"
    measure(f"history add, {size}", "history", "add", store, folder / "logs")
    measure(f"history render, {size}", "history", "render", store, "--output", folder / "dashboard")


if __name__ == "__main__":
    for cases, history_size in ((100, (100, 20)), (10_000, (1000, 500))):
        with tempfile.TemporaryDirectory() as folder:
            single_runs(Path(folder), cases)
            history(Path(folder), *history_size)
