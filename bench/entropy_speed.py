"""Transfer entropy with surrogates beside pyinform, in CPU seconds on one thread."""

from functools import partial

import numpy as np
from entropy_peers import coupled_series, our_transfer, pyinform_transfer
from timing import cpu_time, print_table

STEPS = 525_600  # a year of minutes
HISTORY = 2
SURROGATES = 200
REPEATS = 3


def row(density: float) -> list[str]:
    shifts = np.random.default_rng(0).integers(1, STEPS, SURROGATES)
    arguments = (*coupled_series(1, STEPS, density), HISTORY, shifts)
    ours_s, ours = min(cpu_time(partial(our_transfer, *arguments)) for _ in range(REPEATS))
    theirs_s, theirs = min(cpu_time(partial(pyinform_transfer, *arguments)) for _ in range(REPEATS))
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)
    name = f"transfer entropy, {SURROGATES} surrogates: {STEPS:,} synthetic bins, {density:.1%} with events"
    return [name, f"{ours_s:.4f}", f"{theirs_s:.2f}", f"{theirs_s / ours_s:.0f}"]


if __name__ == "__main__":
    print_table(["work", "faultline, s", "pyinform, s", "ratio"], map(row, (0.001, 0.01, 0.1)))
