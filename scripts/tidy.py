"""Runs clang-tidy over a build's sources, with ccache remembering the files that passed."""

import json
import os
import shlex
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def check(entry: dict[str, str]) -> bool:
    arguments = shlex.split(entry["command"])[1:]
    Path(entry["directory"], arguments[arguments.index("-o") + 1]).parent.mkdir(parents=True, exist_ok=True)
    settings = zlib.crc32((ROOT / ".clang-tidy").read_bytes() + (ROOT / "scripts/tidy-compiler").read_bytes())
    # Comments count, since NOLINT is one.
    environment = os.environ | {"CCACHE_COMPILERCHECK": f"string:{settings}", "CCACHE_COMMENTS": "1"}
    command = ["ccache", str(ROOT / "scripts/tidy-compiler"), *arguments]
    return subprocess.run(command, cwd=entry["directory"], env=environment, check=False).returncode == 0


def main() -> int:
    entries = json.loads(Path(sys.argv[1], "compile_commands.json").read_text())
    ours = {entry["file"]: entry for entry in entries if not entry["file"].startswith(entry["directory"])}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(check, ours.values()))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
