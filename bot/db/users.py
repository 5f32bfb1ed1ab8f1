"""What is stored about a user: their preferences, their global listing and their erasure."""

from sqlalchemy import Connection, Select, delete, select, tuple_, update

from bot.db.database import Database
from bot.db.sessions import HAS_DEADLINE
from bot.db.tables import (
    champions,
    daily_shares,
    display_names,
    match_results,
    message_handles,
    role_holders,
    score_events,
    seats,
    sessions,
    standings,
    view_preferences,
)
from bot.errors import WriteConflictError
from bot.models import GLOBAL_SCOPE_ID, User

PERSONAL_TABLES = (
    display_names,
    view_preferences,
    match_results,
    score_events,
    standings,
    champions,
    role_holders,
    daily_shares,
)
"""The tables whose rows each belong to one user."""


async def fetch_view_mode(database: Database, user_id: int, game_name: str) -> str:
    """Return how a user has chosen to see a game, or "" for its default."""
    query = select(view_preferences.c.view_mode).filter_by(user_id=user_id, game=game_name)
    return await database.fetch_scalar(query) or ""


async def set_view_mode(database: Database, user_id: int, game_name: str, view_mode: str) -> None:
    """Store how a user has chosen to see a game."""
    upsert = database.build_upsert(view_preferences)
    await database.execute_all(upsert.values(user_id=user_id, game=game_name, view_mode=view_mode))


async def is_listed_globally(database: Database, user_id: int) -> bool:
    """Return whether a user has opted in to the global leaderboards."""
    query = select(display_names).filter_by(scope_id=GLOBAL_SCOPE_ID, user_id=user_id)
    return bool(await database.fetch_all(query))


async def set_listed_globally(database: Database, user: User, *, is_listed: bool) -> None:
    """Opt `user` in to the global leaderboards under their name, or out."""
    key = {"scope_id": GLOBAL_SCOPE_ID, "user_id": user.id}
    await database.execute_all(
        database.build_upsert(display_names).values(display_name=user.name, **key)
        if is_listed
        else delete(display_names).filter_by(**key)
    )


async def list_unfinished_session_ids(database: Database, user_id: int) -> list[int]:
    """Return the sessions that have a seat for `user_id` and will still change."""
    return await database.fetch_scalars(_select_unfinished_ids(user_id))


def erase_user(connection: Connection, user_id: int, vacated_ids: frozenset[int]) -> None:
    """Remove a user, or raise `WriteConflictError` if they have a session not in `vacated_ids`."""
    if not vacated_ids.issuperset(connection.scalars(_select_unfinished_ids(user_id))):
        raise WriteConflictError("the user joined a session during their erasure")
    own_seats = select(seats.c.session_id, seats.c.seat).filter_by(user_id=user_id)
    handle_key = tuple_(message_handles.c.session_id, message_handles.c.message_key)
    connection.execute(delete(message_handles).where(handle_key.in_(own_seats)))
    connection.execute(
        update(seats)
        .filter_by(user_id=user_id)
        .values(user_id=None, display_name=None, activation_sequence=None)
    )
    for table in PERSONAL_TABLES:
        connection.execute(delete(table).filter_by(user_id=user_id))


def _select_unfinished_ids(user_id: int) -> Select[int]:
    return (
        select(seats.c.session_id)
        .filter_by(user_id=user_id)
        .join(sessions, sessions.c.id == seats.c.session_id)
        .where(HAS_DEADLINE)
    )
