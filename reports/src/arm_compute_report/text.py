"""Numbers and untrusted strings as people read them."""

import re


def significant(value: float) -> str:
    """Three significant digits, without an exponent for large values."""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"


def duration(microseconds: float) -> str:
    for unit, scale in (("s", 1e6), ("ms", 1e3), ("µs", 1.0)):
        if microseconds >= 0.9995 * scale:
            return f"{significant(microseconds / scale)} {unit}"
    return f"{significant(microseconds * 1e3)} ns"


def change(ratio: float) -> str:
    return f"{ratio - 1:+.1%}"


def commit(name: str) -> str:
    """Shortens a hash, and leaves a tag or a -dirty suffix alone."""
    return re.sub(r"^([0-9a-f]{8})[0-9a-f]{32,}", r"\1", name)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
