"""Turning a template into one file that loads nothing else."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from .. import text
from ..files import replace_file


def write_page(template: str, folder: Path, **context: object) -> Path:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for function in (text.change, text.commit, text.counted, text.duration, text.significant):
        environment.filters[function.__name__] = function
    script = files(__package__).joinpath("templates/page.js").read_text(encoding="utf-8")
    # The content security policy admits this script and no other.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = environment.get_template(template).render(context, script=Markup(script), script_hash=script_hash)
    path = folder / "index.html"
    replace_file(path, page)
    return path
