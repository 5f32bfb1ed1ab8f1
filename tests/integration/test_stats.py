from io import BytesIO

from PIL import Image


async def test_stats_show_the_figures_once_with_a_chart_of_the_ratings(harness):
    await harness.run_maze_race(harness.ann, harness.bob)
    await harness.run_maze_race(harness.bob, harness.ann)
    for _ in range(2):
        await harness.ann.win_pillars()
    stats = await harness.cat.run_command("stats", player=harness.ann.actor)
    assert "Wins · Normal: 2 of 2" in stats.text
    assert "Maze rating, oldest first: 1500, 1579" in stats.alt_text
    assert Image.open(BytesIO(stats.file)).width > 400
