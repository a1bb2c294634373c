"""Are mates missed as often as `predict` says?

    mates.py MATES.csv [FLAG...]

The file is one of only moves, with the columns `mate_in` and `sacrifice` besides. The flags go to `predict`.
"""

import collections
import csv
import math
import statistics
import subprocess
import sys

from measured_run import BLINDSPOT


def main() -> None:
    predicted = subprocess.run([BLINDSPOT, "predict", *sys.argv[1:]], capture_output=True, text=True, check=True)
    groups = collections.defaultdict(list)
    with open(sys.argv[1], encoding="utf-8") as file:
        for mate, answer in zip(csv.DictReader(file), csv.DictReader(predicted.stdout.splitlines()), strict=True):
            band = "below 1600" if int(mate["rating"]) < 1600 else "1600 and above"
            for kind in (f"mate in {mate['mate_in']}", "sacrifice" if mate["sacrifice"] == "1" else "no sacrifice"):
                groups[kind, band].append((float(answer["p_miss"]), int(mate["missed"])))
    for (kind, band), cases in sorted(groups.items()):
        expected, seen = map(statistics.fmean, zip(*cases))
        margin = 1.96 * math.sqrt(seen * (1 - seen) / len(cases))
        print(f"{kind}, {band}: predicted {expected:.1%}, seen {seen:.1%} (±{margin:.1%}), of {len(cases)}")


if __name__ == "__main__":
    main()
