"""Plays the demo at phone width, and saves the images in docs/.

Run `python -m tests.tools.generate_screenshots [SCENE ...]`.
"""

import argparse
import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.support.browser_driver import open_demo
from tests.support.solvers import find_kind_emoji, find_link_pairs

OUTPUT_DIRECTORY = Path(__file__).parents[2] / "docs" / "images"

LIGHT_THEME = """:root {
    --discord-bg: #fbfbfb; --component-surface: #fff; --component-border: #ddd;
    --discord-text: #28282d; --discord-muted: #62636b; --discord-subtle: #4e5058;
    --button-alt: #e6e6ea; --code-surface: #eee; --input-surface: #f2f2f4;
    background: #fbfbfb; color: #28282d; --code-text: #28282d;
}
.button-style-2 { background: #e6e6ea !important; color: #28282d !important; }"""
"""The preview has only a dark theme. This approximates Discord's light one."""


async def capture_message(demo, message):
    await demo.page.mouse.move(0, 0)
    await demo.page.evaluate("document.activeElement.blur()")
    await message.locator.scroll_into_view_if_needed()
    await demo.page.wait_for_timeout(700)
    image = Image.open(BytesIO(await message.locator.screenshot())).convert("RGB")
    return image.crop((96, 0, *image.size))


def save_strip(file, images):
    size = (sum(image.width for image in images), max(image.height for image in images))
    strip, left = Image.new("RGB", size, images[0].getpixel((0, 0))), 0
    for image in images:
        strip.paste(image, (left, 0))
        left += image.width
    strip.save(file, quality=88)


async def iter_players(demo, *names):
    for name in names:
        await demo.switch_player(name)
        yield name


async def play_overview(demo):
    yield await demo.win_pillars()
    board = await demo.run_command("link", size="Small")
    yield await demo.type_pairs(board, ", ".join(find_link_pairs(board, 3)))
    await demo.run_command("maze", players=1)
    view = await demo.walk_maze(await demo.find_message(button="View"), 6)
    while view.text.count("(new)") < 2:
        await demo.walk_maze(view, 1)
    yield view
    for _ in range(2):
        await demo.click_button(view, "View")
    yield view


async def play_pillars(demo):
    result = await demo.answer_pillars(await demo.run_command("pillars"), is_correct=False)
    yield result
    sprint = await demo.click_button(result, "Sprint")
    for _ in range(3):
        await demo.answer_row(sprint)
    yield sprint
    while "9" in (await sprint.read_content()).buttons:
        await demo.answer_row(sprint, is_correct=False)
        await demo.page.wait_for_timeout(3000)
    yield sprint
    yield await demo.answer_row(await demo.run_command("daily", game="Pillars"))


async def play_link(demo):
    board = await demo.run_command("link")
    yield await demo.click_button(
        board, find_kind_emoji(board, find_link_pairs(board)[0].split()[0])
    )
    await demo.switch_player("Bo")
    board = await demo.run_command("link", size="Small", gravity="Down", tiles="Treasures")
    for _ in range(4):
        board = await demo.tap_pair(board, find_link_pairs(board)[0])
    yield board
    board = await demo.run_command("link", size="Large", mode="Co-op")
    yield await demo.type_pairs(board, ", ".join(find_link_pairs(board, 14)))
    await demo.switch_player("Cleo")
    yield await demo.clear_link_by_taps(await demo.run_command("link", size="Mini"))


async def play_maze(demo):
    await demo.run_command("maze", players=1, bots=2, bot_level="Easy")
    view = await demo.find_message(button="View")
    yield view
    yield await demo.click_button(await demo.walk_maze(view, 10), "View")
    await demo.switch_player("Bo")
    await demo.run_command("maze", size=6, players=1, bots=2)
    await demo.find_message(button="View")
    await demo.page.wait_for_timeout(12_000)
    await demo.switch_player("Cleo")
    yield await demo.click_button(await demo.find_message(button="Watch"), "Watch")
    await demo.switch_player("Ada")
    await demo.walk_maze(await view.read_content())
    yield await demo.find_message("shortest route", button="Replay")


async def play_tournament(demo):
    lobby = await demo.run_command("tournament", rounds=2)
    async for _ in iter_players(demo, "Bo", "Cleo", "Dev"):
        await demo.click_button(lobby, "Join")
    await demo.switch_player("Ada")
    yield lobby
    await demo.click_button(lobby, "Start")
    efforts = {"Bo": 4, "Cleo": 2, "Dev": 3}
    async for name in iter_players(demo, *efforts):
        await demo.play_round(await demo.find_message(button="9"), efforts[name])
    await demo.find_message("next round")
    yield await demo.find_message("overall")
    efforts = {"Cleo": 12, "Bo": 3, "Dev": 5}
    async for name in iter_players(demo, *efforts):
        await demo.play_round(await demo.find_message(button="Hint"), efforts[name])
    await demo.switch_player("Ada")
    yield await demo.find_message("33%")
    await demo.click_button(lobby, "End")
    await demo.click_button(await demo.find_message(button="Cancel"), "End")
    yield await demo.find_message("Champion:")


async def play_season(demo):
    async for _ in iter_players(demo, "Bo", "Cleo", "Ada"):
        board = await demo.answer_pillars(await demo.run_command("daily", game="Pillars"))
        await demo.click_button(board, "Share")
    await demo.click_button(
        await demo.walk_maze(await demo.run_command("daily", game="Maze")), "Share"
    )
    yield await demo.run_command("daily")
    yield await demo.find_message(button="Play the dailies")
    yield await demo.run_command("leaderboard")
    yield await demo.run_command("settings")


SCENES = {
    "overview": play_overview,
    "pillars": play_pillars,
    "link": play_link,
    "maze": play_maze,
    "tournament": play_tournament,
    "season": play_season,
}


async def generate_screenshots():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=390)
    parser.add_argument("--light", action="store_true", help="use the light theme")
    parser.add_argument("--output-directory", type=Path, default=OUTPUT_DIRECTORY)
    parser.add_argument("scenes", nargs="*", help=", ".join(SCENES))
    arguments = parser.parse_args()
    for name in arguments.scenes or SCENES:
        async with open_demo(arguments.width, height=1400) as demo:
            if arguments.light:
                await demo.page.add_style_tag(content=LIGHT_THEME)
            images = [await capture_message(demo, message) async for message in SCENES[name](demo)]
        save_strip(arguments.output_directory / f"{name}.webp", images)


if __name__ == "__main__":
    asyncio.run(generate_screenshots())
