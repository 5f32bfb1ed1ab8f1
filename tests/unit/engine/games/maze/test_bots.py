import pytest

from engine.game import BotLevel
from tests.benchmarks.skill import get_win_rate, simulate_races


def test_bots_improve_by_level_and_reading_the_map_beats_carelessness_nine_times_in_ten():
    counts = simulate_races("7x2/stairs/lantern", 150)
    assert get_win_rate(counts[BotLevel.HARD], counts[BotLevel.EASY]) >= 0.9
    assert get_win_rate(counts[BotLevel.HARD], counts[BotLevel.NORMAL]) >= 0.75
    assert get_win_rate(counts[BotLevel.NORMAL], counts[BotLevel.EASY]) >= 0.75


@pytest.mark.parametrize("variant", ["5x4/labyrus", "5x4/labyrus/lantern"])
def test_bots_find_the_exit_of_a_labyrus_from_what_they_have_seen(variant):
    assert max(map(max, simulate_races(variant, 20).values())) < 1000
