import numpy as np
import pytest
from entropy_peers import coupled_series, our_transfer, pyinform_transfer


@pytest.mark.parametrize("history", [1, 2, 5])
@pytest.mark.parametrize("states", [2, 3, 4])
@pytest.mark.parametrize(("steps", "density"), [(200, 0.5), (3000, 0.3), (50_000, 0.002)])
def test_transfer_entropy_and_its_surrogates_agree(steps, density, states, history):
    source, target = coupled_series(steps + states + history, steps, density, states)
    shifts = np.random.default_rng(history).integers(1, steps, 19)
    for pair in ((source, target), (target, source)):
        expected = pyinform_transfer(*pair, history, shifts)
        assert our_transfer(*pair, history, shifts) == pytest.approx(expected, rel=0, abs=1e-9)
    assert our_transfer(source, target, history, shifts).bits > 1e-4
