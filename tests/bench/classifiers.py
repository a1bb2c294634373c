"""Trains the thesis's four classifiers here and in scikit-learn, on the same rows with the same settings.

It needs scikit-learn. Both sides get all the cores.
"""

import argparse
import re
import subprocess
import tempfile
import time
from typing import Any

import numpy
from sklearn import ensemble, naive_bayes, neural_network, svm

from measured_run import BLINDSPOT


def rival(name: str) -> Any:
    return {
        "network": neural_network.MLPClassifier((128,), batch_size=64, early_stopping=True, n_iter_no_change=8,
                                                random_state=1),
        "forest": ensemble.RandomForestClassifier(10, n_jobs=-1, random_state=1),
        "bayes": naive_bayes.GaussianNB(),
        "svm": svm.SVC(),
    }[name]


def compare(name: str, arguments: list[str]) -> str:
    with tempfile.NamedTemporaryFile() as dump:
        report = subprocess.check_output(
            [BLINDSPOT, "evaluate", *arguments, "--no-engine", "--classifier", name, "--dump", dump.name], text=True)
        is_training = numpy.loadtxt(dump.name, str, delimiter=",", skiprows=1, usecols=0) == "train"
        table = numpy.genfromtxt(dump.name, delimiter=",", skip_header=1)
    labels, chances, rows = table[:, 1], table[:, 2], table[:, 3:]
    if numpy.isnan(rows).any():
        raise SystemExit("scikit-learn takes no missing moves; choose a window that every example fills")
    if name in ("network", "svm"):
        known = rows[is_training]
        rows = ((rows - known.mean(0)) / numpy.maximum(known.std(0), 0.5)).astype(numpy.float32)
    start = time.monotonic()
    model = rival(name).fit(rows[is_training], labels[is_training])
    seconds = time.monotonic() - start
    unseen = ~is_training
    ours = ((chances[unseen] > 0.5) == labels[unseen]).mean()
    gap = f"{abs(model.predict_proba(rows)[:, 1] - chances).max():.0e}" if name == "bayes" else ""
    return (f"| {name} | {is_training.sum()} | {unseen.sum()} | {ours:.1%} "
            f"| {model.score(rows[unseen], labels[unseen]):.1%} "
            f"| {re.findall(r'in ([0-9.]+) s', report)[0]} | {seconds:.3f} | {gap} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for `blindspot evaluate`: a task, a file, flags")
    arguments = parser.parse_args().arguments
    print("| Classifier | Train | Test | Ours | scikit-learn | Our seconds | Its seconds | Largest gap in chance |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in ("network", "forest", "bayes", "svm"):
        print(compare(name, arguments), flush=True)


if __name__ == "__main__":
    main()
