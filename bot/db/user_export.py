"""A user's data as JSON. The keys are public, and independent of the table and column names."""

from typing import Any

import orjson
from sqlalchemy import ColumnElement, Select, Table, Text, cast, select

from bot.db.database import Database
from bot.db.tables import match_events, seats, sessions
from bot.db.users import PERSONAL_TABLES

_PARTITION_SIZE = 500
_SECTION_KEYS = {
    "display_names": "names",
    "view_preferences": "looks",
    "match_results": "results",
    "score_events": "scores",
    "standings": "standings",
    "champions": "titles",
    "role_holders": "roles",
    "daily_shares": "shares",
}
_FIELD_KEYS = {
    "scope_id": "scope",
    "display_name": "name",
    "view_mode": "look",
    "mode": "format",
    "is_ranked": "ranked",
    "final_rank": "place",
    "is_solved": "solved",
    "duration_ms": "time",
    "finished_at": "at",
    "ladder_key": "ladder",
    "recorded_at": "at",
    "streak_cutoff_at": "since",
    "rating_delta": "change",
    "period_key": "period",
    "game_count": "games",
    "total_value": "total",
    "min_value": "least",
    "max_value": "most",
    "current_streak": "streak",
    "latest_value": "latest",
    "match_time_ms": "at",
    "payload": "text",
    "week_start_day": "week",
}
"""A column that is not here is exported under its own name."""


async def export_user_data(database: Database, user_id: int) -> bytes:
    """Return everything stored about a user. It holds no token, board or other player."""
    sections = [b'"user_id": "%d"' % user_id]
    async with database.open_connection() as connection:
        for section_key, query in _build_queries(user_id).items():
            rows = await connection.stream(query)
            field_keys, chunks = [str(key) for key in rows.keys()], []  # noqa: SIM118
            # In small partitions, so that other players' presses are answered in between.
            async for partition in rows.partitions(_PARTITION_SIZE):
                records = (dict(zip(field_keys, row, strict=True)) for row in partition)
                chunks.append(b",\n".join(map(orjson.dumps, records)))
            sections.append(b'"%b": [\n%b\n]' % (section_key.encode(), b",\n".join(chunks)))
    return b"{%b}\n" % b",\n".join(sections)


def _build_queries(user_id: int) -> dict[str, Select[Any]]:
    queries = {
        _SECTION_KEYS[table.name]: _select_own_rows(table, user_id) for table in PERSONAL_TABLES
    }
    is_own_seat = seats.c.user_id == user_id
    queries["games"] = (
        _select_fields(
            *seats.c["session_id", "display_name", "channel_id"],
            *sessions.c["game", "scope_id", "ended_at"],
        )
        .join_from(seats, sessions, sessions.c.id == seats.c.session_id)
        .where(is_own_seat)
    )
    is_event_of_seat = (seats.c.session_id == match_events.c.session_id) & (
        seats.c.seat == match_events.c.seat
    )
    queries["moves"] = (
        _select_fields(*match_events.c["session_id", "match_time_ms", "payload"])
        .join_from(match_events, seats, is_event_of_seat)
        .where(is_own_seat)
        .order_by(match_events.c.session_id, match_events.c.sequence_number)
    )
    return queries


def _select_own_rows(table: Table, user_id: int) -> Select[Any]:
    columns = (column for column in table.c if column.name not in {"id", "user_id", "rank_value"})
    return _select_fields(*columns).where(table.c.user_id == user_id)


def _select_fields(*columns: ColumnElement[Any]) -> Select[Any]:
    """Select `columns` under their public keys. Ids are text, because JSON readers round them."""
    return select(
        *(
            (cast(column, Text) if column.name.endswith("_id") else column).label(
                _FIELD_KEYS.get(column.name, column.name)
            )
            for column in columns
        )
    )
