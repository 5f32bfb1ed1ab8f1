"""The schema. Times are ms since 1970, and days are whole UTC days since then."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)
from sqlalchemy.types import TypeEngine

metadata = MetaData()

# SQLite's INTEGER holds 64 bits, and only under that name is a key also the rowid.
RowId = BigInteger().with_variant(Integer, "sqlite")
ColumnType = type[TypeEngine[Any]] | TypeEngine[Any]


def _create_key(name: str, column_type: ColumnType = BigInteger) -> Column[Any]:
    return Column(name, column_type, primary_key=True, autoincrement=False)


def _create_required(name: str, column_type: ColumnType = BigInteger) -> Column[Any]:
    return Column(name, column_type, nullable=False)


def _create_global_index(name: str, column_name: str) -> Index:
    is_global = text("scope_id = 0")
    key_names = ("scope_id", "ladder_key", "period_key", column_name)
    return Index(name, *key_names, sqlite_where=is_global, postgresql_where=is_global)


# Heartbeats, each day's downtime, and the row that locks the standings.
key_values = Table("key_values", metadata, _create_key("key", Text), _create_required("value"))

sessions = Table(
    "sessions",
    metadata,
    _create_key("id", RowId),
    _create_required("game", Text),
    Column("daily_day", Integer),
    _create_required("config", JSON),
    _create_required("seed"),
    _create_required("serialized_board", Text),
    _create_required("scope_id"),
    _create_required("channel_id"),
    _create_required("shard_key"),
    _create_required("language", Text),
    _create_required("downtime_ms"),
    # Never later than the match's next timer, but often earlier. Null once it has none.
    Column("deadline_at", BigInteger),
    Column("ended_at", BigInteger),
    # A start that has been announced, which downtime does not postpone.
    Column("is_deadline_fixed", Boolean),
    Index("sessions_by_deadline", "deadline_at"),
    Index("sessions_by_end", "ended_at"),
    Index("sessions_by_scope", "scope_id", "ended_at"),
)

match_events = Table(
    "match_events",
    metadata,
    _create_key("session_id"),
    _create_key("sequence_number", Integer),
    _create_required("seat", Integer),
    _create_required("payload", Text),
    _create_required("match_time_ms"),
    sqlite_with_rowid=False,
)

checkpoints = Table(
    "checkpoints", metadata, _create_key("session_id"), _create_required("content", LargeBinary)
)

# The only link between a session and a user, so erasing a user leaves the event log whole.
seats = Table(
    "seats",
    metadata,
    _create_key("session_id"),
    _create_key("seat", Integer),
    Column("user_id", BigInteger),
    Column("display_name", Text),
    _create_required("channel_id"),
    # Highest for the session that the user was last shown. Null once they are out of it.
    Column("activation_sequence", BigInteger),
    Index("seats_by_user", "user_id", "activation_sequence"),
    sqlite_with_rowid=False,
)

message_handles = Table(
    "message_handles",
    metadata,
    _create_key("session_id"),
    _create_key("message_key", Integer),
    _create_required("interaction_token", Text),
    _create_required("expires_at"),
    _create_required("message_id"),
    _create_required("is_original_response", Boolean),
    _create_required("language", Text),
    Column("scope_id", BigInteger),
)

match_results = Table(
    "match_results",
    metadata,
    _create_key("user_id"),
    _create_key("session_id"),
    Column("scope_id", BigInteger),
    _create_required("game", Text),
    _create_required("variant", Text),
    _create_required("mode", Text),
    _create_required("is_ranked", Boolean),
    _create_required("final_rank", Integer),
    _create_required("is_solved", Boolean),
    Column("duration_ms", BigInteger),
    _create_required("finished_at"),
    sqlite_with_rowid=False,
)

# What each result added to each ladder, once for its own scope and once for the global one.
score_events = Table(
    "score_events",
    metadata,
    Column("id", RowId, primary_key=True),
    _create_required("session_id"),
    _create_required("user_id"),
    _create_required("scope_id"),
    _create_required("ladder_key", Text),
    _create_required("value"),
    _create_required("recorded_at"),
    # A streak continues only from a score at least this recent.
    _create_required("streak_cutoff_at"),
    Column("rating_delta", Integer),
    Column("mu", Double),
    Column("sigma", Double),
    Index("scores_by_session", "session_id"),
    Index("scores_by_user", "user_id", "scope_id", "ladder_key", "id"),
)

# Score events, aggregated as they arrive. A value of zero is a loss.
standings = Table(
    "standings",
    metadata,
    _create_key("scope_id"),
    _create_key("ladder_key", Text),
    _create_key("period_key", Text),
    _create_key("user_id"),
    _create_required("game_count"),
    _create_required("total_value"),
    Column("min_value", BigInteger),
    _create_required("current_streak"),
    _create_required("best_streak"),
    _create_required("latest_value"),
    _create_required("latest_at"),
    Column("max_value", BigInteger),
    # What the ladder's leaderboard sorts by, the highest first. With 0 the player is not listed.
    Column("rank_value", BigInteger, nullable=False, server_default="0"),
    # The start of the latest missed day that the current streak has survived.
    Column("forgiven_at", BigInteger),
    Index("standings_by_user", "user_id", "scope_id", "period_key"),
    _create_global_index("global_standings_by_rank", "rank_value"),
    _create_global_index("global_standings_by_streak", "best_streak"),
    sqlite_with_rowid=False,
)

# The name that a scope's leaderboards show. A row in the global scope is the user's opt-in.
display_names = Table(
    "display_names",
    metadata,
    _create_key("scope_id"),
    _create_key("user_id"),
    _create_required("display_name", Text),
    sqlite_with_rowid=False,
)

view_preferences = Table(
    "view_preferences",
    metadata,
    _create_key("user_id"),
    _create_key("game", Text),
    _create_required("view_mode", Text),
)

servers = Table(
    "servers",
    metadata,
    _create_key("id"),
    Column("allowed_channel_ids", JSON),
    Column("language", Text),
    Column("recap_channel_id", BigInteger),
    Column("recap_hour_utc", Integer),
    Column("last_recap_day", Integer),
    # Set from just before a recap is posted until it is known to have been.
    Column("recap_claimed_at", BigInteger),
    Column("removed_at", BigInteger),
    # A server that installed only the commands never has one, so its absence means nothing.
    Column("has_bot_member", Boolean),
    Column("are_solo_games_private", Boolean),
    Column("champion_role_id", BigInteger),
    # Why the role was not moved the last time.
    Column("role_problem", Text),
    # The Mondays of the last week that was judged, and of the last in which the role was moved.
    Column("last_crowned_week", Integer),
    Column("role_moved_week", Integer),
)

champions = Table(
    "champions",
    metadata,
    _create_key("scope_id"),
    _create_key("week_start_day", Integer),
    _create_key("user_id"),
    _create_required("points", Integer),
)

role_holders = Table(
    "role_holders",
    metadata,
    _create_key("scope_id"),
    _create_key("user_id"),
    _create_key("role_id"),
)

daily_shares = Table(
    "daily_shares",
    metadata,
    _create_key("channel_id"),
    _create_key("day", Integer),
    _create_key("game", Text),
    _create_key("user_id"),
    _create_required("scope_id"),
    _create_required("display_name", Text),
    _create_required("strip", Text),
    _create_required("value"),
)

share_messages = Table(
    "share_messages",
    metadata,
    _create_key("channel_id"),
    _create_key("day", Integer),
    _create_required("scope_id"),
    _create_required("message_id"),
)

daily_seeds = Table(
    "daily_seeds",
    metadata,
    _create_key("day", Integer),
    _create_required("secret_seed"),
    # The bot was down for long enough that missing this day breaks no streak.
    _create_required("is_streak_exempt", Boolean),
    # An index into each game's `daily_variants`.
    Column("edition", Integer, nullable=False, server_default="0"),
)

# The hash is keyed, so an attempt can outlive its user's erasure until the day is over.
daily_attempts = Table(
    "daily_attempts",
    metadata,
    _create_key("day", Integer),
    _create_key("game", Text),
    _create_key("user_id_hash", Text),
    _create_required("session_id"),
)
