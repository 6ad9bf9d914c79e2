"""Rewrites the table in docs/operators.md from the tensors of the precommit cases."""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/operators.md"
BACKENDS = ("NEON", "CL", "GC")
HEADING = "| Operator | Input → output | Other tensors also | NEON | CL | GC |\n"


class Types(NamedTuple):
    """Those of one case: its first input's, its first output's, and any others."""

    input: str
    output: str
    others: frozenset[str]


def parse(listing: str) -> dict[str, dict[str, set[Types]]]:
    """The lines of arm_compute_list_types, by operator and back end."""
    cases: dict[str, dict[str, set[Types]]] = defaultdict(lambda: defaultdict(set))
    for line in listing.splitlines():
        backend, operator = line.split()[:2]
        inputs, outputs = (re.findall(r"=(\w+)", side) for side in line.split(" ->"))
        main_types = (inputs[0], (outputs or inputs)[0])
        cases[operator][backend].add(Types(*main_types, frozenset(inputs + outputs) - set(main_types)))
    return cases


def declared_operators() -> list[str]:
    headers = (ROOT / "library/include/arm_compute/operators").glob("*.h")
    return [
        name
        for header in headers
        for name in re.findall(r"class (\w+) : public Operator", header.read_text())
    ]


def conversions(cases: set[Types]) -> str:
    """Types that pass through unchanged, and then each type with the others that it becomes."""
    results: dict[str, set[str]] = defaultdict(set)
    for case in cases:
        if case.input != case.output:
            results[case.input].add(case.output)
    unchanged = " ".join(sorted({case.input for case in cases if case.input == case.output}))
    changed = [f"{source} → {' '.join(sorted(targets))}" for source, targets in sorted(results.items())]
    return "; ".join(filter(None, [unchanged, *changed]))


def row(operator: str, by_backend: dict[str, set[Types]]) -> str:
    every = {case for backend in BACKENDS for case in by_backend.get(backend, ())}

    def support(backend: str) -> str:
        if not by_backend.get(backend):
            return "**none**"
        missing = every - by_backend[backend]
        return f"**not** {conversions(missing)}" if missing else "all"

    others = " ".join(sorted({name for case in every for name in case.others}))
    return f"| {' | '.join([operator, conversions(every), others, *map(support, BACKENDS)])} |\n"


def table(listing: str, declared: list[str]) -> str:
    """An operator that is declared but has no case gets a row too."""
    cases = parse(listing)
    rows = (row(operator, cases.get(operator, {})) for operator in sorted({*cases, *declared}))
    return HEADING + "|---|---|---|---|---|---|\n" + "".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only compare, and fail for a gap")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release", help="the build to ask")
    options = parser.parse_args()
    listing = subprocess.check_output([options.build / "bin/arm_compute_list_types"], text=True)
    old, rows = PAGE.read_text(), table(listing, declared_operators())
    new = old.partition(HEADING)[0] + rows
    if not options.check:
        draft = PAGE.with_suffix(".tmp")
        draft.write_text(new)
        draft.replace(PAGE)
    elif new != old:
        sys.exit("docs/operators.md is out of date: run scripts/support_table.py")
    elif gaps := [line for line in rows.splitlines() if "**" in line]:
        sys.exit("\n".join(["the support table has gaps:", *gaps]))


if __name__ == "__main__":
    main()
