"""The spread of times over separate runs, ours beside plain Google Benchmark's given the same time."""

import json
import statistics
import subprocess
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).resolve().parent.parent / "build/release/bin"
CASES = [
    "NEON/ArithmeticAddition@Shape=16",
    "NEON/ArithmeticAddition@Shape=1920x1080:DataType=U8",
    "NEON/Gaussian5x5@Shape=1920x1080",
    "NEON/GEMM@M=64:N=64:K=64",
    "NEON/GEMM@M=512:N=512:K=512",
]
RUNS = 10
SECONDS = 0.2


def output_of(program: str, *flags: str) -> Any:
    return json.loads(subprocess.run([PROGRAMS / program, *flags], capture_output=True, check=True).stdout)


def ours() -> list[float]:
    cases = (f"--case={case}" for case in CASES)
    log = output_of(
        "arm_compute_benchmark", *cases, f"--time-budget={SECONDS}", "--no-roofline", "--log-format=json"
    )
    return [test["performance"]["median_us"] for test in log["tests"].values()]


def plain() -> list[float]:
    log = output_of(
        "plain_google_benchmark", *CASES, f"--benchmark_min_time={SECONDS}", "--benchmark_format=json"
    )
    return [row["real_time"] for row in log["benchmarks"]]


def main() -> None:
    runs = [(ours(), plain()) for _ in range(RUNS)]
    print(f"Standard deviation over {RUNS} runs, as a share of the mean\n  ours   plain  case")
    for index, case in enumerate(CASES):
        sides = ([run[side][index] for run in runs] for side in (0, 1))
        print(*(f"{statistics.stdev(times) / statistics.mean(times):6.2%} " for times in sides), case)


if __name__ == "__main__":
    main()
