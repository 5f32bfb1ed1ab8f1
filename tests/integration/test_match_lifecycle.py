"""What holds of every game, whoever presses what."""

from random import Random

import discord
import pytest

from tests.support.solvers import find_link_pairs

MODES = {
    "pillars": ("pillars", {}),
    "pillars-channel": ("pillars", {"mode": "channel"}),
    "pillars-sprint": ("pillars", {"mode": "sprint"}),
    "link": ("link", {"size": "small"}),
    "link-mini": ("link", {"size": "mini", "gravity": "centre"}),
    "link-coop": ("link", {"size": "mini", "mode": "coop"}),
    "link-coop-typed": ("link", {"size": "small", "mode": "coop"}),
    "link-versus": ("link", {"size": "mini", "mode": "versus"}),
    "maze": ("maze", {"size": 3, "floors": 2, "players": 2}),
    "maze-series": ("maze", {"size": 3, "floors": 1, "bots": 2, "rounds": 3, "locked": True}),
    "daily-pillars": ("daily", {"game": "pillars"}),
    "daily-maze": ("daily", {"game": "maze"}),
}


@pytest.mark.parametrize("mode", MODES)
async def test_random_presses_on_old_and_new_buttons_are_all_answered(harness, moderator, mode):
    rng, (command, options) = Random(mode), MODES[mode]
    players = [harness.ann, harness.ann, harness.bob, harness.cat, moderator]
    messages, old_ids = {}, {}
    for step in range(150):
        player = rng.choice(players)
        visible = [
            m
            for m, owner in messages.values()
            if m.exists and (owner is player or not m.is_private)
        ]
        if step % 50 == 40:
            await harness.restart_bot(downtime_seconds=rng.choice([0, 1000]))
        if rng.random() < 0.15:
            await harness.advance_time(rng.choice([1, 3, 4, 16, 50, 50, 1000]))
        visible = [
            m for m in [*visible, *harness.list_public_messages()[-2:]] if m.exists and m.buttons
        ]
        if not visible or rng.random() < 0.04:
            answer = await player.run_command(command, **options)
        else:
            message = rng.choice(
                sorted(visible, key=lambda m: m.id)[-3:] if rng.random() < 0.85 else visible
            )
            current = [
                b["custom_id"]
                for label, b in message.buttons.items()
                if label != "Quit" or rng.random() < 0.2
            ]
            old_ids.setdefault(message.id, []).extend(current)
            pairs = find_link_pairs(message, 4) if "Row 1" in message.alt_text else []
            answer = await player.click_custom_id(
                message, rng.choice(current if rng.random() < 0.75 else old_ids[message.id])
            )
            if getattr(answer, "modal", None):
                answer = await player.submit_modal(answer, " ".join(pairs) or "A1 ?")
        assert "Something went wrong" not in answer.text
        for message in filter(None, (answer, player.followup)):
            messages[message.id] = (message, player)


@pytest.mark.parametrize("game", ["pillars", "link"])
async def test_quit_ends_on_play_again(harness, game):
    board = await harness.ann.quit_game(await harness.ann.run_command(game))
    assert "You quit" in board.text
    assert "Quit" in (await harness.ann.click_button(board, "Play again")).buttons


async def test_idle_games_expire_but_downtime_does_not_count(harness):
    lobby, board = await harness.bob.run_command("maze"), await harness.ann.run_command("link")
    await harness.advance_time(14 * 60 + 1)
    assert "expired" in lobby.text
    await harness.restart_bot(downtime_seconds=3 * 86_400)
    await harness.advance_time(15 * 60)
    assert "Try" in (await harness.ann.click_button(board, "Hint")).text
    await harness.advance_time(30 * 60 + 1)
    assert harness.run_sql("SELECT count(*) FROM sessions WHERE ended_at IS NULL") == [(0,)]
    assert "expired" in (await harness.ann.click_button(board, "Hint")).text


async def test_old_games_are_pruned_and_their_buttons_say_so_but_results_stay(harness):
    board = await harness.ann.answer_pillars(await harness.ann.run_command("pillars"))
    await harness.ann.click_button(await harness.ann.run_command("link"), "Quit")
    await harness.restart_bot(downtime_seconds=30 * 86_400 - 60)
    assert len(harness.run_sql("SELECT * FROM sessions")) == 2
    await harness.restart_bot(downtime_seconds=120)
    assert "cleared away" in (await harness.ann.click_button(board, "Play again")).text
    for table in ("sessions", "match_events", "seats", "message_handles"):
        assert harness.run_sql(f"SELECT * FROM {table}") == []
    assert "ann **1**" in (await harness.ann.run_command("leaderboard")).text


async def test_games_work_in_a_thread_and_in_a_dm(harness):
    harness.env.backend.create_thread(harness.channel.id, "side", harness.ann.id)
    await harness.env.settle()
    harness.ann.channel = harness.channel.threads[0]
    for player in (harness.ann, harness.open_dm(harness.bob)):
        assert "You win" in (await player.answer_pillars(await player.run_command("pillars"))).text
        assert (
            "cleared"
            in (await player.clear_link(await player.run_command("link", size="small"))).text
        )
        public_message, (view,) = await harness.start_race("maze", player, players=1, size=3)
        await player.walk_maze(view)
        assert "shortest route" in public_message.alt_text


async def test_user_installed_app_uses_only_interaction_tokens(harness):
    commands = harness.get_registered_commands()
    assert commands["maze"]["integration_types"] == [0, 1]
    assert commands["settings"]["integration_types"] == [0]
    muted = harness.add_user("muted")
    harness.guild.default_role._role.permissions &= ~discord.Permissions(
        use_external_apps=True
    ).value
    allowed = [
        harness.add_user_with_permissions(name, discord.Permissions(use_external_apps=True))
        for name in "xy"
    ]
    for player in (muted, *allowed):
        player.payload_overrides["authorizing_integration_owners"] = {"1": str(player.id)}
    before = len(harness.env.http_requests)
    assert "Multiplayer is unavailable here" in (await muted.run_command("maze")).text
    assert "Submit" in (await muted.run_command("pillars")).buttons
    public_message, views = await harness.start_race("maze", *allowed, size=3)
    for player, view in zip(allowed, views, strict=True):
        await player.walk_maze(view)
    assert "**x** wins" in public_message.text
    assert {request.path.split("/")[1] for request in harness.env.http_requests[before:]} == {
        "interactions",
        "webhooks",
    }
