from tests.support.standings_oracle import SELECT_SCORES, SELECT_STANDINGS, recompute_standings

DAY_SECONDS = 86_400


async def win_pillars(player, count=1, **options):
    for _ in range(count):
        await player.win_pillars(**options)


async def test_leaderboard_pages_share_ties_and_always_show_the_requester(harness):
    await harness.ann.win_pillars()
    for number in range(11):
        await win_pillars(harness.add_user(f"p{number}"), 3 if number < 2 else 2)
    board = await harness.ann.run_command("leaderboard")
    assert [board.text.count(medal) for medal in "🥇🥈🥉"] == [2, 0, 8]
    assert "`12` ann **1** ← you" in board.text
    await harness.ann.click_button(board, "Next")
    assert "Page 2 of 2" in board.text
    copy = await harness.bob.click_button(board, "Previous")
    assert (copy.is_private, "Page 2" in board.text) == (True, True)
    assert "You are not on this board" in copy.text


async def test_leaderboard_opens_for_every_kind_and_period(harness):
    await win_pillars(harness.ann, 2, difficulty="easy")
    await harness.restart_bot(downtime_seconds=DAY_SECONDS)
    await win_pillars(harness.ann, difficulty="easy")
    for days, expected in ((0, [1, 3, 3, 3]), (5, [0, 0, 3, 3]), (30, [0, 0, 0, 3])):
        await harness.restart_bot(downtime_seconds=days * DAY_SECONDS)
        for period, wins in zip(("today", "week", "month", "all"), expected, strict=True):
            board = await harness.ann.select_values(
                await harness.ann.run_command("leaderboard", period=period), "boards", "1"
            )
            assert (f"ann **{wins}**" if wins else "Nobody") in board.text
    for game in ("pillars", "link", "maze"):
        board = await harness.ann.run_command("leaderboard", game=game)
        for option in board.selects[0]["options"]:
            assert (
                option["label"]
                in (await harness.ann.select_values(board, "boards", option["value"])).text
            )
    assert (
        "no such board"
        in (await harness.ann.run_command("leaderboard", game="pillars", board="rating")).text
    )


async def test_bare_leaderboard_opens_on_a_board_with_entries_and_can_change_game(harness):
    await harness.ann.walk_maze(await harness.ann.run_command("daily", game="maze"))
    assert "Season · This week" in (await harness.ann.run_command("leaderboard")).text
    await harness.advance_time(7 * 86_400)
    await win_pillars(harness.ann, difficulty="easy")
    board = await harness.ann.run_command("leaderboard")
    assert "Pillars · Wins · Easy" in board.text
    assert "🥇 ann" in (await harness.ann.click_button(board, "Maze")).text


async def test_standings_equal_the_oracle_after_an_erasure_a_removal_and_a_reset(harness, admin):
    def check_standings():
        assert harness.run_sql(SELECT_SCORES)
        assert set(harness.run_sql(SELECT_STANDINGS)) == recompute_standings(
            harness.run_sql(SELECT_SCORES)
        )

    visitor = harness.add_users_to_second_guild(harness.ann, harness.bob, harness.cat)
    for day, players in enumerate(
        [(harness.ann, harness.bob, harness.cat), visitor, (harness.cat, harness.ann)]
    ):
        await harness.run_maze_race(*players)
        for index, player in enumerate(players):
            await player.answer_pillars(await player.run_command("daily", game="pillars"))
            await player.answer_pillars(
                await player.run_command("pillars"), is_correct=index != day
            )
            await player.clear_link(await player.run_command("link", size="small"))
        await harness.restart_bot(downtime_seconds=2 * DAY_SECONDS)
    check_standings()
    others = harness.run_sql(f"{SELECT_STANDINGS} WHERE user_id != ?", harness.bob.id)
    await harness.bob.erase_data()
    check_standings()
    assert set(harness.run_sql(SELECT_STANDINGS)) == set(others)
    global_before = harness.run_sql(f"{SELECT_STANDINGS} WHERE scope_id = 0")
    settings = await admin.select_values(
        await admin.run_command("settings"), "ask_reset", "maze:rating"
    )
    await admin.click_button(settings, "Reset board")
    assert "Nobody" in (await admin.run_command("leaderboard", board="rating", game="maze")).text
    await admin.click_button(
        await admin.select_values(settings, "ask_remove", harness.cat.actor), "Remove results"
    )
    board = (await admin.run_command("leaderboard", game="link")).text
    assert ("ann" in board, "cat" in board) == (True, False)
    assert harness.run_sql(f"{SELECT_STANDINGS} WHERE scope_id = 0") == global_before
    await harness.run_maze_race(harness.ann, harness.cat)
    check_standings()


async def test_global_board_lists_a_thousand_and_shows_a_lower_player_their_value(harness):
    await harness.ann.win_pillars()
    await harness.ann.opt_in_globally()
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 1005)"
    harness.run_sql(f"{numbers} INSERT INTO display_names SELECT 0, i, 'p' || i FROM n")
    harness.run_sql(
        f"{numbers} INSERT INTO standings (scope_id, ladder_key, period_key, user_id, game_count,"
        " total_value, rank_value, current_streak, best_streak, latest_value, latest_at)"
        " SELECT 0, 'pillars:normal', 'all', i, 1, i + 1, i + 1, 0, 0, 0, 0 FROM n"
    )
    board = await harness.ann.run_command("leaderboard", scope="global")
    assert "Page 1 of 100\n🥇 p1005 **1006**" in board.text
    assert "`1000+` ann **1** ← you" in board.text
