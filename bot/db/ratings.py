"""Skill ratings, by Weng and Lin's Bayesian update for the Plackett-Luce model.

Ties use Efron's approximation, under which players of equal skill get the mean of the places that
they share. Without ties the result is openskill's, whose own rule ranks a tie below later places.
"""

from collections.abc import Sequence
from itertools import groupby
from math import exp, sqrt
from typing import NamedTuple

_INITIAL_MU = 25.0
_PERFORMANCE_VARIANCE = (_INITIAL_MU / 6) ** 2
_DRIFT_VARIANCE = (_INITIAL_MU / 300) ** 2
_MIN_VARIANCE_FACTOR = 0.0001


class SkillRating(NamedTuple):
    """A normal distribution over a player's skill."""

    mu: float = _INITIAL_MU
    sigma: float = _INITIAL_MU / 3

    @property
    def display_value(self) -> int:
        """The mean alone: with the usual margin for doubt, a newcomer's loss could raise it."""
        return max(1, round(1500 + 30 * (self.mu - _INITIAL_MU)))


def update_ratings(skills: Sequence[SkillRating], ranks: Sequence[int]) -> list[SkillRating]:
    """Return `skills` after a race in which they took `ranks`. Equal ranks are ties."""
    variances = [skill.sigma**2 + _DRIFT_VARIANCE for skill in skills]
    scale = sqrt(sum(variances) + len(skills) * _PERFORMANCE_VARIANCE)
    strengths = [exp(skill.mu / scale) for skill in skills]
    updated, remaining_strength = list(skills), sum(strengths)
    # Sums of 1 / S and 1 / S², over the total strength S still in the race at each better place.
    hazard = squared_hazard = 0.0
    for _, group in groupby(sorted(range(len(skills)), key=ranks.__getitem__), ranks.__getitem__):
        tied = list(group)
        tied_strength = sum(strengths[index] for index in tied)
        own_hazard, own_squared_hazard = hazard, squared_hazard
        for step in range(len(tied)):
            share_placed = step / len(tied)
            inverse_total = 1 / (remaining_strength - share_placed * tied_strength)
            hazard += inverse_total
            squared_hazard += inverse_total**2
            own_hazard += (1 - share_placed) * inverse_total
            own_squared_hazard += (1 - share_placed) * inverse_total**2
        for index in tied:
            strength, variance = strengths[index], variances[index]
            information = strength * own_hazard - strength**2 * own_squared_hazard
            variance_factor = 1 - information * (sqrt(variance) / scale) ** 3
            updated[index] = SkillRating(
                mu=skills[index].mu + variance / scale * (1 - strength * own_hazard),
                sigma=sqrt(variance * max(variance_factor, _MIN_VARIANCE_FACTOR)),
            )
        remaining_strength -= tied_strength
    return updated
