"""Rewrites the table in docs/operators.md from the runner's precommit cases; with --check, only compares."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/operators.md"
HEADING = "| Operator | NEON | CL | GC |\n"


def table() -> str:
    command = [f"{ROOT}/build/release/bin/arm_compute_validation", "--list-tests", "--log-format=json"]
    listing = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["list_tests"]
    types: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for entry in listing.values():
        backend, operator, *suite, group = entry["name"].split("@")[0].split("/")
        if group != "Invalid":
            types[operator][backend].add(suite[-1].replace("FP", "F") if suite else "yes")
    rows = (
        [operator, *(" ".join(sorted(by_backend[backend])) or "**none**" for backend in ("NEON", "CL", "GC"))]
        for operator, by_backend in sorted(types.items())
    )
    return HEADING + "|---|---|---|---|\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    old = PAGE.read_text()
    new = old.partition(HEADING)[0] + table()
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(new)
    elif new != old:
        sys.exit("docs/operators.md is out of date: run scripts/support_table.py")


if __name__ == "__main__":
    main()
