#!/usr/bin/env python3
"""Compares the golden outputs with tests/golden/expected, or with --write puts them there."""

import argparse
import difflib
import pathlib
import re
import shutil
import sys
import tempfile

from outputs import HERE, PARTS, Program

DECIMAL = re.compile(r"(\d+\.\d+)")


def same(expected, got):
    """A decimal may differ by one in its last digit, since sums of floats depend on the processor's instructions."""
    parts = DECIMAL.split(expected), DECIMAL.split(got)
    if parts[0][::2] != parts[1][::2]:
        return False
    for a, b in zip(parts[0][1::2], parts[1][1::2]):
        digits = max(3, *(len(number.split(".")[1]) for number in (a, b)))
        if abs(float(a) - float(b)) > max(1.5 * 10**-digits, 1e-5 * float(a)):
            return False
    return True


def differences(folder, texts):
    for name in sorted({*texts, *(file.name for file in folder.iterdir())}):
        expected = (folder / name).read_text() if (folder / name).exists() else ""
        if not same(expected, texts.get(name, "")):
            rows = expected.splitlines(), texts.get(name, "").splitlines()
            yield from list(difflib.unified_diff(*rows, f"{folder.name}/{name}", "now", lineterm="", n=0))[:40]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=pathlib.Path)
    parser.add_argument("parts", nargs="*", help="of " + ", ".join(PARTS) + "; by default all")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    found = []
    with tempfile.TemporaryDirectory() as home:
        program = Program(options.program.resolve(), pathlib.Path(home))
        for part in options.parts or PARTS:
            texts = {name: "".join(row + "\n" for row in rows) for name, rows in PARTS[part](program).items()}
            folder = HERE / "expected" / part
            if options.write:
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(parents=True)
                for name, text in texts.items():
                    (folder / name).write_text(text)
            found += differences(folder, texts)
    sys.exit("\n".join(found) or 0)


if __name__ == "__main__":
    main()
