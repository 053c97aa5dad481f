import pytest
from pcmci_peers import our_graph, random_system, tigramite_graph


@pytest.mark.parametrize("seed", range(60))
def test_pcmci_plus_gives_the_same_graph(seed):
    max_lag = 1 + seed % 2
    series = random_system(
        seed, variables=4 + seed % 3, steps=1500, max_lag=max_lag, symbols=2 + (seed % 5 == 0)
    )
    expected = tigramite_graph(series, max_lag, 0.01)
    assert (expected[:, :, 0] != "").any() and (expected[:, :, 1:] != "").any()
    assert our_graph(series, max_lag, 0.01).tolist() == expected.tolist()
