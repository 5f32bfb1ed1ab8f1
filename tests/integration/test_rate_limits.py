async def test_rate_limiter_allows_a_burst_and_then_the_refill_rate(harness):
    board = await harness.ann.run_command("pillars")
    await harness.restart_bot(actions_per_second=5)

    async def count_accepted(click_count):
        return sum(
            [
                not (await harness.ann.click_button(board, "1")).is_private
                for _ in range(click_count)
            ]
        )

    assert await count_accepted(25) == 20
    assert "Submit" in (await harness.bob.run_command("pillars")).buttons
    await harness.advance_time(1)
    assert await count_accepted(10) == 5


async def test_quota_stops_a_player_at_25_open_games(harness):
    boards = [await harness.ann.run_command("pillars") for _ in range(26)]
    assert "25 games open" in boards[25].text
    await harness.ann.quit_game(boards[0])
    assert "Submit" in (await harness.ann.run_command("pillars")).buttons


async def test_one_http_call_answers_a_press(harness):
    pillars, link = (
        await harness.ann.run_command("pillars"),
        await harness.ann.run_command("link", size="mini"),
    )
    _, (maze,) = await harness.start_race("maze", harness.ann, players=1)
    before = len(harness.env.http_requests)
    await harness.ann.answer_pillars(pillars)
    await harness.ann.click_button(link, "🦊")
    await harness.ann.walk_maze(maze, 5)
    assert len(harness.env.http_requests) - before == 9


async def test_standings_updates_are_coalesced(harness):
    _, (ann, bob) = await harness.start_race("maze", harness.ann, harness.bob, preset="epic")
    before = len(harness.env.http_requests)
    await harness.ann.walk_maze(ann, 20)
    await harness.bob.walk_maze(bob, 20)
    await harness.advance_time(10)
    assert [request.method for request in harness.env.http_requests[before:]].count("PATCH") == 1


async def test_push_to_an_archived_thread_is_not_retried_forever(harness):
    _, (ann,) = await harness.start_race("maze", harness.ann, players=1, preset="epic")
    harness.env.inject_error("*", "/webhooks/*", status=400, code=50083, times=None)
    before = len(harness.env.http_requests)
    for _ in range(12):
        await harness.ann.walk_maze(ann, 1)
        await harness.advance_time(4)
    assert sum("/webhooks/" in request.path for request in harness.env.http_requests[before:]) <= 4
    assert "North" in ann.buttons
