from tests.support.solvers import read_pillar_heights


async def play_sprint(harness, verdicts, **options):
    board = await harness.ann.run_command("pillars", mode="sprint", **options)
    for is_correct in verdicts:
        await harness.ann.answer_row(board, is_correct=is_correct)
    await harness.advance_time(91)
    return board


async def test_second_pick_answers_and_the_same_response_has_the_verdict_and_the_next_row(harness):
    board = await harness.ann.run_command("pillars", mode="sprint")
    heights, request_count = read_pillar_heights(board), len(harness.env.http_requests)
    await harness.ann.answer_row(board)
    assert ("Score 1" in board.text, "✅ Right" in board.text, "Submit" in board.buttons) == (
        True,
        True,
        False,
    )
    assert (
        read_pillar_heights(board) != heights,
        len(harness.env.http_requests) - request_count,
    ) == (True, 2)


async def test_miss_shortens_the_sprint_which_ends_without_a_press_after_a_restart(harness):
    board = await harness.ann.answer_row(
        await harness.ann.run_command("pillars", mode="sprint"), is_correct=False
    )
    assert ("1:20" in board.text, "−10 s" in board.text) == (True, True)
    await harness.restart_bot()
    await harness.advance_time(79)
    assert "Quit" in board.buttons
    await harness.advance_time(2)
    assert "Misses: 1" in board.text


async def test_miss_in_the_last_10_seconds_ends_the_sprint_in_its_own_response(harness):
    board = await harness.ann.run_command("pillars", mode="sprint")
    await harness.advance_time(85)
    assert "Play again" in (await harness.ann.answer_row(board, is_correct=False)).buttons


async def test_result_has_the_score_the_personal_best_and_each_miss(harness):
    assert "A personal best" in (await play_sprint(harness, [True] * 3)).text
    board = await play_sprint(harness, [True, False, True, False])
    assert (
        "**Score 2**" in board.text,
        "Your best: **3**" in board.text,
        "personal best" in board.text,
    ) == (True, True, False)
    assert ("Board 2:" in board.text, "Board 4:" in board.text) == (True, True)
    review = await harness.ann.click_button(board, "Review misses")
    assert (review.is_private, "Board 2:" in review.text) == (True, True)
    assert "Board 4:" in (await harness.ann.click_button(review, "Next")).text
    assert "🥇 ann **3**" in (await harness.bob.run_command("leaderboard", board="sprint")).text


async def test_code_replays_the_same_rows_unranked(harness):
    board = await play_sprint(harness, [True, False])
    replay = await play_sprint(harness, [True, False], code=board.board_code)
    assert (replay.alt_text, "Unranked" in replay.text) == (board.alt_text, True)


async def test_finished_round_offers_a_sprint(harness):
    assert (
        "Score 0"
        in (await harness.ann.click_button(await harness.ann.win_pillars(), "Sprint")).text
    )


async def test_sprint_with_a_difficulty_or_another_boards_code_is_rejected(harness):
    code = (await harness.ann.win_pillars()).board_code
    assert (
        "`difficulty`"
        in (await harness.ann.run_command("pillars", mode="sprint", difficulty="hard")).text
    )
    assert "`mode`" in (await harness.ann.run_command("pillars", mode="sprint", code=code)).text
