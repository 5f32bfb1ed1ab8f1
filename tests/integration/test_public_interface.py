"""What users, their tools and their posted messages depend on, whatever Python calls it."""

import json

GAMES = ["pillars", "link", "maze"]
COMMANDS = {
    "pillars": {
        "difficulty": ["easy", "normal", "hard"],
        "mode": ["solo", "channel", "sprint"],
        "code": 3,
    },
    "link": {
        "pairs": 3,
        "size": ["mini", "small", "classic", "large"],
        "mode": ["solo", "coop", "versus"],
        "gravity": ["none", "down", "up", "left", "right", "centre"],
        "tiles": ["nature", "treasures"],
        "code": 3,
    },
    "maze": {
        "preset": ["quick", "classic", "epic"],
        "size": (3, 50),
        "floors": (1, 30),
        "players": (1, 50),
        "locked": 5,
        "bots": (0, 5),
        "bot_level": ["easy", "normal", "hard"],
        "rounds": (1, 10),
        "style": ["stairs", "labyrus"],
        "code": 3,
        "sight": ["lantern", "corridor"],
    },
    "tournament": {"games": ["mix", *GAMES], "rounds": (1, 10), "starts_in": 3},
    "daily": {"game": GAMES},
    "leaderboard": {
        "game": GAMES,
        "board": [
            "wins",
            "streak",
            "daily",
            "daily_streak",
            "sprint",
            "points",
            "time",
            "rating",
            "season",
            "champions",
        ],
        "period": ["today", "week", "last_week", "month", "all"],
        "scope": ["server", "global"],
    },
    "stats": {"player": 6},
    "help": {"game": GAMES},
    "settings": {},
    "privacy": {},
}
"""Each option's choices, its range or else its type."""
EXPORT_KEYS = {
    "names": "scope name",
    "looks": "game look",
    "results": "session_id scope game variant format ranked place solved time at",
    "scores": "session_id scope ladder value at since change mu sigma",
    "standings": (
        "scope ladder period games total least streak best_streak latest latest_at most forgiven_at"
    ),
    "titles": "scope week points",
    "roles": "scope role_id",
    "shares": "channel_id day game scope name strip value",
    "games": "session_id name channel_id game scope ended_at",
    "moves": "session_id at text",
}


def describe_option(option):
    if "min_value" in option:
        return option["min_value"], option["max_value"]
    return [choice["value"] for choice in option.get("choices", ())] or option["type"]


def test_commands_keep_their_options_and_choices(harness):
    commands = harness.get_registered_commands()
    assert {
        name: {option["name"]: describe_option(option) for option in command["options"]}
        for name, command in commands.items()
    } == COMMANDS


async def test_export_keeps_its_keys(harness):
    daily = await harness.ann.answer_pillars(await harness.ann.run_command("daily", game="pillars"))
    await harness.ann.click_button(daily, "Share")
    harness.run_sql("INSERT INTO champions VALUES (1, 2, ?, 3)", harness.ann.id)
    harness.run_sql("INSERT INTO role_holders VALUES (1, ?, 3)", harness.ann.id)
    await harness.ann.click_button(await harness.ann.run_command("daily", game="maze"), "View")
    export = json.loads(
        (
            await harness.ann.click_button(
                await harness.ann.run_command("privacy"), "Export my data"
            )
        ).file
    )
    del export["user_id"]
    assert {section: " ".join(rows[0]) for section, rows in export.items()} == EXPORT_KEYS
