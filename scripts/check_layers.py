"""Fails if a folder includes a header of one that docs/architecture.md lists below it."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Other folders see only the public headers. The roofline's probes are built on the library's drivers.
MAY_USE_INTERNALS = ("library/", "benchmark/")


def levels() -> dict[str, int]:
    """Each folder in the table of the architecture page, with its row."""
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/architecture.md").read_text(), flags=re.MULTILINE)
    return {folder: level for level, row in enumerate(rows) for folder in re.findall(r"`([\w/]+/)", row)}


def violations(source: str, level_of: dict[str, int]) -> list[str]:
    def level(path: str) -> int:
        return max(
            (level for folder, level in level_of.items() if path.startswith(folder)), default=len(level_of)
        )

    found = []
    for name in re.findall(r'^#include "(.*)"', (ROOT / source).read_text(), flags=re.MULTILINE):
        internal = f"library/src/{name}"
        header = internal if (ROOT / internal).exists() else name
        if header == internal and not source.startswith(MAY_USE_INTERNALS):
            found.append(f"{source} includes {name}, which is internal to the library")
        elif (ROOT / header).exists() and level(header) > level(source):
            found.append(f"{source} includes {name}, which lies below it")
    return found


def main() -> int:
    tracked = subprocess.run(
        ["git", "ls-files", "*.h", "*.cpp"], cwd=ROOT, capture_output=True, text=True, check=True
    )
    level_of = levels()
    found = [
        line
        for path in tracked.stdout.split()
        if "/tests/" not in path
        for line in violations(path, level_of)
    ]
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
