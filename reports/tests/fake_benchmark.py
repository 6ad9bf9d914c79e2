"""Stands in for a benchmark program: prints the log named first, cut down to the cases given by --case."""

import json
import sys

_, path, *flags = sys.argv
with open(path) as log, open(f"{path}.calls", "a") as calls:  # noqa: PTH123 (pathlib doubles the start-up time)
    document = json.load(log)
    print(json.dumps(flags), file=calls)
if names := [flag.removeprefix("--case=") for flag in flags if flag.startswith("--case=")]:
    document["tests"] = {name: document["tests"][name] for name in names}
json.dump(document, sys.stdout)
