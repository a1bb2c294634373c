"""Chooses the practice puzzles: reads Lichess's puzzle CSV on standard input, and writes practice.csv."""

import collections
import csv
import pathlib
import re
import sys

FOR_EACH_THEME_AND_BAND = 36
BAND = 100  # rating points
COLUMNS = ["PuzzleId", "FEN", "Moves", "Rating", "Themes"]
CAUSES = pathlib.Path(__file__).parents[2] / "core/study/plan/cause.cpp"
# Those that an explanation may name, beside the causes' own.
MOTIFS = {"advancedPawn", "doubleCheck", "discoveredCheck", "interference", "xRayAttack", "smotheredMate", "mateIn4"}


def is_well_tried(row: dict[str, str]) -> bool:
    if row["PuzzleId"] == "PuzzleId":  # the heading of a further file
        return False
    return int(row["Popularity"]) >= 85 and int(row["RatingDeviation"]) <= 90 and len(row["Moves"].split()) <= 8


def main() -> None:
    # A cause's themes are the last string of its row.
    wanted = MOTIFS | {theme for themes in re.findall(r'"([\w ]+)"\}', CAUSES.read_text()) for theme in themes.split()}
    counts: collections.Counter[tuple[str, int]] = collections.Counter()
    writer = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for row in sorted(filter(is_well_tried, csv.DictReader(sys.stdin)), key=lambda row: -int(row["Popularity"])):
        themes = sorted(wanted & set(row["Themes"].split()))
        cells = [(theme, int(row["Rating"]) // BAND) for theme in themes]
        if any(counts[cell] < FOR_EACH_THEME_AND_BAND for cell in cells):
            counts.update(cells)
            writer.writerow({**row, "Themes": " ".join(themes)})


if __name__ == "__main__":
    main()
