import re
from io import BytesIO

import pytest
from PIL import Image

from tests.support.board_codes import create_board_code


def list_ranked_names(message):
    return re.findall(r"^(?:🥇|🥈|🥉|`..`) \*\*(.+?)\*\*", message.text, re.MULTILINE)


async def test_race_continues_through_a_restart_to_the_solution_and_the_leaderboards(harness):
    public_message = await harness.ann.run_command("maze", players=3)
    ann = harness.ann.followup
    assert (public_message.is_private, ann.is_private) == (False, True)
    bob = await harness.bob.click_button(public_message, "Join")
    assert "Only the host" in (await harness.bob.click_button(public_message, "Start")).text
    cat = await harness.cat.click_button(public_message, "Join")
    assert "Get ready" in public_message.text
    await harness.advance_time(2.5)
    assert "North" not in ann.buttons
    await harness.advance_time(0.7)
    assert list(ann.buttons) == ["Up", "North", "Down", "West", "South", "East", "View", "Quit"]
    assert ann.buttons["North"]["disabled"]
    assert "In sight: bob, cat" in ann.text
    for player, view in ((harness.ann, ann), (harness.bob, bob), (harness.cat, cat)):
        await player.walk_maze(view, 3)
    await harness.restart_bot(downtime_seconds=120)
    await harness.advance_time(30)
    await harness.bob.walk_maze(bob)
    assert "**bob** finished first" in public_message.text
    assert "Code" not in public_message.text + bob.text
    await harness.advance_time(5)
    await harness.cat.walk_maze(cat)
    await harness.ann.walk_maze(ann)
    assert list_ranked_names(public_message) == list_ranked_names(bob) == ["bob", "cat", "ann"]
    assert "shortest route" in public_message.alt_text
    assert "🥇 bob **1**" in (await harness.ann.run_command("leaderboard", game="maze")).text
    assert (
        "🥇 bob **2:30"
        in (await harness.ann.run_command("leaderboard", game="maze", board="time")).text
    )
    assert (
        "` 3` ann"
        in (await harness.ann.run_command("leaderboard", game="maze", board="rating")).text
    )
    rated = public_message.text
    await harness.restart_bot()
    await harness.ann.click_custom_id(
        public_message, public_message.get_custom_id("Play again").replace("again", "quit")
    )
    assert public_message.text == rated


async def test_countdown_survives_a_restart(harness):
    await harness.ann.run_command("maze", players=1)
    view = harness.ann.followup
    await harness.restart_bot(downtime_seconds=60)
    await harness.advance_time(3.2)
    assert "North" in view.buttons


async def test_race_outlasts_its_tokens_in_a_new_public_message(harness, caplog):
    public_message, (ann, bob) = await harness.start_race("maze", harness.ann, harness.bob)
    await harness.advance_time(16 * 60)
    await harness.ann.walk_maze(ann, 2)
    await harness.advance_time(4)
    new_public_message = harness.list_public_messages()[-1]
    assert new_public_message.id != public_message.id
    await harness.ann.walk_maze(ann)
    assert "**ann** finished first" in new_public_message.text
    await harness.bob.walk_maze(bob)
    assert "**ann** wins" in new_public_message.text
    assert "Could not update" not in caplog.text, "a dead token was tried"


async def test_deleted_public_message_is_posted_again(harness):
    public_message, (ann, _) = await harness.start_race("maze", harness.ann, harness.bob)
    harness.env.backend.delete_message(public_message.channel_id, public_message.id)
    await harness.env.settle()
    for _ in range(2):
        await harness.ann.walk_maze(ann, 1)
        await harness.advance_time(4)
    assert [list_ranked_names(each)[0] for each in harness.list_public_messages()] == ["ann"]


async def test_join_gives_the_view_again_and_lets_latecomers_in_unless_locked(harness):
    public_message, (ann,) = await harness.start_race("maze", harness.ann)
    await harness.ann.walk_maze(ann, 2)
    position = ann.text.split("Column")[1]
    again = await harness.ann.click_button(public_message, "Join")
    assert (again.text.split("Column")[1], ann.exists) == (position, False)
    assert (
        "Column 1, row 1, floor 1" in (await harness.bob.click_button(public_message, "Join")).text
    )
    locked, _ = await harness.start_race("maze", harness.ann, locked=True)
    refusal = await harness.bob.click_button(locked, "Join")
    assert "locked" in refusal.text
    assert "Play Maze" in refusal.buttons


async def test_double_press_moves_once_and_a_rival_makes_nothing_stale(harness):
    _, (ann, bob) = await harness.start_race("maze", harness.ann, harness.bob)
    label = next(label for label in ("East", "South") if not ann.buttons[label].get("disabled"))
    custom_id = ann.get_custom_id(label)
    await harness.bob.walk_maze(bob, 3)
    await harness.ann.click_custom_id(ann, custom_id)
    moved = ann.text
    assert "Column 1, row 1, floor 1" not in moved
    assert (await harness.ann.click_custom_id(ann, custom_id)).text == moved


