"""Checks that each file includes, directly or not, the headers of the project whose names it uses. The compiler does
not: in a batch, a file also sees what its neighbours and the precompiled headers include."""

import collections
import functools
import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parent.parent
TOPS = ("core", "engine_bridge", "plugin", "tests")
NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'', re.DOTALL)
# What a header offers starts in the first column: a type, an alias, a constant or a function.
OFFERED = re.compile(r"^(?:(?:struct|class|enum class)(?: \[\[\w+\]\])? (\w+)[^;\n]*\{|using (\w+) ="
                     r"|(?!using |template )[\w:\[][^=(\n]*[ &*](\w+)(?:\(| =|\{))", re.MULTILINE)
DECLARED = re.compile(r"(\w+|\)>)>*[&*]* (?=\(?\*?(\w+)\)? ?[({=;:,)])")
NO_TYPES = {"return", "throw", "else", "case", "new", "const", "constexpr", "public"}
# A name that is no member of something, and not a library's.
USED = re.compile(r"(?<![.\w])(?<!->)(?<!std::)(?<!CLI::)(?:[A-Z]\w*|k[A-Z]\w*|[a-z]\w*(?=\())")


@functools.cache
def text_of(path):
    return (ROOT / path).read_text()


@functools.cache
def code_of(path):
    return NOT_CODE.sub("", text_of(path))


@functools.cache
def reached_from(path):
    included = re.findall(r'^#include "([^"]+)"', text_of(path), re.MULTILINE)
    return frozenset([path]).union(*map(reached_from, included))


@functools.cache
def own_names(path):
    """Those that it declares in any scope, roughly: what follows a type or a keyword, and enumerators."""
    code = code_of(path)
    after_types = [name for before, name in DECLARED.findall(code) if before not in NO_TYPES]
    enumerators = re.findall(r"\w+", " ".join(re.findall(r"\benum [^{;]*\{([^}]*)", code)))
    return {*after_types, *enumerators}


def faults():
    files = sorted(file.relative_to(ROOT).as_posix() for top in TOPS for file in (ROOT / top).rglob("*.[ch]pp")
                   if "node_modules" not in file.parts)
    offered_by = collections.defaultdict(set)
    for header in (path for path in files if path.endswith(".hpp")):
        for names in OFFERED.findall(code_of(header)):
            offered_by["".join(names)].add(header)
    for path in files:
        known = set().union(*map(own_names, reached_from(path)))
        for name in sorted(set(USED.findall(code_of(path))) & offered_by.keys() - known):
            if not offered_by[name] & reached_from(path):
                yield f"{path}: {name} needs {' or '.join(sorted(offered_by[name]))}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
