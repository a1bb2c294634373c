#!/usr/bin/env python3
"""Fails if a link in the README or the docs leads nowhere, or to a file that is not installed with them."""

import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parents[1]


def anchors(page: pathlib.Path) -> set[str]:
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def fault(page: pathlib.Path, link: str) -> str:
    name, _, anchor = link.partition("#")
    target = (page.parent / name).resolve() if name else page
    if not target.exists():
        return "no such file"
    if target not in (ROOT / "README.md", ROOT / "LICENSE") and ROOT / "docs" not in target.parents:
        return "not installed with the docs"
    return "no such heading" if anchor and anchor not in anchors(target) else ""


def main() -> int:
    faults = []
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
            if cause := fault(page, link):
                faults.append(f"{page.relative_to(ROOT)}: {link}: {cause}\n")
    sys.stderr.writelines(faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
