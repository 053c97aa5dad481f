"""PCMCI+ with G-squared, ours and tigramite's, and random systems to run both on."""

import ctypes
from typing import Any

import numpy as np
from native import Team, call
from tigramite.data_processing import DataFrame
from tigramite.independence_tests.gsquared import Gsquared
from tigramite.pcmci import PCMCI

MARKS = np.array(["", "-->", "<--", "o-o", "x-x"])
LINK = np.dtype(
    [("mark", "i4"), ("statistic", "f8"), ("p_value", "f8"), ("explained_by", "u4", 2)], align=True
)


def random_system(seed: int, variables: int, steps: int, max_lag: int, symbols: int) -> Any:
    """Synthetic series [step, variable]. A value is noise, or copies a lagged or contemporaneous parent."""
    random = np.random.default_rng(seed)
    order = random.permutation(variables)
    parents: dict[int, list[tuple[int, int]]] = {variable: [] for variable in order}
    for _ in range(variables):
        first, second = sorted(random.choice(variables, 2, replace=False))
        parents[order[second]].append((order[first], 0))
        parents[random.choice(order)].append((random.choice(order), int(random.integers(1, max_lag + 1))))
    series = random.integers(1, symbols, (steps, variables)) * (random.random((steps, variables)) < 0.3)
    for step in range(max_lag, steps):
        for variable in order:
            if parents[variable] and random.random() < 0.6:
                parent, lag = parents[variable][random.integers(len(parents[variable]))]
                series[step, variable] = series[step - lag, parent]
    return series


def our_graph(series: Any, max_lag: int, alpha: float) -> Any:
    """Marks by [cause, effect, lag], as tigramite writes them."""
    steps, variables = series.shape
    symbols = np.ascontiguousarray(series.T, dtype=np.uint8)
    binned = np.array([(symbols.ctypes.data, variables, steps)], dtype="u8,u4,u4")
    links = np.zeros((variables, variables, max_lag + 1), dtype=LINK)
    call(
        "fl_pcmci_plus_binned",
        ctypes.c_void_p(binned.ctypes.data),
        max_lag,
        ctypes.c_double(alpha),
        ctypes.byref(Team(threads=1)),
        ctypes.c_void_p(links.ctypes.data),
    )
    return MARKS[links["mark"]].transpose(1, 0, 2)


def tigramite_graph(series: Any, max_lag: int, alpha: float) -> Any:
    search = PCMCI(DataFrame(series), Gsquared(significance="analytic"))
    return search.run_pcmciplus(tau_max=max_lag, pc_alpha=alpha)["graph"]
