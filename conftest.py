"""Runs the built programs for the tests under validation/ and benchmark/."""

import json
import os
import subprocess
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).parent
SCHEMA = jsonschema.Draft202012Validator(json.loads((ROOT / "schema/log-v1.schema.json").read_text()))


def refuse_constant(name):
    raise ValueError(f"{name} is not JSON")


class Program:
    def __init__(self, path, scratch):
        self.path = path
        self.scratch = scratch

    def __call__(self, *flags, env=None, **options):
        environment = os.environ | (env or {})
        command = [self.path, *flags]
        return subprocess.run(
            command,
            capture_output=True,
            text=True,
            errors="replace",
            env=environment,
            cwd=self.scratch,
            timeout=300,
            **options,
        )

    @staticmethod
    def parse(text):
        log = json.loads(text, parse_constant=refuse_constant)
        SCHEMA.validate(log)
        return log

    def log(self, *flags, status=0, **options):
        """The JSON log from stdout, checked against the schema."""
        done = self("--log-format=json", *flags, **options)
        assert done.returncode == status, done.stderr
        return self.parse(done.stdout)

    def one(self, *flags, **options):
        (test,) = self.log(*flags, **options)["tests"].values()
        return test


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("ARM_COMPUTE_BUILD", ROOT / "build/release")).resolve()


@pytest.fixture
def program(tmp_path):
    return lambda path: Program(path, tmp_path)


@pytest.fixture
def validation(build, program):
    return program(build / "bin/arm_compute_validation")


@pytest.fixture
def benchmark(build, program):
    return program(build / "bin/arm_compute_benchmark")


@pytest.fixture
def broken_validation(build, program):
    return program(build / "bin/self_test_validation")


@pytest.fixture
def broken_benchmark(build, program):
    return program(build / "bin/self_test_benchmark")
