"""Reading logs: ours, the Arm Compute Library's (ACL) and Google Benchmark's."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..files import InputError, read_json
from . import google_benchmark, runner
from .model import Log


def log_paths(paths: Iterable[Path]) -> list[Path]:
    """Each path is a log, or a folder that stands for the .json files in it."""
    found = []
    for path in paths:
        inside = sorted(path.glob("*.json")) if path.is_dir() else [path]
        if not inside:
            raise InputError(f"{path}: the folder holds no .json file")
        found += inside
    return found


def read_logs(paths: Iterable[Path]) -> list[Log]:
    return [read_log(path) for path in log_paths(paths)]


def read_log(path: Path) -> Log:
    return interpret(read_json(path), path)


def interpret(document: Any, path: Path) -> Log:
    match document:
        case {"list_tests": _}:
            raise InputError(f"{path}: a listing from --list-tests, which holds no results")
        case {"format_version": 1}:
            return runner.read_ours(document, path)
        case {"format_version": version}:
            raise InputError(f"{path}: format_version is {version!r}, and this tool reads version 1")
        case {"tests": _}:
            return runner.read_acl(document, path)
        case {"benchmarks": _}:
            return google_benchmark.read(document, path)
    raise InputError(f"{path}: not a log of arm_compute, ACL or Google Benchmark: no 'tests' or 'benchmarks'")
