"""JSON as short lines that each say where they are, so that a difference between two files can be read."""

import re

WIDTH = 120


def width(text):
    """All decimals count alike, so that a change in a last digit moves nothing to another line."""
    return len(re.sub(r"\d+\.\d+", "0.000", text))


def is_empty(value):
    return value is None or value is False or value in ("", [], {})


def only(value, wanted):
    """What stands under one of the keys for which `wanted` holds. Lists keep their places."""
    if isinstance(value, dict):
        parts = {key: part if wanted(key) else only(part, wanted) for key, part in value.items()}
        return {key: part for key, part in parts.items() if wanted(key) or not is_empty(part)}
    if isinstance(value, list):
        parts = [only(part, wanted) for part in value]
        return [] if all(map(is_empty, parts)) else parts
    return None


def without(value, unwanted):
    if isinstance(value, dict):
        return {key: without(part, unwanted) for key, part in value.items() if key not in unwanted}
    return [without(part, unwanted) for part in value] if isinstance(value, list) else value


def inline(value):
    if isinstance(value, dict):
        return "(" + " ".join(fields(value)) + ")"
    if isinstance(value, list):
        return "[" + " ".join(map(inline, value)) + "]"
    return f'"{value}"' if " " in str(value) else str(value)


def fields(record):
    return [key if part is True else f"{key}={inline(part)}" for key, part in record.items() if not is_empty(part)]


def lines(value, place):
    """Short fields share a line, and each long one has its own. A field that is null, false or empty is left out."""
    if isinstance(value, list) and any(isinstance(part, (dict, list)) for part in value):
        for number, part in enumerate(value, 1):
            yield from lines(part, f"{place} {number}")
    elif isinstance(value, dict):
        is_short = {key: width(inline(part)) <= WIDTH // 2 for key, part in value.items()}
        row = ""
        for field in fields({key: part for key, part in value.items() if is_short[key]}):
            if row and width(f"{place}:{row} {field}") > WIDTH:
                yield f"{place}:{row}"
                row = ""
            row += " " + field
        if row:
            yield f"{place}:{row}"
        for key, part in value.items():
            if not is_short[key]:
                yield from lines(part, f"{place} {key}".strip())
    elif not is_empty(value):
        yield f"{place}: {inline(value) if isinstance(value, list) else value}"
