"""The support table shows what the cases cover, and every gap."""

import runpy
from pathlib import Path

LISTING = """\
NEON Widen in=U8 table=S32 -> out=S16
NEON Widen in=F32 -> out=F32
CL Widen in=F32 -> out=F32
"""


def test_gaps_are_shown() -> None:
    table = runpy.run_path(str(Path(__file__).parents[2] / "scripts/support_table.py"))["table"]
    assert table(LISTING, ["Widen", "Untested"]).splitlines()[2:] == [
        "| Untested |  |  | **none** | **none** | **none** |",
        "| Widen | F32; U8 → S16 | S32 | all | **not** U8 → S16 | **none** |",
    ]
