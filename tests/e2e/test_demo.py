import pytest

from tests.support.browser_driver import CHROMIUM, open_demo

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")


async def test_demo_lets_all_three_games_be_won_in_the_browser():
    async with open_demo() as demo:
        assert "You win!" in (await demo.win_pillars()).text
        assert (
            "Board cleared"
            in (await demo.clear_link(await demo.run_command("link", size="Small"))).text
        )
        await demo.run_command("maze", size=3, floors=1, players=2)
        await demo.switch_player("Bo")
        await demo.click_button(await demo.find_message(button="Join"), "Join")
        for name in ("Bo", "Ada"):
            await demo.switch_player(name)
            await demo.walk_maze(await demo.find_message(button="View"))
        assert "Bo wins!" in (await demo.find_message("shortest route")).text


async def test_one_person_plays_a_tournament_by_switching_players():
    async with open_demo() as demo:
        await demo.run_command("tournament", games="Link", rounds=2)
        for name in ("Bo", "Cleo"):
            await demo.switch_player(name)
            await demo.click_button(await demo.find_message(button="End"), "Join")
        for label in ("Start", "Next round"):
            await demo.switch_player("Ada")
            await demo.click_button(await demo.find_message(button=label), label)
            for name in ("Bo", "Cleo"):
                await demo.switch_player(name)
                await demo.clear_link(await demo.find_message(button="Hint"))
        assert "Champion: Bo" in (await demo.find_message("Champion")).text
