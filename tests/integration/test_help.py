from io import BytesIO

from PIL import Image


async def test_help_has_an_image_for_each_game(harness):
    message = await harness.ann.run_command("help")
    for game in ("Pillars", "Link", "Maze"):
        await harness.ann.click_button(message, game)
        assert message.alt_text
        assert Image.open(BytesIO(message.file)).width > 200
        await harness.ann.click_button(message, "All games")
    assert "round the outside" in (await harness.ann.run_command("help", game="link")).alt_text
