"""Transfer entropy with surrogates, ours and pyinform's."""

import ctypes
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
