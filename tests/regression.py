"""The cases in `regressions/`: how one is checked, and the command that adds one.

python tests/regression.py NAME PAGE [COMMAND [OPTION...]]
"""

import json
import re
import shlex
import shutil
import sys
from contextlib import chdir
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.testing import CliRunner

from unstencil import UnstencilError
from unstencil.cli.app import app

FOLDER = Path(__file__).with_name("regressions")
CASES = sorted(path.parent for path in FOLDER.glob("*/case.json"))

_KEYS = {"about", "before", "command", "rows", "cells", "named", "contains", "absent", "typed", "never"}


def run(command, folder, scratch, *more):
    """What a command prints, run in this process and in the case's folder."""
    arguments = [word.replace("{tmp}", str(scratch)) for word in shlex.split(command)]
    with chdir(folder):
        done = CliRunner().invoke(app, [*arguments, *map(str, more)], catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def gives_a_table(command):
    return command.split()[0] != "content"


def table_of(command, folder, scratch):
    """Each column's cells, by its name."""
    rows = json.loads(run(command, folder, scratch, "--format", "json"))
    return {name: [row.get(name) for row in rows] for row in rows for name in row}


def typed_columns(command, folder, scratch):
    from pyarrow import parquet

    def as_in_json(value):
        if isinstance(value, Decimal):
            return float(value)
        return value.isoformat() if hasattr(value, "isoformat") else value

    run(command, folder, scratch, "-o", path := scratch / "typed.parquet")
    return [list(map(as_in_json, values)) for values in parquet.read_table(path).to_pydict().values()]


def faults(folder, scratch):
    """Each way in which today's output differs from what the case expects."""
    case = json.loads((folder / "case.json").read_bytes())
    yield from (f"case.json has the unknown key {key!r}" for key in case.keys() - _KEYS)
    command = case["command"]
    if "before" in case:
        run(case["before"], folder, scratch)
    if gives_a_table(command):
        table = table_of(command, folder, scratch)
        output = json.dumps(list(table.values()), ensure_ascii=False)
        if (rows := max(map(len, table.values()), default=0)) != case.get("rows", rows):
            yield f"{rows} rows, not {case['rows']}"
        yield from (f"no column has {cells}" for cells in case.get("cells", ()) if cells not in table.values())
        for name, cells in case.get("named", {}).items():
            if table.get(name) != cells:
                yield f"{name} has {table.get(name)}, not {cells}"
    else:
        output = run(command, folder, scratch)
    yield from (f"the output lacks {part!r}" for part in case.get("contains", ()) if part not in output)
    yield from (f"the output has {part!r}" for part in case.get("absent", ()) if part in output)
    if case.keys() & {"typed", "never"}:
        typed = typed_columns(command, folder, scratch)
        yield from (f"no typed column has {values}" for values in case.get("typed", ()) if values not in typed)
        held = [value for values in typed for value in values]
        yield from (f"a typed column has {value!r}" for value in case.get("never", ()) if value in held)


def expectations(command, folder, scratch):
    """Today's cells or passages. Column names are left out, since retraining may change a guessed one."""
    if gives_a_table(command):
        cells = list(table_of(command, folder, scratch).values())
        return {"rows": max(map(len, cells), default=0), "cells": cells}
    return {"contains": re.split(r"\n{2,}", run(command, folder, scratch).strip()), "absent": []}


def as_json(case):
    """With a line for each column or passage, which is easier to edit than a line for each cell."""

    def line(value):
        return json.dumps(value, ensure_ascii=False)

    def lines(value):
        if value and isinstance(value, dict):
            return "{\n" + ",\n".join(f"    {line(name)}: {line(each)}" for name, each in value.items()) + "\n  }"
        if value and isinstance(value, list):
            return "[\n" + ",\n".join(f"    {line(each)}" for each in value) + "\n  ]"
        return line(value)

    return "{\n" + ",\n".join(f"  {line(key)}: {lines(value)}" for key, value in case.items()) + "\n}\n"


def add(folder, page, name="records", *options):
    """Make a case of a page, or of a folder of pages."""
    command = shlex.join([name, page.name, *options])
    with TemporaryDirectory() as scratch:
        try:
            expected = expectations(command, page.parent, Path(scratch))
        except (AssertionError, UnstencilError) as error:  # a page that gives nothing today is a case too
            print(error, file=sys.stderr)
            expected = {"contains": ["Put a text that the output must have here."]}
    folder.mkdir()
    (shutil.copytree if page.is_dir() else shutil.copyfile)(page, folder / page.name)
    (folder / "case.json").write_text(as_json({"about": "", "command": command, **expected}), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3 or not all(sys.argv[1:3]):
        sys.exit("Usage: make case NAME=what-goes-wrong PAGE=page.html [COMMAND=content]")
    new, given = FOLDER / sys.argv[1], Path(sys.argv[2]).resolve()
    if new.exists():
        sys.exit(f"{new} exists already. Choose another NAME.")
    if not given.exists():
        sys.exit(f"There is no {given}.")
    add(new, given, *sys.argv[3:])
    print(f"{new / 'case.json'} expects today's output. Correct it, and say under 'about' what the page tests.")
