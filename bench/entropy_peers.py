"""Transfer entropy with surrogates, ours and pyinform's. Run as a script, it compares their CPU times."""

import ctypes
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from native import call
from pyinform import transfer_entropy


class Transfer(NamedTuple):
    bits: float
    corrected_bits: float
    p_value: float


def coupled_series(seed: int, steps: int, density: float, states: int = 2) -> tuple[Any, Any]:
    """A synthetic source, and a target that often repeats it one bin later."""
    random = np.random.default_rng(seed)
    source, noise = random.integers(1, states, (2, steps)) * (random.random((2, steps)) < density)
    return source, np.where(random.random(steps) < 0.3, np.roll(source, 1), noise)


def our_transfer(source: Any, target: Any, history: int, shifts: Any) -> Transfer:
    source, target = (np.ascontiguousarray(series, dtype=np.uint8) for series in (source, target))
    shifts = np.ascontiguousarray(shifts, dtype=np.uintp)
    fields = [source.ctypes.data, target.ctypes.data, len(source), history, shifts.ctypes.data, len(shifts)]
    result = (ctypes.c_double * 3)()
    call("fl_binned_transfer_entropy", (ctypes.c_size_t * len(fields))(*fields), result)
    return Transfer(*result)


def pyinform_transfer(source: Any, target: Any, history: int, shifts: Any) -> Transfer:
    """The series are converted once, to the type that pyinform would otherwise copy them to in every call."""
    source, target = (np.ascontiguousarray(series, dtype=np.int32) for series in (source, target))
    bits = transfer_entropy(source, target, history)
    surrogates = np.array([transfer_entropy(np.roll(source, shift), target, history) for shift in shifts])
    reached = np.count_nonzero(surrogates >= bits - 1e-12)
    return Transfer(bits, bits - surrogates.mean(), (1 + reached) / (1 + len(shifts)))


def least_cpu_time(method: Callable[..., Transfer], *arguments: Any) -> tuple[float, Transfer]:
    seconds = []
    for _ in range(3):
        start = time.process_time()
        result = method(*arguments)
        seconds.append(time.process_time() - start)
    return min(seconds), result


def main() -> None:
    steps, history, surrogates = 525_600, 2, 200
    shifts = np.random.default_rng(0).integers(1, steps, surrogates)
    print(f"Transfer entropy: {steps:,} synthetic bins, history {history}, {surrogates} surrogates, CPU time")
    print(f"{'bins with events':>16} {'pyinform':>10} {'faultline':>10} {'ratio':>7}")
    for density in (0.001, 0.01, 0.1):
        arguments = (*coupled_series(1, steps, density), history, shifts)
        their_time, theirs = least_cpu_time(pyinform_transfer, *arguments)
        our_time, ours = least_cpu_time(our_transfer, *arguments)
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)
        print(f"{density:>16.1%} {their_time:>9.3f}s {our_time:>9.4f}s {their_time / our_time:>6.0f}x")


if __name__ == "__main__":
    main()
