import discord
import pytest


async def share_daily(player, game="pillars"):
    board = await player.run_command("daily", game=game)
    await (player.answer_pillars if game == "pillars" else player.walk_maze)(board)
    return await player.click_button(board, "Share")


async def test_every_share_joins_one_message_across_a_restart(harness):
    await harness.cat.quit_game(await harness.cat.run_command("daily", game="link"))
    assert (await share_daily(harness.ann)).is_private
    await harness.restart_bot(downtime_seconds=3600)
    for player, game in ((harness.bob, "pillars"), (harness.ann, "maze"), (harness.ann, "pillars")):
        answer = await share_daily(player, game)
    assert "already shared" in answer.text
    (message,) = harness.list_public_messages()
    assert (
        message.text.count("ann"),
        message.text.count("✅✅✅✅✅"),
        message.text.count("🏁"),
    ) == (2, 2, 1)
    assert "3 players here" in message.text
    assert not message.alt_text


async def test_each_channel_and_day_has_its_own_message(harness):
    (visitor,) = harness.add_users_to_second_guild(harness.bob)
    await share_daily(harness.ann)
    await share_daily(visitor)
    await harness.advance_time(86_400)
    await share_daily(harness.cat)
    home, away = harness.list_public_messages(), harness.list_public_messages(visitor.channel)
    assert [message.text.splitlines()[-1].split()[1] for message in home + away] == [
        "ann",
        "cat",
        "bob",
    ]
    assert "1 player here" in away[0].text


async def test_player_posts_once_a_game_where_the_bot_cannot_post(harness):
    harness.ann.payload_overrides["app_permissions"] = str(discord.Permissions.none().value)
    assert [(await share_daily(harness.ann)).is_private for _ in range(3)] == [False, True, True]


async def test_deleted_message_comes_back_only_with_a_new_result(harness):
    await share_daily(harness.ann)
    harness.env.backend.delete_message(harness.channel.id, harness.list_public_messages()[0].id)
    await share_daily(harness.ann)
    assert not harness.list_public_messages()
    await share_daily(harness.bob)
    assert "ann" in harness.list_public_messages()[0].text


@pytest.mark.parametrize("status", [403, 503])
async def test_result_is_shown_once_after_a_failed_post(harness, status):
    harness.env.inject_error("POST", "/channels/*/messages", status=status)
    board = await harness.ann.answer_pillars(await harness.ann.run_command("daily", game="pillars"))
    for _ in range(2):
        await harness.ann.click_button(board, "Share")
    assert len(harness.list_public_messages()) == 1


async def test_erasure_and_age_remove_shared_results(harness):
    await share_daily(harness.ann)
    await harness.ann.erase_data()
    await share_daily(harness.bob)
    assert "ann" not in harness.list_public_messages()[0].text
    await harness.advance_time(2 * 86_400 + 900)
    assert not harness.run_sql("SELECT day FROM daily_shares UNION SELECT day FROM share_messages")


async def test_message_of_many_players_stays_within_the_limits(harness):
    await share_daily(harness.ann)
    for user_id in range(300):
        harness.run_sql(
            "INSERT INTO daily_shares SELECT channel_id, day, ?, ?, scope_id, ?, strip, value "
            "FROM daily_shares LIMIT 1",
            ("pillars", "link", "maze")[user_id % 3],
            user_id,
            f"player_{user_id}",
        )
    await share_daily(harness.bob)
    (message,) = harness.list_public_messages()
    assert message.text.count("✅") <= 120
    assert message.text.count("more") == 3


async def test_time_that_is_not_ranked_is_not_shared_as_solved(harness):
    board = await harness.ann.clear_link(await harness.ann.run_command("daily", game="link"))
    await harness.ann.click_button(board, "Share")
    assert "❌ ann" in harness.list_public_messages()[0].text
