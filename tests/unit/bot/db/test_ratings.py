from itertools import pairwise
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from bot.db.ratings import SkillRating, update_ratings


def convert_to_ranks(scores):
    return [1 + sum(other < score for other in scores) for score in scores]


def test_rating_is_1500_plus_30_for_each_unit_of_mu():
    assert [
        SkillRating().display_value,
        SkillRating(mu=27).display_value,
        SkillRating(mu=-100).display_value,
    ] == [1500, 1560, 1]


@given(
    st.lists(st.builds(SkillRating, st.floats(5, 45), st.floats(0.5, 8.4)), min_size=2, max_size=50)
)
def test_without_ties_the_update_equals_openskill(skills):
    model, ranks = PlackettLuce(), list(range(len(skills), 0, -1))
    expected = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(ranks))
    for skill, (rating,) in zip(update_ratings(skills, ranks), expected, strict=True):
        assert skill == pytest.approx((rating.mu, rating.sigma))


@given(st.lists(st.integers(0, 8), min_size=2, max_size=50).map(sorted).map(convert_to_ranks))
def test_equal_players_who_tie_get_the_mean_of_the_places_they_share(ranks):
    skills = [SkillRating()] * len(ranks)
    untied = [skill.mu for skill in update_ratings(skills, range(len(ranks)))]
    updated = update_ratings(skills, ranks)
    for rank, skill in zip(ranks, updated, strict=True):
        assert skill.mu == pytest.approx(mean(untied[rank - 1 :][: ranks.count(rank)]))
    assert all(better.display_value >= worse.display_value for better, worse in pairwise(updated))


def test_draw_moves_unequal_players_towards_each_other():
    strong, weak = update_ratings([SkillRating(30, 3), SkillRating(20, 3)], [1, 1])
    assert (strong.mu < 30, weak.mu > 20) == (True, True)
