import gzip
import json

import pytest

DAY_SECONDS = 86_400


async def test_results_stay_in_their_server_unless_the_player_opts_in(harness):
    secret = harness.add_user("dee", nick="HomeNick")
    await secret.win_pillars()
    await harness.run_maze_race(secret, harness.bob)
    dee, bob = harness.add_users_to_second_guild(secret, harness.bob)

    async def read_leaderboards(player, **options):
        texts = [
            (await player.run_command("leaderboard", game=game, **options)).text
            for game in ("pillars", "maze")
        ]
        return "".join(texts)

    for viewer in (bob, dee, harness.open_dm(harness.bob)):
        for scope in ("server", "global"):
            assert (await read_leaderboards(viewer, scope=scope)).count("Nobody") == 2
    for viewer in (bob, dee):
        assert "No ranked games" in (await viewer.run_command("stats", player=dee.actor)).text
    await harness.run_maze_race(dee, bob)
    assert "rating 1579 (+79)" in "".join(
        each.text for each in harness.list_public_messages(dee.channel)
    )
    assert "Wins: 2 of 2" in (await harness.open_dm(secret).run_command("stats")).text
    await secret.opt_in_globally()
    everyone = await read_leaderboards(bob, scope="global")
    assert "dee **2**" in everyone
    assert "HomeNick" not in everyone
    await dee.click_button(await dee.run_command("privacy"), "Hide me globally")
    assert "dee" not in await read_leaderboards(bob, scope="global")


async def test_export_holds_the_users_own_data_and_no_secret(harness):
    await harness.run_maze_race(harness.ann, harness.bob)
    await harness.ann.run_command("daily", game="maze")
    file = (
        await harness.ann.click_button(await harness.ann.run_command("privacy"), "Export my data")
    ).file
    data = json.loads(file)
    assert data["user_id"] == str(harness.ann.id)
    assert [result["place"] for result in data["results"]] == [1]
    assert len(data["moves"]) > 10
    secrets = [
        str(value)
        for row in harness.run_sql(
            "SELECT interaction_token FROM message_handles "
            "UNION SELECT seed FROM sessions UNION SELECT secret_seed FROM daily_seeds"
        )
        for value in row
    ]
    assert not [each for each in (*secrets, "bob", str(harness.bob.id)) if each.encode() in file]


async def test_export_of_a_long_history_is_complete_and_compressed(harness):
    await harness.ann.win_pillars()
    harness.run_sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 30000) "
        "INSERT INTO match_results "
        "SELECT ?, i, NULL, 'maze', '3x1/stairs', 'race', 1, 1, 1, i, i FROM n",
        harness.ann.id,
    )
    file = (
        await harness.ann.click_button(await harness.ann.run_command("privacy"), "Export my data")
    ).file
    *old, won = json.loads(gzip.decompress(file))["results"]
    assert [(each["session_id"], each["scope"]) for each in old] == [
        (str(n + 1), None) for n in range(30_000)
    ]
    assert (won["scope"], won["solved"]) == (str(harness.guild.id), True)


async def test_erasure_leaves_no_row_and_no_second_daily_and_keeps_the_race_whole(harness):
    await harness.ann.answer_pillars(await harness.ann.run_command("daily", game="pillars"))
    await harness.ann.run_command("link")
    await harness.ann.opt_in_globally()
    public_message, (ann, bob, cat) = await harness.start_race(
        "maze", harness.ann, harness.bob, harness.cat
    )
    await harness.ann.click_button(ann, "View")
    await harness.ann.walk_maze(ann, 3)
    assert "deleted" in (await harness.ann.erase_data()).text
    assert "had your try" in (await harness.ann.run_command("daily", game="pillars")).text
    await harness.bob.walk_maze(bob)
    await harness.cat.walk_maze(cat)
    assert "**bob** wins" in public_message.text
    assert "A former player" in public_message.text
    for (table,) in harness.run_sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert not {harness.ann.id, "ann"} & {
            value for row in harness.run_sql(f"SELECT * FROM {table}") for value in row
        }


async def test_purge_deletes_a_server_thirty_days_after_the_bot_is_removed(harness):
    (visitor,) = harness.add_users_to_second_guild(harness.ann)
    await visitor.win_pillars()
    await harness.ann.win_pillars()
    server = visitor.channel.guild.id

    def count_rows():
        return sum(
            len(harness.run_sql(f"SELECT * FROM {t} WHERE scope_id = ?", server))
            for t in ("sessions", "match_results", "score_events", "standings", "display_names")
        )

    harness.env.backend.remove_guild(server)
    await harness.restart_bot(downtime_seconds=29 * DAY_SECONDS)
    assert count_rows()
    await harness.restart_bot(downtime_seconds=2 * DAY_SECONDS)
    assert not count_rows()
    assert "ann **1**" in (await harness.ann.run_command("leaderboard")).text


@pytest.mark.parametrize("was_marked_removed", [False, True])
async def test_purge_spares_a_server_with_only_the_commands_installed(
    harness, admin, was_marked_removed
):
    server_id = "777000000000000000"
    admin.payload_overrides.update(
        guild_id=server_id, authorizing_integration_owners={"0": server_id}
    )
    await admin.select_values(await admin.run_command("settings"), ":language", "en")
    if was_marked_removed:
        harness.run_sql("UPDATE servers SET removed_at = 1 WHERE id = ?", int(server_id))
        await harness.advance_time(301)
    await admin.win_pillars()
    for days in (0, 31):
        await harness.restart_bot(downtime_seconds=days * DAY_SECONDS)
    assert "admin **1**" in (await admin.run_command("leaderboard")).text
