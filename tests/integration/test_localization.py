import re

import discord
import pytest

from bot.locales import LANGUAGES, get_translator

every_language = pytest.mark.parametrize("language", LANGUAGES)


async def test_commands_are_translated_within_discords_limits(harness):
    commands = harness.get_registered_commands().values()
    options = [option for command in commands for option in command["options"]]
    for item in (*commands, *options):
        assert {"ru", "zh-CN"} <= item["name_localizations"].keys() & item[
            "description_localizations"
        ].keys()
        assert all(
            re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
            for name in item["name_localizations"].values()
        )
        assert all(
            len(text) <= 100
            for text in (item["description"], *item["description_localizations"].values())
        )
    for siblings in (commands, *(command["options"] for command in commands)):
        for language in ("ru", "zh-CN"):
            assert len({item["name_localizations"][language] for item in siblings}) == len(siblings)
    assert all(
        "ru" in choice["name_localizations"]
        for option in options
        for choice in option.get("choices", ())
    )


@every_language
async def test_every_screen_fits_with_the_longest_names(harness, language):
    """The `harness` fixture checks the limits of each message that this tour brings up."""
    translate = get_translator(language)
    users = [harness.add_user(f"p{n}", nick="𝕎*" * 16) for n in range(49)]
    admin = harness.add_user_with_permissions("_" * 32, discord.Permissions(manage_guild=True))
    everyone, locale = [admin, *users], language.replace("en", "en-GB")
    harness.env.backend.get_guild(harness.guild.id).preferred_locale = locale
    for player in everyone:
        player.payload_overrides.update(dict.fromkeys(("locale", "guild_locale"), locale))

    async def click_in_turn(message, *labels):
        return [await admin.click_button(message, translate(label)) for label in labels][-1]

    for command, options, last_keys in (
        ("pillars", {"mode": "channel"}, ["button.all_pairs"]),
        (
            "link",
            {"mode": "versus", "size": "large", "gravity": "centre", "tiles": "treasures"},
            ["button.again"],
        ),
        ("maze", {"size": 20, "floors": 30, "rounds": 10}, ["button.explore", "button.replay"]),
    ):
        public_message = await admin.run_command(command, **options)
        views = [
            admin.followup,
            *[
                await player.click_button(public_message, translate("button.join"))
                for player in users
            ],
        ]
        await admin.click_button(views[0], translate("button.start"))
        await harness.advance_time(4)
        for player, message in zip(everyone, views, strict=True):
            moves = [
                button["custom_id"]
                for button in message.buttons.values()
                if ":play" in button["custom_id"] and not button.get("disabled")
            ]
            await player.click_custom_id(message, moves[0])
            if command == "maze" and player is admin:
                await click_in_turn(message, "button.view", "button.view", "button.skin")
        await harness.advance_time(60)
        for player, message in zip(everyone, views, strict=True):
            await player.click_custom_id(message, f"quit:{moves[0].split(':')[1]}")
        await click_in_turn(public_message, *last_keys)
    coop = await admin.run_command("link", mode="coop", size="large")
    for player in users:
        await player.click_button(coop, translate("button.shuffle"))
    form = await admin.click_button(coop, translate("button.enter_pairs"))
    assert max(len(form.modal["title"]), len(form.modal["components"][1]["label"])) <= 45
    await click_in_turn(await admin.run_command("link", size="mini"), "button.hint", "button.quit")
    for game in ("pillars", "link", "maze"):
        daily = await admin.run_command("daily", game=game)
        await click_in_turn(await click_in_turn(daily, "button.quit"), "button.quit")
        await click_in_turn(daily, "button.share")
        await admin.run_command("help", game=game)
        await admin.run_command("leaderboard", game=game, board="rating")
    for command in ("help", "daily", "stats"):
        await admin.run_command(command)
    await admin.select_values(
        await admin.select_values(await admin.run_command("settings"), ":recap", harness.channel),
        "ask_remove",
        users[0].actor,
    )
    await click_in_turn(
        await admin.run_command("privacy"), "privacy.list", "privacy.export", "privacy.delete"
    )
    await harness.restart_bot(downtime_seconds=33 * 3600)
    assert translate("daily.invite") in harness.list_public_messages()[-1].text
