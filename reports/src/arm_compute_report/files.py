"""Reading JSON with errors that name the file and cause, and replacing files atomically."""

import json
import os
import re
import uuid
from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

MAX_FILE_BYTES = 256 << 20

# With its JSON log on stdout, ACL prints the totals just before the closing brace.
_ACL_TOTALS = re.compile(rb"Executed \d+ test\(s\) \([^\n\"]*\s*(?=\}\s*\Z)")

Model = TypeVar("Model", bound=BaseModel)


class InputError(Exception):
    """Bad usage or input. The command prints the message and exits with status 2."""


def read_json(path: Path) -> Any:
    with path.open("rb") as file:
        return parse_json(file.read(MAX_FILE_BYTES + 1), path)


def parse_json(data: bytes, path: Path) -> Any:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    try:
        # Not strict, because ACL leaves control characters unescaped.
        return json.loads(_ACL_TOTALS.sub(b"", data), strict=False, object_pairs_hook=_number_repeated_keys)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: {_syntax_fault(error)}") from error
    except RecursionError as error:
        raise InputError(f"{path}: nested too deeply to be a log") from error
    except ValueError as error:
        raise InputError(f"{path}: not JSON: {error}") from error


def validate(model: type[Model], document: Any, path: Path) -> Model:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = " > ".join(map(str, first["loc"])) or "top level"
        raise InputError(f"{path}: {place}: {first['msg']}") from error


def replace_file(path: Path, text: str) -> None:
    """A reader sees the old content or the new, even if this process is killed."""
    if path.is_char_device() or path.is_fifo():  # /dev/stdout and pipes are written to, not replaced
        path.write_text(text, encoding="utf-8")
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("x", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _number_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """ACL gives one name to cases that differ in an unprinted parameter. Keep them all."""
    members = dict(pairs)
    if len(members) < len(pairs):
        seen: Counter[str] = Counter()
        for key, value in pairs:
            seen[key] += 1
            members[key if seen[key] == 1 else f"{key} ({seen[key]})"] = value
    return members


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the file is empty"
    unfinished = error.msg.startswith("Unterminated") or re.fullmatch(
        r"[\w.+\-\\]*\s*", error.doc[error.pos :]
    )
    if unfinished and error.doc.lstrip().startswith("{") and error.msg != "Extra data":
        return "the JSON is cut short; was the run killed, or the copy incomplete?"
    excerpt = error.doc[max(error.pos - 20, 0) : error.pos + 20]
    return f"not JSON: {error.msg} at line {error.lineno}, column {error.colno}, near {excerpt!r}"
