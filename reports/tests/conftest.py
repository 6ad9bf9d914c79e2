from types import SimpleNamespace

import pytest
from hypothesis import settings

from arm_compute_report.cli import main

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.register_profile("long", database=None, deadline=None, max_examples=3000)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
