import discord
import pytest

from tests.support.solvers import find_link_pairs


async def test_settings_reset_changes_nothing_when_cancelled(harness, admin):
    await harness.ann.win_pillars()
    await admin.click_button(
        await admin.select_values(
            await admin.run_command("settings"), "ask_reset", "pillars:normal"
        ),
        "Cancel",
    )
    assert "ann" in (await admin.run_command("leaderboard")).text


async def test_settings_need_manage_server_even_if_the_command_is_opened_to_all(harness, admin):
    command = harness.get_registered_commands()["settings"]
    assert discord.Permissions(command["default_member_permissions"]).manage_guild
    (registered,) = (
        other
        for other in await discord.app_commands.CommandTree(harness.env.bot).fetch_commands()
        if other.name == "settings"
    )
    harness.guild.set_command_permissions(registered, {harness.guild.default_role: True})
    refusal = await harness.ann.run_command("settings")
    assert "**Manage Server**" in refusal.text
    assert (
        "**Manage Server**"
        in (await harness.ann.click_custom_id(refusal, "settings:reset:maze:wins")).text
    )


@pytest.fixture
async def arcade(harness, admin):
    """The only allowed channel. Everyone is still in the other."""
    channel = harness.guild.create_text_channel("arcade")
    await admin.select_values(await admin.run_command("settings"), ":channels", channel)
    await harness.restart_bot()
    return channel


async def test_games_with_others_are_refused_outside_the_allowed_channels(harness, arcade):
    for command, options in (("maze", {}), ("link", {"mode": "coop"}), ("tournament", {})):
        assert f"only in <#{arcade.id}>" in (await harness.ann.run_command(command, **options)).text


async def test_everything_for_one_player_is_private_outside_the_allowed_channels(harness, arcade):
    ann = harness.ann
    assert "Submit" in (await ann.click_button(await ann.win_pillars(), "Play again")).buttons
    assert (
        "Board cleared" in (await ann.clear_link(await ann.run_command("link", size="mini"))).text
    )
    maze = await ann.run_command("maze", players=1, size=3, floors=1, bots=1, rounds=2)
    for _ in range(2):
        await harness.advance_time(19)
        await ann.walk_maze(maze)
    assert "Champion" in maze.text
    daily = await ann.answer_pillars(await ann.run_command("daily", game="pillars"))
    assert f"only in <#{arcade.id}>" in (await ann.click_button(daily, "Share")).text
    assert (
        "🥇 ann" in (await ann.click_button(await ann.run_command("leaderboard"), "Pillars")).text
    )
    assert "Stats for ann" in (await ann.run_command("stats")).text
    assert not harness.list_public_messages()


async def test_thread_is_allowed_as_its_parent_is(harness, arcade):
    harness.env.backend.create_thread(arcade.id, "side", harness.bob.id)
    await harness.env.settle()
    harness.bob.channel = arcade.threads[0]
    assert not (await harness.bob.run_command("pillars")).is_private


async def test_open_game_goes_on_and_its_rematch_is_private_once_solo_games_are(harness, admin):
    board = await harness.ann.run_command("pillars")
    await admin.select_values(await admin.run_command("settings"), ":solo", "private")
    await harness.ann.answer_pillars(board)
    assert (await harness.ann.click_button(board, "Play again")).is_private
    assert "You win" in board.text
    assert not (await harness.ann.run_command("maze")).is_private


async def test_typed_pairs_and_a_new_deal_keep_a_private_board_private(harness, admin):
    await admin.select_values(await admin.run_command("settings"), ":solo", "private")
    board = await harness.ann.run_command("link")
    board = await harness.ann.run_command("link", pairs=find_link_pairs(board)[0])
    assert "30 pairs left" in board.text
    question = await harness.ann.run_command("link", size="mini")
    assert "Mini" in (await harness.ann.click_button(question, "Deal a new board")).text
    assert (board.exists, harness.list_public_messages()) == (False, [])


async def test_settings_reject_a_recap_channel_where_the_bot_cannot_post(harness, admin):
    closed = {harness.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = harness.guild.create_text_channel("rules", overwrites=closed)
    for role in harness.env.backend.get_guild(harness.guild.id).roles.values():
        role.permissions &= ~discord.Permissions(administrator=True).value
    await harness.restart_bot()
    assert (
        "**Send Messages**"
        in (await admin.select_values(await admin.run_command("settings"), ":recap", channel)).text
    )


async def test_settings_language_applies_to_shared_messages_only(harness, admin):
    await admin.select_values(await admin.run_command("settings"), ":language", "ru")
    harness.ann.payload_overrides["locale"], harness.cat.payload_overrides["locale"] = "zh-CN", "de"
    public_message = await harness.ann.run_command("maze", players=3)
    views = [
        harness.ann.followup,
        await harness.bob.click_button(public_message, "Играть"),
        await harness.cat.click_button(public_message, "Играть"),
    ]
    await harness.restart_bot()
    await harness.advance_time(4)
    assert "Лабиринт" in public_message.text
    for view, north in zip(views, ("北", "North", "Север"), strict=True):
        assert north in view.buttons


async def test_deleted_allowed_channel_is_ignored_and_reported(harness, admin):
    arcade = harness.guild.create_text_channel("arcade")
    await admin.select_values(await admin.run_command("settings"), ":channels", arcade)
    harness.env.backend.delete_channel(arcade.id)
    await harness.env.settle()
    assert "Submit" in (await harness.ann.run_command("pillars")).buttons
    settings = await admin.run_command("settings")
    assert ("has been deleted" in settings.text, settings.selects[0]["default_values"]) == (
        True,
        [],
    )


async def test_stage_chats_can_be_chosen(admin):
    selects = [
        select
        for select in (await admin.run_command("settings")).selects
        if "channel_types" in select
    ]
    assert [
        discord.ChannelType.stage_voice.value in select["channel_types"] for select in selects
    ] == [
        True,
        True,
    ]


@pytest.mark.parametrize("typed", [" ＡN", "id"])
async def test_player_who_left_the_server_can_be_found_and_removed(harness, admin, typed):
    for player in (harness.ann, harness.bob):
        await player.win_pillars()
    harness.env.backend.remove_member(harness.guild.id, harness.ann.id)
    await harness.env.settle()
    form = await admin.click_button(await admin.run_command("settings"), "Find a player who left")
    matches = await admin.submit_modal(form, str(harness.ann.id) if typed == "id" else typed)
    (option,) = matches.selects[0]["options"]
    await admin.click_button(
        await admin.select_values(matches, "ask_remove", option["value"]), "Remove results"
    )
    board = (await admin.run_command("leaderboard")).text
    assert ("ann" in board, "bob" in board) == (False, True)
