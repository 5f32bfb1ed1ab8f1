from engine.time_units import HOUR_MS
from tests.support.database import (
    open_services,
)
from tests.support.stored_games import (
    ANN,
    CHANNEL,
    PILLARS,
    create_race_config,
)


async def open_one_game_on_each_shard(services, config):
    channels = (CHANNEL._replace(shard_key=4), CHANNEL)
    return [await services.sessions.open_session(config, channel, ANN) for channel in channels]


async def test_downtime_is_compensated_only_for_the_shards_of_this_process(database_url):
    async with open_services(database_url, shard_count=2, shard_ids=[1]) as services:
        lobbies = await open_one_game_on_each_shard(services, create_race_config("pillars", "easy"))
        services.clock.now_ms += HOUR_MS
        services.downtime.on_shard_connected(1)
        await services.deadlines.process_due_deadlines(lambda: None)
        sessions = [await services.sessions.process_timers(lobby.id) for lobby in lobbies]
    assert [session.match.is_over for session in sessions] == [True, False]


async def test_downtime_stops_the_clocks_of_only_the_shard_that_is_down(database_url):
    async with open_services(database_url, shard_count=2) as services:
        for shard_id in range(2):
            services.downtime.on_shard_connected(shard_id)
        await services.deadlines.process_due_deadlines(lambda: None)
        sessions = await open_one_game_on_each_shard(services, PILLARS)
        services.downtime.on_shard_disconnected(1)
        for _ in range(12):
            services.clock.now_ms += 5000
            await services.deadlines.process_due_deadlines(lambda: None)
        assert await services.downtime.confirm_online(CHANNEL.shard_key)
        await services.downtime.compensate_downtime()
    assert [session.clock.downtime_ms for session in sessions] == [0, 60_000]
