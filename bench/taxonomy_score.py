"""Scores `faultline classify` on labelled lines. It prints counts only, so that the lines stay unseen.

The file is tab-separated with a header: `subsystem` (or `benign`), any other columns, and `line` last.
"""

import argparse
import subprocess
from collections import Counter
from pathlib import Path

from timing import FAULTLINE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--faultline", default=FAULTLINE)
    args = parser.parse_args()

    header, *body = args.labelled.read_bytes().splitlines()
    rows = [row.split(b"\t", header.count(b"\t")) for row in body]
    lines = b"".join(row[-1] + b"\n" for row in rows)
    output = subprocess.run([args.faultline, "classify", "-"], input=lines, capture_output=True, check=True)

    answers: dict[str, Counter[str]] = {}
    for row, result in zip(rows, output.stdout.decode().splitlines(), strict=True):
        label = row[0].decode()
        subsystem, _, severity = result.split("\t")
        answers.setdefault(label, Counter())[severity if label == "benign" else subsystem] += 1

    benign = answers.pop("benign", Counter())
    for label, counts in sorted(answers.items()):
        others = ", ".join(f"{name} {count}" for name, count in counts.most_common() if name != label)
        print(f"{label:14}{counts[label]:4} of {counts.total():3}   {others}")
    right = sum(counts[label] for label, counts in answers.items())
    faults = sum(counts.total() for counts in answers.values())
    alarms = benign.total() - benign["-"] - benign["info"]
    print(f"faults in the right subsystem: {right} of {faults} ({right / max(faults, 1):.1%})")
    print(f"benign at warning or above: {alarms} of {benign.total()} ({alarms / max(benign.total(), 1):.1%})")


if __name__ == "__main__":
    main()
