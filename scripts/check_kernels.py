"""Checks a validation run's GPU programs: their number, their GLSL, and their memory accesses.

The run needs ARM_COMPUTE_DUMP_KERNELS=PROGRAMS, --instruments=opencl_timer and --json-file=LOG.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MOST_PROGRAMS = 600
SOURCES = Path(__file__).parents[1] / "library/src"
JOBS = len(os.sched_getaffinity(0))
# These reach the kernel files that the smallest case of each operator does not.
FURTHER_CASES = [
    "CL/ColorConvert@Shape=48x10:Conversion=NV12-RGB888",
    "CL/ColorConvert@Shape=18x6:Conversion=RGB888-NV12",
    "CL/Gaussian5x5@Shape=48x11",
    "CL/PixelWiseMultiplication@Shape=37x5:DataType=S16",
]
# Oclgrind 21.10 cannot run some kernels once they are optimised, and gets these functions wrong when they
# mix an integer vector with a scalar.
BUILD_OPTIONS = [
    "-cl-opt-disable",
    "-Dmin(x,y)=min(x,(__typeof__(x))(y))",
    "-Dmax(x,y)=max(x,(__typeof__(x))(y))",
    "-Dclamp(x,y,z)=clamp(x,(__typeof__(x))(y),(__typeof__(x))(z))",
]


def shares(items: list[str], count: int) -> list[list[str]]:
    return [items[i::count] for i in range(min(count, len(items)))]


def check_count(programs: Path) -> list[str]:
    # Operators that share a program each write it under their own name, if they ran in different workers.
    counts = {
        api: len({file.read_bytes() for file in programs.glob(pattern)})
        for api, pattern in (("OpenCL", "*.cl"), ("GLES", "*.comp"))
    }
    print(", ".join(f"{count} programs for {api}" for api, count in counts.items()))
    return [
        f"{api} needs 1 to {MOST_PROGRAMS} programs"
        for api, n in counts.items()
        if not 0 < n <= MOST_PROGRAMS
    ]


def check_glsl(programs: Path) -> list[str]:
    def validate(files: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["glslangValidator", *files], capture_output=True, text=True, check=False)

    with ThreadPoolExecutor(JOBS) as pool:
        runs = pool.map(validate, shares(sorted(map(str, programs.glob("*.comp"))), JOBS))
    return [re.sub(r"(?m)^/.*\n(?=/|\Z)", "", run.stdout) for run in runs if run.returncode != 0]


def cases_to_simulate(log: Path, every_case: bool) -> list[str]:
    """For each operator and set of kernels, the smallest case that has more than one work-group."""
    chosen: dict[object, tuple[bool, int, str]] = {}
    for name, test in json.loads(log.read_text())["tests"].items():
        launches = re.findall(
            r"(\w+) GWS\[(\d+),(\d+),1\] LWS\[(\d+)", " ".join(test.get("measurements", {}))
        )
        operator = name.split("/")[1]
        if not name.startswith("CL/") or not launches or operator == "Network":
            continue
        sizes = [(int(x) * int(y), int(group)) for _, x, y, group in launches]
        cost = (all(size == group for size, group in sizes), sum(size for size, _ in sizes), name)
        kind = name if every_case else (operator, frozenset(launch[0] for launch in launches))
        chosen[kind] = min(cost, chosen.get(kind, cost))
    return [name for _, _, name in chosen.values()]


def oclgrind(runner: list[str], cases: list[str], programs: str, options: str = "") -> str:
    """What Oclgrind or the runner found."""
    command = ["oclgrind", "--data-races", "--max-errors", "3"]
    command += ["--build-options", " ".join([*BUILD_OPTIONS, options]), *runner]
    command += ["--jobs=0", "--no-shrink", "--log-format=none", *(f"--case={case}" for case in cases)]
    environment = os.environ | {"ARM_COMPUTE_DUMP_KERNELS": programs, "ARM_COMPUTE_CACHE_DIR": "off"}
    run = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    found = re.search(r"(?m)^\tKernel:|OCLGRIND", run.stderr) or run.returncode != 0
    return run.stderr + run.stdout if found else ""


def check_accesses(build: Path, cases: list[str], full: bool, assets: list[str]) -> list[str]:
    # The benchmark runs a case on dense tensors only, a third as often as validation.
    quick = [f"{build}/bin/arm_compute_benchmark", "--iterations=1", "--time-budget=0", "--no-roofline"]
    quick += ["--minimum-limits", *assets]
    runner = [f"{build}/bin/arm_compute_validation", *assets] if full else quick
    with tempfile.TemporaryDirectory() as programs, ThreadPoolExecutor(JOBS) as pool:
        planted = pool.submit(oclgrind, quick, ["CL/MeanStdDev@Shape=9x5"], "", "-Dbarrier(fence)=")
        variants = pool.submit(oclgrind, [*runner, "--tuner-variant=1"], FURTHER_CASES, programs)
        findings = list(
            pool.map(lambda part: oclgrind(runner, part, programs), shares(cases, len(cases) // 8 + 1))
        )
        findings.append(variants.result())
        simulated = [program.read_text() for program in Path(programs).iterdir()]
    print(f"Oclgrind ran {len(cases) + len(FURTHER_CASES)} cases with {len(simulated)} programs")
    if "data race" not in planted.result():
        findings.append("Oclgrind found no race in a kernel whose barriers were removed")
    for file in sorted(SOURCES.rglob("*.kernel")):
        text = file.read_text()
        if not file.name.startswith(("accessors", "peak")) and not any(
            text in program for program in simulated
        ):
            findings.append(f"no case reaches {file.name}: add one to FURTHER_CASES")
    return [finding for finding in findings if finding]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("log", type=Path)
    parser.add_argument("assets", nargs="*", help="The run's directory of photographs")
    parser.add_argument("--build", type=Path, default=Path("build/release"))
    parser.add_argument("--full", action="store_true", help="Simulate every case, in every placement")
    options = parser.parse_args()
    cases = cases_to_simulate(options.log, options.full)
    findings = check_count(options.programs) + check_glsl(options.programs)
    findings += check_accesses(options.build, cases, options.full, options.assets)
    print(*findings, sep="\n", file=sys.stderr)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
