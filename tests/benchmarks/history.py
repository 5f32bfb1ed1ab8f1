"""Large histories, written straight into the tables."""

import time
from random import Random

from sqlalchemy import text

from bot.db import tables
from bot.db.periods import get_period_keys
from engine.games.maze.grid import COMPASS
from engine.games.maze.moves import MazeMove, MoveKind
from engine.match.events import MovePlayed
from engine.time_units import DAY_MS
from tests.support.database import open_database, open_services


async def insert_rows(process, rows_by_table):
    def insert_all(connection):
        for table, rows in rows_by_table.items():
            for start in range(0, len(rows), 10_000):
                connection.execute(
                    database.build_insert(table).on_conflict_do_nothing(),
                    rows[start : start + 10_000],
                )

    async with open_database(process.environment["DATABASE_URL"]) as database:
        await database.run_transaction(insert_all)
        if database.is_multi_process:
            # As autovacuum would have done while the rows accumulated.
            await database.execute_all(text("ANALYZE"))


def build_standing(key, game_count, total_value, latest_at):
    row = dict(zip(("scope_id", "ladder_key", "period_key", "user_id"), key, strict=True))
    row |= dict.fromkeys(("min_value", "max_value", "current_streak", "best_streak"), 1)
    return row | {
        "game_count": game_count,
        "total_value": total_value,
        "rank_value": total_value,
        "latest_value": 1500,
        "latest_at": latest_at,
    }


async def fill_history(process, users, result_count):
    """Store a year of Pillars rounds and rated races."""
    rng, now_ms, results, scores, totals = Random(1), int(time.time() * 1000), [], [], {}
    for number in range(result_count):
        user, time_ms = (
            users[number % len(users)],
            now_ms - (result_count - number) * 365 * DAY_MS // result_count,
        )
        is_rated = number // len(users) % 3 == 0
        ladder_key, value = (
            ("maze:rating", rng.randrange(1300, 1700))
            if is_rated
            else ("pillars:normal", rng.randrange(2))
        )
        ids = {"user_id": user.id, "session_id": number, "scope_id": user.server_id}
        results.append(
            ids
            | {
                "game": ladder_key.split(":")[0],
                "variant": "normal",
                "mode": "solo",
                "finished_at": time_ms,
            }
            | {"is_ranked": True, "final_rank": 1, "is_solved": True, "duration_ms": 9000}
        )
        for scope_id in (user.server_id, 0):
            scores.append(
                ids
                | {
                    "scope_id": scope_id,
                    "ladder_key": ladder_key,
                    "value": value,
                    "recorded_at": time_ms,
                }
                | {"streak_cutoff_at": 0, "rating_delta": 1, "mu": 25, "sigma": 8}
            )
            for period_key in get_period_keys(time_ms // DAY_MS).values():
                game_count, total_value, _ = totals.get(
                    (scope_id, ladder_key, period_key, user.id), (0, 0, 0)
                )
                totals[scope_id, ladder_key, period_key, user.id] = (
                    game_count + 1,
                    total_value + value,
                    time_ms,
                )
    await insert_rows(
        process,
        {
            tables.match_results: results,
            tables.score_events: scores,
            tables.standings: [build_standing(key, *values) for key, values in totals.items()],
            tables.display_names: [
                {"scope_id": user.server_id, "user_id": user.id, "display_name": "p"}
                for user in users
            ],
        },
    )


async def fill_global_leaderboard(process, player_count):
    """Store players who have opted in and have won at Pillars."""
    rng, user_ids = Random(2), range(10**6, 10**6 + player_count)
    standings = [
        build_standing((0, "pillars:normal", "all", user_id), 1, 1 + int(rng.expovariate(0.02)), 1)
        for user_id in user_ids
    ]
    names = [{"scope_id": 0, "user_id": user_id, "display_name": "p"} for user_id in user_ids]
    await insert_rows(process, {tables.standings: standings, tables.display_names: names})


async def fill_moves(process, user, move_count):
    """Add random moves to the race of `user`, as the bot itself would have stored them."""
    session_id = int(user.board.get_custom_id("Quit").split(":")[1])
    async with open_services(process.environment["DATABASE_URL"]) as services:
        session = await services.cache.get_session(session_id)
        services.clock.now_ms = session.match.last_event_at

        def add_moves(transaction):
            board = transaction.match.board
            for _ in range(move_count):
                mask = board.cell_masks[transaction.match.get_state(0).cell]
                direction = rng.choice([direction for direction in COMPASS if mask & direction])
                transaction.apply_payload(0, MovePlayed(MazeMove(MoveKind.RUN, direction)))

        rng = Random(3)
        await services.sessions.update_session(session_id, add_moves)
