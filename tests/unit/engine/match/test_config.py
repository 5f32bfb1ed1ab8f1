import json

from engine.game import BotLevel, MatchMode
from engine.match.config import MatchConfig
from engine.registry import GAMES

STORED_JSON = """{
    "game": "maze", "variant": "3x1/stairs", "format": "race", "ranked": false, "players": 4,
    "locked": true, "bots": 2, "bot_level": "hard", "rounds": 5, "round": 3,
    "round_points": [9, 1], "day": 7, "theme": "x", "progress_points": 2,
    "lineup": [["link", "mini/none"]], "round_limit": 8, "starts_at": 6, "private": true
}"""
CONFIG = MatchConfig(
    game_name="maze",
    variant="3x1/stairs",
    mode=MatchMode.RACE,
    is_ranked=False,
    auto_start_count=4,
    is_locked=True,
    bot_count=2,
    bot_level=BotLevel.HARD,
    round_count=5,
    round_number=3,
    round_points=(9, 1),
    daily_day=7,
    theme="x",
    progress_points=2,
    lineup=(("link", "mini/none"),),
    round_limit_ms=8,
    starts_at=6,
    is_private=True,
)


def test_from_json_reads_the_stored_keys():
    assert MatchConfig.from_json(json.loads(STORED_JSON)) == CONFIG


def test_to_json_writes_the_stored_keys():
    assert json.loads(json.dumps(CONFIG.to_json())) == json.loads(STORED_JSON)


def test_practice_is_a_match_for_one_that_starts_by_itself():
    assert MatchConfig.for_practice(GAMES["link"], "mini/up", "treasures") == MatchConfig(
        game_name="link", variant="mini/up", theme="treasures"
    )
    assert MatchConfig.for_practice(GAMES["maze"]) == MatchConfig(
        game_name="maze", variant="7x2/stairs/lantern", mode=MatchMode.RACE, auto_start_count=1
    )
