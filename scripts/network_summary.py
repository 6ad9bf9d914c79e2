"""Times ONNX models on NEON and on ONNX Runtime, and prints a Markdown table."""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
Case = dict[str, Any]


def modes(model: Path) -> dict[str, str]:
    if b"DequantizeLinear" in model.read_bytes():
        return {"8-bit": "FastMath=false"}
    return {"F32": "FastMath=false", "Fast math": "FastMath=true"}


def measure(model: Path, keys: str, flags: list[str]) -> Iterator[tuple[Case, Case]]:
    """Our case and the peer's, for each thread count."""
    log = ROOT / "build/logs" / f"{model.stem}-{keys}.json"
    log.parent.mkdir(exist_ok=True)
    threads = ",".join(map(str, sorted({1, len(os.sched_getaffinity(0))})))
    command = [
        f"{ROOT}/build/peers/bin/arm_compute_benchmark",
        *(
            f"--model={model}",
            f"--model-keys={keys}",
            "--filter=^(NEON|ONNXRuntime)/",
            f"--threads={threads}",
        ),
        *(
            "--rounds=3",
            "--time-budget=0.5",
            "--no-roofline",
            "--log-format=none",
            f"--json-file={log}",
            *flags,
        ),
    ]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    tests = json.loads(log.read_text())["tests"] if done.returncode == 0 else {}
    ours = [name for name in tests if name.startswith("NEON/")]
    if not ours or 2 * len(ours) != sum(test["status"] == "passed" for test in tests.values()):
        sys.exit(f"{done.stdout}{model} did not pass on both NEON and ONNX Runtime")
    for name in ours:
        yield tests[name], tests[name.replace("NEON", "ONNXRuntime", 1)]


def start_up(pair: tuple[Case, Case], name: str, unit: float) -> str:
    samples = [case["measurements"][f"Start-up/{name}"]["raw"] for case in pair]
    return " / ".join(f"{median(raw) / unit:.0f}" if raw else "unavailable" for raw in samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further flags go to arm_compute_benchmark.")
    parser.add_argument("models", type=Path, nargs="+")
    options, flags = parser.parse_known_args()
    for model in options.models:
        if not model.is_file():
            parser.error(f"{model} is not a file")
    print("Each pair is ours / ONNX Runtime's.\n")
    print("| Model | Mode | Threads | Run, ms | Speed-up | To first result, ms | Peak, MiB | Running, MiB |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    ratios = defaultdict(list)
    for model in options.models:
        for mode, keys in modes(model).items():
            for pair in measure(model, keys, flags):
                ours, theirs = (case["performance"]["median_us"] / 1e3 for case in pair)
                threads = pair[0]["performance"]["threads"]
                ratios[mode, threads].append(theirs / ours)
                cells = [
                    *(model.stem, mode, str(threads), f"{ours:.2f} / {theirs:.2f}", f"{theirs / ours:.2f}"),
                    start_up(pair, "Load to first result", 1e3),
                    start_up(pair, "Peak resident memory", 2**20),
                    start_up(pair, "Resident memory when running", 2**20),
                ]
                print(f"| {' | '.join(cells)} |", flush=True)
    for (mode, threads), found in ratios.items():
        print(f"| Geometric mean | {mode} | {threads} | | {geometric_mean(found):.2f} | | | |")


if __name__ == "__main__":
    main()
