"""Who has been given a server's champion role, so that it can be taken back."""

from sqlalchemy import delete, select

from bot.db.database import Database
from bot.db.tables import role_holders
from bot.models import RoleHolder


async def list_holders(database: Database, **filters: int) -> list[RoleHolder]:
    """Return the holders with a `scope_id` or a `user_id`."""
    rows = await database.fetch_all(select(role_holders).filter_by(**filters))
    return [RoleHolder(*row) for row in rows]


async def add_holder(database: Database, holder: RoleHolder) -> None:
    """Store `holder`, unless it is stored."""
    insert = database.build_insert(role_holders).values(**holder._asdict())
    await database.execute_all(insert.on_conflict_do_nothing())


async def remove_holder(database: Database, holder: RoleHolder) -> None:
    """Delete `holder`."""
    await database.execute_all(delete(role_holders).filter_by(**holder._asdict()))
