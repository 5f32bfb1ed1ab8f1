"""Deleting a user, on SQLite and on PostgreSQL."""

import asyncio
import itertools
import signal
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.errors import DatabaseError
from tests.support.database import (
    dump_tables,
    open_services,
    run_sql,
)
from tests.support.interruption import run_interrupted
from tests.support.stored_games import (
    ANN,
    BOB,
    CHANNEL,
    PILLARS,
    create_backup,
    erase_ann,
    restore_backup,
    solve_board,
    start_round,
    store_games,
)


def without_score_ids(state):
    """A rolled-back insert uses up ids on PostgreSQL."""
    return state | {"score_events": sorted(row.partition(",")[2] for row in state["score_events"])}


async def test_erase_user_killed_at_each_step_leaves_the_old_or_the_new_state(
    tmp_path, database_url
):
    await store_games(database_url)
    await create_backup(database_url, tmp_path / "old.db")
    old_state, states = without_score_ids(await dump_tables(database_url)), []
    for step_number in itertools.count(1):
        was_interrupted = await run_interrupted(
            step_number, signal.SIGKILL, tmp_path, erase_ann, database_url
        )
        states.append(without_score_ids(await dump_tables(database_url)))
        if not was_interrupted:
            break
        if states[-1] != old_state:
            await restore_backup(database_url, tmp_path / "old.db")
    assert step_number > 10
    assert all(state in (old_state, states[-1]) for state in states)
    assert ANN.name not in str(states[-1])
    assert await run_sql(database_url, "SELECT user_id, final_rank FROM match_results") == [
        (BOB.id, 1)
    ]
    assert await run_sql(
        database_url, "SELECT count(*) FROM match_events WHERE payload = 'quit'"
    ) == [(2,)]


async def test_erase_user_on_a_locked_database_leaves_them_in_their_games(tmp_path):
    async with open_services(tmp_path / "games.db") as services:
        session = await start_round(services, ANN, BOB)
        with closing(sqlite3.connect(services.database.file)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(DatabaseError):
                await services.privacy.erase_user(ANN.id)
        for user in (ANN, BOB):
            await solve_board(services, session, user)
    assert await run_sql(
        services.database.file, "SELECT user_id FROM match_results ORDER BY final_rank"
    ) == [
        (ANN.id,),
        (BOB.id,),
    ]


async def test_erase_user_leaves_the_name_in_no_sqlite_file(tmp_path):
    async with open_services(tmp_path / "games.db") as services:
        await solve_board(
            services, await services.sessions.open_session(PILLARS, CHANNEL, ANN), ANN
        )
        assert ANN.name.encode() in (tmp_path / "games.db-wal").read_bytes()
        await services.privacy.erase_user(ANN.id)
        assert not [file for file in tmp_path.iterdir() if ANN.name.encode() in file.read_bytes()]


async def test_erase_user_does_not_deadlock_with_a_last_move_in_another_process(postgres_url):
    async with open_services(postgres_url) as playing, open_services(postgres_url) as erasing:
        first, second = playing.database, erasing.database
        session = await playing.sessions.open_session(PILLARS, CHANNEL, ANN)
        has_locked_seats, failures, loop = asyncio.Event(), [], asyncio.get_running_loop()

        def pause_after_seat_update(connection, cursor, statement, *_):
            if statement.startswith("UPDATE seats"):
                loop.call_soon_threadsafe(has_locked_seats.set)
                connection.exec_driver_sql("SELECT pg_sleep(0.5)")

        event.listen(first.writer.engine, "after_cursor_execute", pause_after_seat_update)
        for database in (first, second):
            event.listen(
                database.writer.engine,
                "handle_error",
                lambda c: failures.append(c.original_exception.sqlstate),
            )
        last_move = asyncio.create_task(solve_board(playing, session, ANN))
        await has_locked_seats.wait()
        await asyncio.gather(last_move, erasing.privacy.erase_user(ANN.id))
    assert "40P01" not in failures
    assert ANN.name not in str(await dump_tables(postgres_url))
    assert await run_sql(postgres_url, "SELECT * FROM match_results") == []
