"""Estimates the Arm GEMM inner loops with llvm-mca. These are models of cores, not measurements.

usage: build/venv/bin/python scripts/inner_loops.py     (after the aarch64 preset is built; needs llvm-19)
"""

import re
import subprocess
from pathlib import Path

BUILD = Path(__file__).parent.parent / "build/aarch64"
OBJECT = BUILD / "library/CMakeFiles/arm_compute.dir/src/cpu/gemm/kernels.cpp.o"
# Each arithmetic's number in its enum, and its multiply-add instructions.
KERNELS = {"F32": (0, "fmla"), "8-bit, dot product": (2, "sdot"), "8-bit, widened": (3, "smlal")}
CORES = ["neoverse-n1", "neoverse-n2", "neoverse-v2"]
ITERATIONS = 1000


def output_of(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def inner_loop(listing: str, arithmetic: int, multiply: str) -> list[str]:
    """The shortest loop of the full tile's kernel that holds a multiply-add."""
    function = re.search(rf"multiply_tile<\([\w:]+\){arithmetic}, 6ul, 4ul>.*>:\n((?:.+\n)+)", listing)
    if not function:
        raise SystemExit(f"no kernel for arithmetic {arithmetic} in {OBJECT}")
    code = {int(address, 16): line for address, line in re.findall(r" *(\w+):\s+(.*)", function[1])}
    loops = [
        [line for at, line in code.items() if int(branch[1], 16) <= at < end] + ["b.ne 0"]
        for end, last in code.items()
        if (branch := re.match(r"b\.\w+\s+0x(\w+)", last))
    ]
    return min((loop for loop in loops if any(line.startswith(multiply) for line in loop)), key=len)


def cycles(loop: list[str], core: str) -> float:
    flags = ["-mtriple=aarch64", f"-mcpu={core}", f"-iterations={ITERATIONS}"]
    report = output_of("llvm-mca-19", *flags, text="\n".join(loop))
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0]) / ITERATIONS


def main() -> None:
    listing = output_of(
        "llvm-objdump-19", "-d", "-C", "--no-show-raw-insn", "--mattr=+dotprod,+bf16", str(OBJECT)
    )
    print(f"| Inner loop | Instructions | Spills | {' | '.join(CORES)} |\n|{'---|' * (3 + len(CORES))}")
    for name, (arithmetic, multiply) in KERNELS.items():
        loop = inner_loop(listing, arithmetic, multiply)
        alone = [line for line in loop if line.startswith(multiply)]
        times = [(cycles(loop, core), cycles(alone, core)) for core in CORES]
        shares = [f"{whole:.1f} cycles, {multiplying / whole:.0%}" for whole, multiplying in times]
        print(f"| {name} | {len(loop)} | {sum('[sp' in line for line in loop)} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
