import pytest


def rename_user(player, **names):
    """Change the names in the interactions of `player`, as Discord would after a rename."""
    user = {"id": str(player.id), "username": "login", "discriminator": "0", "avatar": None}
    player.payload_overrides["member"] = {
        "user": user | {"global_name": names.get("account")},
        "nick": names.get("nickname"),
        "roles": [], "joined_at": None, "flags": 0, "permissions": "0",
    }  # fmt: skip


async def test_boards_follow_a_rename(harness):
    board = await harness.ann.win_pillars()
    await harness.ann.click_button(await harness.ann.run_command("privacy"), "Show me globally")
    rename_user(harness.ann, account="Account", nickname="Nick")
    await harness.ann.answer_pillars(await harness.ann.click_button(board, "Play again"))
    assert "Nick" in board.text
    assert "🥇 Nick **2**" in (await harness.bob.run_command("leaderboard")).text
    assert "🥇 Account **2**" in (await harness.bob.run_command("leaderboard", scope="global")).text


@pytest.mark.parametrize("nickname", ["\u3164", "\u2800\u200b", "\ufe0f\u200c"])
async def test_invisible_nickname_gives_way_to_the_account_name(harness, nickname):
    rename_user(harness.ann, account="Account", nickname=nickname)
    await harness.ann.win_pillars()
    assert "🥇 Account **1**" in (await harness.bob.run_command("leaderboard")).text


@pytest.mark.parametrize(
    ("guild_locale", "features", "expected"),
    [
        ("en-US", [], "Ответить"),
        ("en-US", ["COMMUNITY"], "Submit"),
        ("zh-CN", ["COMMUNITY"], "提交"),
        ("de", ["COMMUNITY"], "Ответить"),
    ],
)
async def test_solo_game_uses_its_starters_language_unless_the_server_chose_one(
    harness, guild_locale, features, expected
):
    harness.ann.payload_overrides.update(
        locale="ru", guild_locale=guild_locale, guild={"features": features}
    )
    assert expected in (await harness.ann.run_command("pillars")).buttons


async def test_language_change_reaches_play_again_and_not_a_running_race(harness, admin):
    board, public = await harness.ann.win_pillars(), await harness.ann.run_command("maze")
    await harness.bob.click_button(public, "Join")
    await admin.select_values(await admin.run_command("settings"), ":language", "ru")
    assert "Join" in (await harness.bob.click_button(public, "Quit")).buttons
    assert "Ответить" in (await harness.ann.click_button(board, "Play again")).buttons


async def test_refusal_names_an_option_as_the_players_picker_does(harness):
    harness.ann.payload_overrides["locale"] = "ru"
    assert (
        "`сложность`"
        in (await harness.ann.run_command("pillars", code="x", difficulty="hard")).text
    )
