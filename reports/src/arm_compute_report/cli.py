"""The command line. Each command imports what it needs, as SciPy and matplotlib are slow to load."""

import argparse
import sys
from pathlib import Path

from .files import InputError
from .logs import read_logs
from .text import printable


def _html(options: argparse.Namespace) -> int:
    from .pages.report import write_report

    print(write_report(read_logs(options.logs), options.output, options.title))
    return 0


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="arm_compute_report")
    html = parser.add_subparsers(required=True).add_parser("html")
    html.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    html.add_argument("--output", required=True, type=Path, metavar="DIR")
    html.add_argument("--title", default="arm_compute report")
    options = parser.parse_args(arguments)
    try:
        return _html(options)
    except (InputError, OSError) as error:
        print(f"arm_compute_report: {printable(str(error))}", file=sys.stderr)
        return 2
