from engine import ladders
from engine.ladders import Aggregation, Ladder, LadderKind, LeaderboardKind


def test_ladder_key_names_the_game_the_kind_and_any_variant():
    assert ladders.create_ladder(LadderKind.WINS, "maze") == ("wins", "maze", "", "maze:wins")
    assert ladders.create_ladder(LadderKind.TIME, "link", "mini") == (
        "time",
        "link",
        "mini",
        "link:time:mini",
    )


def test_time_leaderboard_ranks_the_lowest_value():
    ladder = ladders.create_ladder(LadderKind.TIME, "link", "mini")
    assert ladders.create_time_leaderboards([ladder]) == [
        (LeaderboardKind.TIME, ladder, Aggregation.MIN)
    ]


def test_daily_and_its_streak_rank_one_ladder():
    ladder = Ladder(LadderKind.DAILY, "maze", "", "daily:maze")
    assert ladders.create_daily_leaderboards("maze") == (
        (LeaderboardKind.DAILY, ladder, Aggregation.MIN),
        (LeaderboardKind.DAILY_STREAK, ladder, Aggregation.BEST_STREAK),
    )


def test_daily_value_orders_by_misses_and_then_time():
    results = [(0, 5), (0, 86_400_000), (1, 1)]
    values = [ladders.encode_daily_value(*result) for result in results]
    assert list(map(ladders.decode_daily_value, sorted(values))) == results
