"""Condenses the benchmark logs of scripts/peers into one Markdown row per operator."""

import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any


@dataclass
class Workload:
    threads: int
    share: float
    ratio: float | None
    memory_bound: bool


def workloads(paths: list[str]) -> dict[str, list[Workload]]:
    times: dict[str, dict[str, Any]] = defaultdict(dict)
    for path in paths:
        for name, test in json.loads(Path(path).read_text())["tests"].items():
            implementation, workload = name.split("/", 1)
            if "performance" in test:
                times[workload][implementation] = test["performance"]
    by_operator = defaultdict(list)
    for workload, sides in times.items():
        ours = sides.pop("NEON")
        peer = min(sides.values(), key=lambda side: side["median_us"], default=None)
        ratio = peer["median_us"] / ours["median_us"] if peer else None
        # Memory-bound: the best peer takes under three times a copy of the bytes.
        near_copy = bool(peer and 3 * peer["gbytes_per_second"] > ours["roofline"]["copy_gbytes_per_second"])
        row = Workload(ours["threads"], ours["roofline"]["share"], ratio, near_copy)
        by_operator[workload.split("/")[0]].append(row)
    return by_operator


def ratios(rows: list[Workload]) -> str:
    found = [row.ratio for row in rows if row.ratio]
    return f"{geometric_mean(found):.2f} ({min(found):.2f}–{max(found):.1f})" if found else ""


def main() -> None:
    print("| Operator | Cases | 1 thread | All threads | Memory-bound | Share of the limit |")
    print("|---|--:|---|---|--:|--:|")
    for operator, rows in sorted(workloads(sys.argv[1:]).items()):
        one, many = ([row for row in rows if (row.threads == 1) == single] for single in (True, False))
        shares = f"{min(row.share for row in rows):.0%}–{max(row.share for row in rows):.0%}"
        bound = sum(row.memory_bound for row in rows)
        print(f"| {operator} | {len(rows)} | {ratios(one)} | {ratios(many)} | {bound or ''} | {shares} |")


if __name__ == "__main__":
    main()
