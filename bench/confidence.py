"""Fits the two logistic models of causal/triangulation/confidence.c, whose terms are repeated here."""

import math
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from known_edges import Outcome

MOST_DISORDER = 0.3
GUARDS = ("schedule", "bookkeeping", "noticed_late", "forbidden")
# Each family of sets weighs as much as this many pairs, against a prior that pulls each weight to 0.
FAMILY_WEIGHT, PRIOR_VARIANCE, STEPS = 300, 25, 12

Terms = dict[str, float]
Example = tuple[Terms, bool]


def link_terms(row: sqlite3.Row, disorder: float) -> Terms:
    storm, test = min(disorder / MOST_DISORDER, 1), row["by_pcmci"]
    near_miss = not test and row["pcmci_p"] is not None and row["pcmci_p"] < 1
    return {
        "link_base": 1,
        "link_storm": storm,
        "link_entropy": row["by_te"],
        "link_counterfactual": row["by_counterfactual"],
        "link_test": test,
        "link_near_miss": near_miss * (1 - storm),
        "link_test_storm": test * storm,
        "link_statistic": math.log1p(row["pcmci_statistic"]) if test else 0,
    }


def direction_terms(row: sqlite3.Row, disorder: float) -> Terms:
    storm = min(disorder / MOST_DISORDER, 1)
    return {
        "order_calm": row["order_margin"] * (1 - storm),
        "order_storm": row["order_margin"] * storm,
        "duration_storm": row["duration_margin"] * storm,
    }


def link_examples(one: Outcome) -> list[Example]:
    """A pair that is accepted one way counts by that way."""
    accepted = one.found()
    return [
        (link_terms(row, one.disorder), one.is_link(pair))
        for pair, row in one.edges.items()
        if row["rejection"] not in GUARDS and pair[::-1] not in accepted
    ]


def direction_examples(one: Outcome) -> list[Example]:
    return [
        (direction_terms(one.edges[pair], one.disorder), pair in one.truth)
        for pair in sorted(one.found())
        if one.is_link(pair)
    ]


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def predict(weights: Terms, terms: Terms) -> float:
    return logistic(sum(weights[name] * value for name, value in terms.items()))


def solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination of a positive definite system, whose last column is its right side."""
    for place in range(len(rows)):
        pivot = [value / rows[place][place] for value in rows[place]]
        rows = [[value - row[place] * part for value, part in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[-1] for row in rows]


def fit_logistic(families: Sequence[Sequence[Example]]) -> Terms:
    """By Newton's method."""
    cases = [(terms, true, FAMILY_WEIGHT / len(family)) for family in families for terms, true in family]
    weights = dict.fromkeys(cases[0][0], 0.0)
    for _ in range(STEPS):
        rows = [
            [(a == b) / PRIOR_VARIANCE for b in weights] + [-weights[a] / PRIOR_VARIANCE] for a in weights
        ]
        for terms, true, weight in cases:
            chance = predict(weights, terms)
            parts = [*(chance * (1 - chance) * value for value in terms.values()), true - chance]
            for row, value in zip(rows, terms.values(), strict=True):
                row[:] = [total + weight * value * part for total, part in zip(row, parts, strict=True)]
        weights = {name: weights[name] + step for name, step in zip(weights, solve(rows), strict=True)}
    return weights


@dataclass
class Model:
    weights: Terms

    @classmethod
    def fit(cls, families: Sequence[Sequence[Outcome]]) -> "Model":
        def pooled(family: Sequence[Outcome], direction: bool) -> list[Example]:
            examples = [
                e for one in family for e in (direction_examples if direction else link_examples)(one)
            ]
            return examples[:: len(examples) // 500 + 1]

        link, direction = (
            fit_logistic([pooled(family, kind) for family in families]) for kind in (False, True)
        )
        return cls(link | direction)

    def mean_confidence(self, family: Sequence[Outcome]) -> float:
        """Of the accepted edges."""
        return mean(
            predict(self.weights, link_terms(one.edges[pair], one.disorder))
            * max(0.5, predict(self.weights, direction_terms(one.edges[pair], one.disorder)))
            for one in family
            for pair in one.found()
        )
