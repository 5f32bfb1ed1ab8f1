import pytest

HOUR_SECONDS, DAY_SECONDS = 3600, 86_400


async def solve_daily(player):
    return await player.answer_pillars(await player.run_command("daily", game="pillars"))


@pytest.fixture
async def list_recaps(harness, admin):
    channel = harness.guild.create_text_channel("news")
    await admin.select_values(await admin.run_command("settings"), ":recap", channel)
    await solve_daily(harness.ann)
    await harness.advance_time(DAY_SECONDS + 7.9 * HOUR_SECONDS)
    assert not harness.list_public_messages(channel)
    return lambda: harness.list_public_messages(channel)


async def test_recap_is_posted_once_across_restarts(harness, list_recaps):
    await harness.restart_bot(downtime_seconds=HOUR_SECONDS)
    await harness.restart_bot()
    await harness.advance_time(HOUR_SECONDS)
    (recap,) = list_recaps()
    assert "dailies of 2026-01-01" in recap.text
    assert "🥇 ann" in recap.text
    assert recap.board_code
    await harness.advance_time(DAY_SECONDS)
    assert len(list_recaps()) == 2


async def test_recap_is_not_posted_again_after_a_crash(harness, list_recaps):
    await harness.advance_time(HOUR_SECONDS)
    harness.run_sql(
        "UPDATE servers SET last_recap_day = last_recap_day - 1, recap_claimed_at = 1 "
        "WHERE last_recap_day"
    )
    await harness.restart_bot()
    await harness.advance_time(HOUR_SECONDS)
    assert len(list_recaps()) == 1
    assert harness.run_sql("SELECT id FROM servers WHERE recap_claimed_at") == []


async def test_recap_is_retried_after_a_server_error(harness, list_recaps):
    harness.env.inject_error("POST", "/channels/*/messages", status=503)
    await harness.advance_time(0.15 * HOUR_SECONDS)
    assert not list_recaps()
    await harness.advance_time(HOUR_SECONDS)
    assert len(list_recaps()) == 1
