"""Give tables and columns standard names, and store the constants that replays depend on."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_TABLE_NAMES = {
    "meta": "key_values",
    "moves": "match_events",
    "anchors": "message_handles",
    "results": "match_results",
    "scores": "score_events",
    "names": "display_names",
    "looks": "view_preferences",
    "days": "daily_seeds",
    "tries": "daily_attempts",
}
_COLUMN_NAMES = {
    "sessions": {
        "rules": "config",
        "board": "serialized_board",
        "day": "daily_day",
        "scope": "scope_id",
        "route": "shard_key",
        "paused": "downtime_ms",
        "deadline": "deadline_at",
    },
    "match_events": {"number": "sequence_number", "text": "payload", "at": "match_time_ms"},
    "seats": {"name": "display_name", "focus": "activation_sequence"},
    "message_handles": {
        "seat": "message_key",
        "token": "interaction_token",
        "original": "is_original_response",
        "scope": "scope_id",
    },
    "match_results": {
        "scope": "scope_id",
        "format": "mode",
        "ranked": "is_ranked",
        "place": "final_rank",
        "solved": "is_solved",
        "time": "duration_ms",
        "at": "finished_at",
    },
    "score_events": {
        "scope": "scope_id",
        "ladder": "ladder_key",
        "at": "recorded_at",
        "since": "streak_cutoff_at",
        "change": "rating_delta",
    },
    "standings": {
        "scope": "scope_id",
        "ladder": "ladder_key",
        "period": "period_key",
        "games": "game_count",
        "total": "total_value",
        "least": "min_value",
        "streak": "current_streak",
        "latest": "latest_value",
    },
    "display_names": {"scope": "scope_id", "name": "display_name"},
    "view_preferences": {"look": "view_mode"},
    "servers": {
        "channels": "allowed_channel_ids",
        "recap_channel": "recap_channel_id",
        "recap_hour": "recap_hour_utc",
        "recap_day": "last_recap_day",
        "recap_begun_at": "recap_claimed_at",
    },
    "daily_seeds": {"seed": "secret_seed", "excused": "is_streak_exempt"},
    "daily_attempts": {"player": "user_id_hash"},
}
_ROUND_POINTS = [10, 7, 5, 3, 2, 1]
_LINK_PAIR_POINTS = {"mini": 2, "small": 5, "classic": 10, "large": 12}
_OTHER_LINK_SCORING = "12000,5,2,15000,0"


def upgrade() -> None:
    """Rename in place, which copies no rows, and add the scoring of release 0.1 to each session."""
    for old_name, new_name in _TABLE_NAMES.items():
        op.rename_table(old_name, new_name)
    for table_name, column_names in _COLUMN_NAMES.items():
        for old_name, new_name in column_names.items():
            op.alter_column(table_name, old_name, new_column_name=new_name)
    # No ladder so far is ranked by its maximum, so older rows need no value.
    op.add_column("standings", sa.Column("max_value", sa.BigInteger()))

    # As text, which leaves a damaged config damaged instead of failing the migration.
    new_key = f"""'"round_points": {_ROUND_POINTS}, "rounds":'"""
    config_text = f"""replace(CAST(config AS TEXT), '"rounds":', {new_key})"""
    is_postgres = op.get_bind().dialect.name == "postgresql"
    config = f"CAST({config_text} AS JSON)" if is_postgres else config_text
    op.get_bind().exec_driver_sql(f"UPDATE sessions SET config = {config}")
    op.execute(
        "UPDATE sessions SET serialized_board = serialized_board || ' 0' WHERE game = 'maze'"
    )
    for size, pair_points in _LINK_PAIR_POINTS.items():
        op.execute(
            "UPDATE sessions SET serialized_board ="
            f" serialized_board || ' {pair_points},{_OTHER_LINK_SCORING}'"
            f" WHERE game = 'link' AND serialized_board LIKE '{size}/%'"
        )
