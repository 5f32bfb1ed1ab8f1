"""Turns any query of players and values into ranked pages."""

from typing import Any

from sqlalchemy import Executable, Select, bindparam, func, select

from bot.db.database import Database
from bot.models import PAGE_SIZE, LeaderboardEntry, LeaderboardPage

AnySelect = Select[*tuple[Any, ...]]


def build_page_query(players: AnySelect) -> Executable:
    """Return the query for one page and the requester's row. It is costly to build, so cache it.

    `players` has `user_id`, `display_name`, `value`, `is_provisional` and `rank_value`, of which
    the highest ranks first.
    """
    columns = players.subquery().c
    order = columns.rank_value.desc()
    ranked = select(
        func.rank().over(order_by=order).label("rank"),
        *columns["display_name", "value"],
        (columns.user_id == bindparam("requester_id")).label("is_requester"),
        columns.is_provisional,
        func.row_number().over(order_by=(order, columns.user_id)).label("row_number"),
        func.count().over().label("entry_count"),
    ).subquery()
    is_on_page = ranked.c.row_number.between(bindparam("first_row"), bindparam("last_row"))
    return select(ranked).where(is_on_page | ranked.c.is_requester).order_by(ranked.c.row_number)


async def fetch_ranked_page(
    database: Database, query: Executable, page_index: int, **values: object
) -> LeaderboardPage:
    """Return the page of `query` at `page_index`, or its first page if there are fewer."""
    row_numbers = range(page_index * PAGE_SIZE + 1, (page_index + 1) * PAGE_SIZE + 1)
    rows = await database.fetch_all(
        query, first_row=row_numbers[0], last_row=row_numbers[-1], **values
    )
    entries = {
        row.row_number: LeaderboardEntry(
            row.rank, row.display_name, row.value, row.is_requester, row.is_provisional
        )
        for row in rows
    }
    page_entries = [entry for number, entry in entries.items() if number in row_numbers]
    if page_index and not page_entries:
        return await fetch_ranked_page(database, query, 0, **values)
    return LeaderboardPage(
        page_index=page_index,
        entry_count=rows[0].entry_count if rows else 0,
        entries=page_entries,
        requester_entry=next((entry for entry in entries.values() if entry.is_requester), None),
    )
