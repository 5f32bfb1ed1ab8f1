"""Commits and loads, on SQLite and on PostgreSQL."""

import asyncio
from itertools import pairwise

from sqlalchemy import event

from bot.db.session_loader import BatchSessionLoader
from bot.errors import CorruptSessionError, DatabaseError
from bot.models import User
from engine.match.actions import Join, Quit
from tests.support.database import (
    StandaloneServices,
    open_services,
    run_sql,
)
from tests.support.stored_games import (
    ANN,
    BOB,
    CHANNEL,
    PILLARS,
    create_race_config,
    play_move,
)

USERS = [User(2**62 + n, f"Robert'); DROP TABLE moves; -- 🙂 {n}") for n in range(20)]


async def test_concurrent_actions_share_a_commit(services):
    sessions = [await services.sessions.open_session(PILLARS, CHANNEL, user) for user in USERS]
    commits = []
    event.listen(services.database.writer.engine, "commit", commits.append)
    await asyncio.gather(
        *(play_move(services, s, p, "pick 1") for s, p in zip(sessions, USERS, strict=True))
    )
    assert len(commits) == 1


async def test_concurrent_loads_share_a_read_and_fail_separately(services, database_url):
    sessions = [await services.sessions.open_session(PILLARS, CHANNEL, user) for user in USERS]
    for index, (session, user) in enumerate(zip(sessions, USERS, strict=True)):
        await play_move(services, session, user, f"pick {index % 9 + 1}")
    await services.sessions.submit_action(sessions[2].id, USERS[2], CHANNEL, Quit())
    unreadable = "'[]'" if services.database.is_multi_process else "'{'"
    await run_sql(
        database_url, f"UPDATE sessions SET config = {unreadable} WHERE id = {sessions[0].id}"
    )
    restarted, reads = StandaloneServices(services.database, services.clock), []
    event.listen(services.database.engine.sync_engine, "engine_connect", reads.append)
    missing, damaged, *loaded = await asyncio.gather(
        *map(restarted.cache.get_session, [1, *(session.id for session in sessions)]),
        return_exceptions=True,
    )
    assert len(reads) == 1
    assert missing.reason == "gone"
    assert isinstance(damaged, CorruptSessionError)
    assert [(each.match, each.users_by_seat, each.score_changes) for each in loaded] == [
        (each.match, each.users_by_seat, each.score_changes) for each in sessions[1:]
    ]


async def test_unreadable_row_fails_no_other_session_in_its_batch(tmp_path):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    async with open_services(url) as services:
        ids = [(await services.sessions.open_session(PILLARS, CHANNEL, user)).id for user in USERS]
        await run_sql(
            url,
            f"UPDATE match_events SET payload = CAST(x'ff' AS TEXT) WHERE session_id = {ids[3]}",
        )
        services.cache.evict_all()
        loaded = await asyncio.gather(*map(services.cache.get_session, ids), return_exceptions=True)
    assert [index for index, each in enumerate(loaded) if isinstance(each, Exception)] == [3]


async def test_load_session_cancellation_does_not_cancel_the_shared_batch(services):
    first, second = [
        await services.sessions.open_session(PILLARS, CHANNEL, user) for user in USERS[:2]
    ]
    loader = BatchSessionLoader(services.database)
    cancelled_task = asyncio.create_task(loader.load_session(first.id))
    remaining_task = asyncio.create_task(loader.load_session(second.id))
    await asyncio.sleep(0)  # Let both tasks join the same batch.
    cancelled_task.cancel()
    assert (await remaining_task).users_by_seat == second.users_by_seat


async def test_cold_sessions_are_replayed_a_few_per_loop_iteration(services):
    ids = [(await services.sessions.open_session(PILLARS, CHANNEL, user)).id for user in USERS]
    services.cache.evict_all()
    loading, loaded_by_pass = asyncio.gather(*map(services.cache.get_session, ids)), [0]
    while not loading.done():
        await asyncio.sleep(0)
        loaded_by_pass.append(sum(services.cache.get_cached(each) is not None for each in ids))
    assert loaded_by_pass[-1] == len(ids)
    assert max(after - before for before, after in pairwise(loaded_by_pass)) < len(ids) / 2


async def test_failing_write_fails_no_other_session_in_its_commit(services, database_url):
    sessions = [await services.sessions.open_session(PILLARS, CHANNEL, user) for user in USERS]
    failing_session = sessions[7]
    await run_sql(
        database_url,
        "CREATE UNIQUE INDEX one_nine ON match_events (payload) WHERE payload = 'play pick 9'",
    )
    await play_move(services, sessions[0], USERS[0], "pick 9")
    outcomes = await asyncio.gather(
        *(
            play_move(services, s, p, f"pick {9 if s is failing_session else 1}")
            for s, p in zip(sessions, USERS, strict=True)
        ),
        return_exceptions=True,
    )
    assert [index for index, each in enumerate(outcomes) if isinstance(each, DatabaseError)] == [7]
    assert (
        await services.sessions.get_session(failing_session.id, USERS[7], CHANNEL)
    ).match.states[0].picks == ()
    assert await run_sql(
        database_url, "SELECT count(*) FROM match_events WHERE payload = 'play pick 1'"
    ) == [(19,)]


async def test_repeated_join_that_arrives_as_the_first_commits_returns_the_seat(
    services, monkeypatch
):
    session = await services.sessions.open_session(
        create_race_config("link", "mini/none"), CHANNEL, ANN
    )
    run_transaction, repeats = services.database.run_transaction, []

    async def join_and_count_seats():
        await services.sessions.submit_action(session.id, BOB, CHANNEL, Join())
        return len(session.match.seats)

    async def commit_and_repeat(write):
        result = await run_transaction(write)
        repeats.append(asyncio.create_task(join_and_count_seats()))
        return result

    monkeypatch.setattr(services.database, "run_transaction", commit_and_repeat)
    await join_and_count_seats()
    assert await repeats[0] == 2
