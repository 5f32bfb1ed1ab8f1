"""Add tournaments, seasons and shares, and rank every leaderboard by an indexed column."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_NEW_CONFIG_KEYS = (
    '"progress_points": 0, "lineup": [], "round_limit": 0, "starts_at": null, "private": false'
)
# The concatenation makes SQLite look rivals up by session, and not scan the ladder.
_RANK_VALUE = """
CASE
    WHEN ladder_key LIKE 'daily:%' OR ladder_key LIKE '%:time:%'
        THEN coalesce(1000000000000000 - min_value, 0)
    WHEN ladder_key = 'pillars:sprint' THEN max_value
    WHEN ladder_key LIKE '%:rating' THEN latest_value + CASE WHEN 3 < (
        SELECT count(DISTINCT rival.user_id)
        FROM score_events AS own JOIN score_events AS rival ON rival.session_id = own.session_id
        WHERE own.user_id = standings.user_id
            AND own.scope_id = standings.scope_id AND own.ladder_key = standings.ladder_key
            AND rival.ladder_key || '' = standings.ladder_key
    ) THEN 1000000 ELSE 0 END
    ELSE total_value
END
"""


def upgrade() -> None:
    """Existing ratings are established if they rest on three different opponents."""
    _extend_sessions()
    _extend_standings()
    op.add_column("servers", sa.Column("are_solo_games_private", sa.Boolean()))
    op.add_column("servers", sa.Column("champion_role_id", sa.BigInteger()))
    op.add_column("servers", sa.Column("role_problem", sa.Text()))
    op.add_column("servers", sa.Column("last_crowned_week", sa.Integer()))
    op.add_column("servers", sa.Column("role_moved_week", sa.Integer()))
    big, small, text = sa.BigInteger, sa.Integer, sa.Text
    _create_table(
        "champions", {"scope_id": big, "week_start_day": small, "user_id": big}, {"points": small}
    )
    _create_table("role_holders", {"scope_id": big, "user_id": big, "role_id": big}, {})
    _create_table(
        "daily_shares",
        {"channel_id": big, "day": small, "game": text, "user_id": big},
        {"scope_id": big, "display_name": text, "strip": text, "value": big},
    )
    _create_table(
        "share_messages", {"channel_id": big, "day": small}, {"scope_id": big, "message_id": big}
    )


def _extend_sessions() -> None:
    op.add_column("sessions", sa.Column("is_deadline_fixed", sa.Boolean()))
    # As text, which leaves a damaged config damaged instead of failing the migration.
    config_text = f"""replace(CAST(config AS TEXT), '"rounds":', '{_NEW_CONFIG_KEYS}, "rounds":')"""
    is_postgres = op.get_bind().dialect.name == "postgresql"
    config = f"CAST({config_text} AS JSON)" if is_postgres else config_text
    op.get_bind().exec_driver_sql(f"UPDATE sessions SET config = {config}")


def _extend_standings() -> None:
    op.add_column(
        "standings", sa.Column("rank_value", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.add_column("standings", sa.Column("forgiven_at", sa.BigInteger()))
    rank_value = _RANK_VALUE.replace(":", "\\:")
    op.execute(f"UPDATE standings SET rank_value = {rank_value}")
    is_global = sa.text("scope_id = 0")
    for name, column_name in (("rank", "rank_value"), ("streak", "best_streak")):
        op.create_index(
            f"global_standings_by_{name}",
            "standings",
            ["scope_id", "ladder_key", "period_key", column_name],
            sqlite_where=is_global,
            postgresql_where=is_global,
        )


def _create_table(name: str, keys: dict[str, type], values: dict[str, type]) -> None:
    op.create_table(
        name,
        *(
            sa.Column(key, type_(), primary_key=True, autoincrement=False)
            for key, type_ in keys.items()
        ),
        *(sa.Column(key, type_(), nullable=False) for key, type_ in values.items()),
    )