async def test_grace_period_ranks_the_rest_by_share_explored(
    harness,
):
    public_message, (ann, bob, cat) = await harness.start_race(
        "maze", harness.ann, harness.bob, harness.cat
    )
    await harness.cat.walk_maze(cat, 6)
    late = bob.get_custom_id("East")
    await harness.ann.walk_maze(ann)
    await harness.advance_time(95)
    assert list_ranked_names(public_message) == ["ann", "cat", "bob"]
    assert "Your place: **3** of 3" in (await harness.bob.click_custom_id(bob, late)).text


async def test_quit_passes_the_host_on_and_the_last_player_ends_the_race(harness):
    public_message = await harness.ann.run_command("maze")
    bob = await harness.bob.click_button(public_message, "Join")
    await harness.ann.quit_game(public_message)
    assert "Waiting for bob to start" in public_message.text
    await harness.bob.click_button(bob, "Start")
    await harness.advance_time(4)
    await harness.bob.quit_game(bob)
    assert "everyone left" in public_message.text
    assert "Play again" in public_message.buttons


async def test_series_runs_by_itself_to_a_champion(harness):
    _, (ann, bob) = await harness.start_race(
        "maze", harness.ann, harness.bob, size=4, floors=2, rounds=3, style="labyrus"
    )
    for number, order in enumerate([(0, 1), (1, 0), (1, 0)], 1):
        assert f"Round {number} of 3" in ann.text
        for index in order:
            await (harness.ann, harness.bob)[index].walk_maze((ann, bob)[index])
        if number == 1:
            await harness.restart_bot(downtime_seconds=60)
        await harness.advance_time(19)
    assert "Champion: **bob**, with 20 points" in harness.list_public_messages()[-1].text
    assert len(harness.list_public_messages()) == 1


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_bots_race_on_through_a_restart_and_earn_nobody_a_win(harness, level):
    code = create_board_code("maze", "4x2/stairs", 7)
    public_message, (ann,) = await harness.start_race(
        "maze", harness.ann, players=1, bots=2, bot_level=level, code=code
    )
    await harness.advance_time(5)
    await harness.restart_bot(downtime_seconds=600)
    for _ in range(100):
        if "finished first" not in public_message.text:
            await harness.advance_time(5)
    await harness.ann.walk_maze(ann)
    assert list_ranked_names(public_message)[0].startswith("🤖 Bot")
    assert "ann" in list_ranked_names(public_message)


async def test_beating_bots_alone_counts_for_time_but_not_for_wins_or_rating(harness):
    _, (ann,) = await harness.start_race("maze", harness.ann, players=1, bots=1)
    await harness.ann.walk_maze(ann)
    assert harness.run_sql("SELECT DISTINCT ladder_key FROM score_events") == [
        ("maze:time:quick:lantern",)
    ]


@pytest.mark.parametrize(("click_count", "label"), [(1, "North"), (2, "Forward")])
async def test_image_views_can_be_won_and_are_remembered(harness, click_count, label):
    _, (ann,) = await harness.start_race("maze", harness.ann, players=1, size=4)
    for _ in range(click_count):
        await harness.ann.click_button(ann, "View")
    assert "Column 1, row 1, floor 1. Facing" in ann.alt_text
    assert "found the exit" in (await harness.ann.walk_maze(ann)).text
    await harness.restart_bot()
    _, (ann,) = await harness.start_race("maze", harness.ann, players=1)
    assert label in ann.buttons
    assert len(ann.file) < 40_000


async def test_walls_changes_the_skin(harness):
    _, (ann,) = await harness.start_race("maze", harness.ann, players=1)
    await harness.ann.click_button(ann, "View")
    await harness.ann.click_button(ann, "View")
    assert len({(await harness.ann.click_button(ann, "Walls")).file for _ in range(6)}) == 3


async def test_large_solution_is_paged_privately_and_replayed(harness):
    public_message, views = await harness.start_race(
        "maze", harness.ann, harness.bob, size=20, floors=3
    )
    for player, view in zip((harness.ann, harness.bob), views, strict=True):
        for _ in range(10):
            await player.walk_maze(view, 1)
            await harness.advance_time(1)
        await player.quit_game(view)
    page = await harness.cat.click_button(public_message, "Floors and trails")
    assert page.is_private
    assert "floors 3 to 3" in (await harness.cat.click_button(page, "Previous")).alt_text
    trail = page.text
    assert (await harness.cat.click_button(page, "Next trail")).text != trail
    replay = await harness.cat.click_button(public_message, "Replay")
    assert Image.open(BytesIO(replay.file)).n_frames > 5
    assert len(replay.file) < 2_000_000


async def test_sizes_past_the_limits_are_refused(harness):
    assert (
        "75000 cells, and the limit is 12000"
        in (await harness.ann.run_command("maze", size=50, floors=30)).text
    )
    assert "at most 50" in (await harness.ann.run_command("maze", players=50, bots=1)).text


