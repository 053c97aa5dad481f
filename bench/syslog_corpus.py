"""Synthetic syslog files made of real message bodies with fresh numbers, on 1,000 hosts."""

import csv
import gzip
import random
import re
import string
import subprocess
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from timing import DATA, FAULTLINE

HOSTS = [f"cn{number:04}" for number in range(1000)]
LINES_PER_SECOND = 200
START = 1740787200
FAULT_SHARE = 0.05
BURST_LINES = 40

Message = tuple[str, str]  # host and body


def real_bodies() -> list[str]:
    """Every body of the Loghub samples, as often as it occurs there."""
    bodies = []
    for system in ("Thunderbird", "Linux", "BGL"):
        with gzip.open(DATA / f"loghub/{system}_2k.expected.csv.gz", "rt") as table:
            for row in csv.DictReader(table):
                pid = row.get("PID", "").removesuffix(".0")
                bodies.append(f"{row['Component']}{f'[{pid}]' if pid else ''}: {row['Content']}")
    return bodies


class Corpus:
    def __init__(self) -> None:
        self.random = random.Random(1)
        bodies = real_bodies()
        answers = subprocess.run(
            [FAULTLINE, "classify", "-"], input="\n".join(bodies), capture_output=True, text=True, check=True
        ).stdout.splitlines()
        is_fault = [answer.split("\t")[2] not in ("info", "-") for answer in answers]
        self.faults = [body for body, fault in zip(bodies, is_fault, strict=True) if fault]
        self.routine = [body for body, fault in zip(bodies, is_fault, strict=True) if not fault]

    def renumbered(self, body: str) -> str:
        """Every number of three or more digits is drawn again; shorter ones are mostly codes and units."""
        return re.sub(
            r"\d{3,}",
            lambda old: str(self.random.randrange(10 ** (len(old[0]) - 1), 10 ** len(old[0]))),
            body,
        )

    def mixed(self) -> Iterator[Message]:
        """One line in twenty is a fault; one fault in ten stands alone, and the rest come in bursts."""
        burst: Message = ("", "")
        left = 0
        while True:
            host = self.random.choice(HOSTS)
            if self.random.random() >= FAULT_SHARE:
                yield host, self.renumbered(self.random.choice(self.routine))
            elif self.random.random() < 0.1:
                yield host, self.renumbered(self.random.choice(self.faults))
            else:
                if left == 0:
                    burst, left = (host, self.random.choice(self.faults)), BURST_LINES
                left -= 1
                yield burst[0], self.renumbered(burst[1])

    def storm(self) -> Iterator[Message]:
        """Nothing but faults: every host repeats the same five."""
        faults = self.random.sample(self.faults, 5)
        while True:
            yield self.random.choice(HOSTS), self.renumbered(self.random.choice(faults))

    def distinct(self) -> Iterator[Message]:
        """No two lines share a template."""
        words = ["".join(self.random.choices(string.ascii_lowercase, k=7)) for _ in range(50_000)]
        while True:
            yield self.random.choice(HOSTS), "app: " + " ".join(self.random.choices(words, k=9))


def write_syslog(path: Path, messages: Iterator[Message], lines: int) -> Path:
    with path.open("w") as out:
        for second in range(lines // LINES_PER_SECOND):
            stamp = time.strftime("%b %e %H:%M:%S", time.gmtime(START + second))
            out.writelines(f"{stamp} {host} {body}\n" for host, body in islice(messages, LINES_PER_SECOND))
    return path
