import pytest


@pytest.mark.parametrize(
    ("game", "label"),
    [("pillars", "1"), ("link", "Hint"), ("link", "Enter pairs"), ("link", "Quit")],
)
async def test_bystander_changes_nothing_and_is_offered_a_game(harness, game, label):
    board = await harness.ann.run_command(game)
    before = board.components
    offer = await harness.bob.click_button(board, label)
    assert offer.is_private
    assert board.components == before
    own = await harness.bob.click_button(offer, f"Play {game.title()}")
    assert "bob" in own.text


async def test_stop_by_a_moderator_records_no_loss(harness, moderator):
    public_message, (ann, _) = await harness.start_race("maze", harness.ann, harness.bob)
    question = await moderator.click_button(public_message, "Quit")
    forged = await harness.cat.click_custom_id(
        public_message, question.get_custom_id("End the game")
    )
    assert "Only a moderator" in forged.text
    await moderator.click_button(question, "End the game")
    assert "A moderator ended" in public_message.text
    assert "A moderator ended" in ann.text
    assert harness.run_sql("SELECT * FROM match_results") == []


async def test_names_stay_text(harness):
    user = harness.add_user("rogue", nick="@everyone **x** <@1> `a.gg/b`\u202e")
    escaped_name = r"\@" + "\u200b" + r"everyone \*\*x\*\* \<\@" + "\u200b" + r"1\> \`a\.gg\/b\`"
    board = await user.answer_pillars(await user.run_command("pillars"))
    for message in (
        board,
        await user.run_command("leaderboard"),
        await user.run_command("stats"),
        await user.run_command("maze"),
    ):
        assert escaped_name in message.text
        assert "\u202e" not in message.text


async def test_forged_ids_gain_nothing(harness):
    (visitor,) = harness.add_users_to_second_guild(harness.bob)
    own_message, other_message = (
        await harness.bob.run_command("pillars"),
        await visitor.run_command("pillars"),
    )
    daily = await harness.ann.run_command("daily", game="pillars")
    _, (maze,) = await harness.start_race("maze", harness.ann, players=1)
    ids = [message.get_custom_id("Quit").split(":")[1] for message in (other_message, daily, maze)]
    moves = harness.run_sql("SELECT count(*) FROM match_events")
    prefixes = [
        "board",
        "own",
        "watch",
        "hall",
        "form",
        "typed",
        "look",
        "page",
        "turn",
        "share",
        "stop",
        "resume",
        "quit",
    ]
    prefixes += ["deal", "ranks", "boards", "settings", "nonsense"]
    suffixes = [
        "",
        "quit",
        "stop",
        "again",
        "refresh",
        "play submit",
        "play run east 0",
        "map 0 0",
        "3d/x",
        "a:b:c:d:e",
    ]
    for prefix in prefixes:
        for target in [*ids, "0", "-1", "9" * 30, "١"]:
            for suffix in suffixes if target in ids else suffixes[:2]:
                answer = await harness.bob.click_custom_id(
                    own_message, f"{prefix}:{target}:{suffix}"
                )
                assert (answer.is_private, answer.alt_text, "🟫" in answer.text) == (
                    True,
                    "",
                    False,
                ), (
                    prefix,
                    suffix,
                )
    assert harness.run_sql("SELECT count(*) FROM match_events") == moves


async def test_stop_by_a_moderator_does_not_undo_their_own_quit(harness, moderator):
    public_message, (ann, other_message) = await harness.start_race("maze", harness.ann, moderator)
    for player, view in ((harness.ann, ann), (moderator, other_message)):
        await player.walk_maze(view, 2)
    await moderator.quit_game(public_message)
    await moderator.click_button(
        await moderator.click_button(public_message, "Quit"), "End the game"
    )
    assert "**mod** (quit) · rating 1421" in public_message.text