async def test_fifty_racers_with_the_longest_names_fit_in_the_largest_maze(harness):
    racers = [harness.add_user(f"racer{n}", nick="_*" * 15 + f"{n:02}") for n in range(50)]
    public_message, views = await harness.start_race("maze", *racers, size=20, floors=30, rounds=2)
    assert "full (50 players)" in (await harness.ann.click_button(public_message, "Join")).text
    for racer, view in zip(racers, views, strict=True):
        await racer.walk_maze(view, 1)
    await harness.advance_time(31 * 60)
    await racers[0].click_button(public_message, "Join")
    assert "expired" in public_message.text
    assert public_message.text.count("\\") + public_message.markdown_element_count <= 100


async def test_table_of_fifty_racers_lists_everyone_within_100_markdown_elements(harness):
    racers = [harness.add_user(f"racer{n}") for n in range(50)]
    public_message, _ = await harness.start_race("maze", *racers)
    assert len(re.findall(r"racer\d+", public_message.text)) == 50
    assert public_message.markdown_element_count <= 100


async def test_racer_who_is_idle_for_a_round_keeps_their_points(harness):
    _, (ann, bob) = await harness.start_race(
        "maze", harness.ann, harness.bob, size=3, floors=1, rounds=3
    )
    for player, view in ((harness.ann, ann), (harness.bob, bob), (harness.ann, ann)):
        await player.walk_maze(view)
        await harness.advance_time(85)
    assert "Champion: **ann**, with 12 points" in bob.text


async def test_text_view_begins_with_the_open_directions_and_then_keeps_its_height(harness):
    _, (view, _) = await harness.start_race("maze", harness.ann, harness.bob, preset="classic")
    assert ("your trail" in view.text, view.text.splitlines()[1].startswith("Open:")) == (
        True,
        True,
    )
    line_counts = {len((await harness.ann.walk_maze(view, 1)).text.splitlines()) for _ in range(20)}
    assert (len(line_counts), "your trail" in view.text) == (1, False)


async def test_first_person_takes_as_many_presses_as_text_and_its_words_match_its_buttons(harness):
    code, move_counts = create_board_code("maze", "7x2/stairs/lantern", 4), []
    for user, view_click_count in ((harness.ann, 0), (harness.bob, 2)):
        _, (view,) = await harness.start_race("maze", user, players=1, code=code)
        for _ in range(view_click_count):
            await user.click_button(view, "View")
        move_counts.append(0)
        while "View" in view.buttons:
            words = re.search(r"Open: (.+)\.", view.text)[1].replace(" (new)", "").split(", ")
            enabled = {
                label.lower()
                for label, button in view.buttons.items()
                if not button.get("disabled")
            }
            assert set(words) == enabled - {"view", "walls", "quit"}
            await user.walk_maze(view, 1)
            move_counts[-1] += 1
    assert move_counts[0] == move_counts[1]


async def test_corridor_sight_is_unranked_and_earlier_best_times_stay_apart(harness):
    await harness.run_maze_race(harness.bob)
    harness.run_sql("UPDATE standings SET ladder_key = 'maze:time:quick'")
    _, (view,) = await harness.start_race("maze", harness.ann, players=1, sight="corridor")
    assert "Corridor · Unranked" in (await harness.ann.walk_maze(view)).text
    await harness.run_maze_race(harness.cat)
    page = await harness.ann.run_command("leaderboard", game="maze", board="time")
    assert re.findall(r"ann|bob|cat", page.text) == ["cat"]
    await harness.ann.select_values(page, "boards", "7")
    assert (re.findall(r"ann|bob|cat", page.text), "Quick · Corridor" in page.text) == (
        ["bob"],
        True,
    )


async def test_finisher_of_a_rated_race_watches_the_others_move(harness):
    public_message, (ann, bob) = await harness.start_race("maze", harness.ann, harness.bob)
    assert "Watch" not in public_message.buttons
    await harness.ann.walk_maze(ann)
    assert (
        "only those who have finished"
        in (await harness.cat.click_button(public_message, "Watch")).text
    )
    page = await harness.ann.click_button(ann, "Watch")
    assert (page.is_private, "bob · Column 1, row 1, floor 1" in page.text) == (True, True)
    position = re.search(r"Column .+?\.", (await harness.bob.walk_maze(bob, 2)).text)[0]
    assert f"bob · {position}" in (await harness.ann.click_button(page, "Refresh")).text


async def test_anyone_can_watch_an_unrated_race_and_then_cannot_join_it(harness):
    public_message, _ = await harness.start_race("maze", harness.ann, size=20, floors=2)
    page = await harness.bob.click_button(public_message, "Watch")
    assert "Floors 2 to 2" in (await harness.bob.click_button(page, "Next")).alt_text
    await harness.restart_bot()
    assert "cannot join" in (await harness.bob.click_button(public_message, "Join")).text
    await harness.advance_time(4)
    assert "bob" not in public_message.text
