"""Reference positions and counts, computed by a separate implementation."""

import json
from pathlib import Path


def cases(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text())


def rules_case(about):
    return next(case for case in cases("ultimate-rules") if case["about"].startswith(about))
