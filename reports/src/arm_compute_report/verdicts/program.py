"""Running a benchmark program, here or through ssh or adb, and reading its log from standard output."""

import shlex
import subprocess
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path

from ..files import InputError, parse_json
from ..logs import interpret
from ..logs.model import Log

# Many short runs tell more than a few long ones. The user's flags come later, and the last one wins.
DEFAULT_FLAGS = ["--time-budget=0.01", "--no-roofline"]

_SELECTION = ArgumentParser(add_help=False, allow_abbrev=False)
_SELECTION.add_argument(
    "--case", "--filter", "--benchmark_filter", "--filter-id", "--mode", "--random", "--shard"
)


class ProgramError(InputError):
    def __init__(self, program: "Program", message: str) -> None:
        super().__init__(message)
        self.program = program


@dataclass(eq=False)
class Program:
    command: list[str]
    flags: list[str]
    remote: bool  # the command passes its arguments through a shell, as ssh and adb do

    def __call__(self, names: list[str] | None) -> Log:
        flags = self.flags
        if names is not None:
            _, flags = _SELECTION.parse_known_args(flags)
            flags += [f"--case={name}" for name in names]
        flags = [*DEFAULT_FLAGS, *flags, "--log-format=json"]
        arguments = self.command + ([shlex.quote(flag) for flag in flags] if self.remote else flags)
        source = Path(shlex.join(self.command))
        try:
            result = subprocess.run(arguments, stdin=subprocess.DEVNULL, capture_output=True, check=False)
            if result.returncode not in (0, 1) or not result.stdout:
                complaint = result.stderr.decode(errors="replace").strip()[-500:]
                raise InputError(f"{source}: exit status {result.returncode}: {complaint or 'no log'}")
            return interpret(parse_json(result.stdout, source), source)
        except (InputError, OSError) as error:
            raise ProgramError(self, str(error)) from error
