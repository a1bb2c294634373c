"""Compares two folders of golden outputs. A decimal may differ by one in its last digit, since sums of floats depend on
the vector instructions of the processor."""

import difflib
import pathlib
import re
import sys

DECIMAL = re.compile(r"(\d+\.\d{3,})")


def same(expected, got):
    parts = DECIMAL.split(expected), DECIMAL.split(got)
    if parts[0][::2] != parts[1][::2]:
        return False
    for a, b in zip(parts[0][1::2], parts[1][1::2]):
        digits = max(len(number.split(".")[1]) for number in (a, b))
        if abs(float(a) - float(b)) > max(1.5 * 10**-digits, 1e-5 * float(a)):
            return False
    return True


def differences(expected_folder, got_folder):
    for name in sorted({file.name for folder in (expected_folder, got_folder) for file in folder.iterdir()}):
        expected, got = ((folder / name).read_text() for folder in (expected_folder, got_folder))
        if not same(expected, got):
            pieces = (re.split(r"\n|(?<=\}),", text) for text in (expected, got))
            yield from list(difflib.unified_diff(*pieces, f"expected/{name}", name, lineterm="", n=0))[:40]


if __name__ == "__main__":
    sys.exit("\n".join(differences(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]))) or 0)
