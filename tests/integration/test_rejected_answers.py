"""What a player is told when Discord rejects the bot's answer."""

import discord
import pytest

from tests.support.solvers import find_link_pairs

HOUR_SECONDS = 3600


@pytest.mark.parametrize(
    ("command", "options"), [("pillars", {}), ("link", {"mode": "coop"}), ("maze", {"players": 1})]
)
async def test_rejected_first_message_is_explained_and_leaves_no_game(
    harness, caplog, command, options
):
    harness.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    explanation = await harness.ann.run_command(command, **options)
    assert (explanation.is_private, explanation.components) == (True, [])
    assert explanation.content.split("`")[1] in caplog.text
    assert harness.run_sql("SELECT id FROM sessions WHERE ended_at IS NULL") == []
    assert harness.run_sql("SELECT * FROM match_results") == []


async def test_rejected_daily_gives_the_attempt_back(harness):
    harness.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await harness.ann.run_command("daily", game="pillars")
    await harness.advance_time(HOUR_SECONDS)
    board = await harness.ann.answer_pillars(await harness.ann.run_command("daily", game="pillars"))
    assert "ann **0:00" in board.text


async def test_daily_that_may_not_have_arrived_stays_open_all_day(harness):
    await harness.ann.run_command("daily", game="pillars")
    harness.run_sql("DELETE FROM match_events WHERE payload = 'join'")
    await harness.restart_bot(downtime_seconds=900)
    await harness.advance_time(HOUR_SECONDS)
    assert "Submit" in (await harness.ann.run_command("daily", game="pillars")).buttons


async def test_forbidden_answer_names_only_the_permissions_that_are_missing(harness):
    board = await harness.ann.run_command("pillars")
    granted = discord.Permissions(view_channel=True, attach_files=True)
    harness.ann.payload_overrides["app_permissions"] = str(granted.value)
    harness.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    assert "here: **Send Messages**. " in (await harness.ann.click_button(board, "4")).content
    assert "Picked: 4." in board.alt_text


async def test_forbidden_answer_with_another_cause_blames_no_permission(harness, caplog):
    harness.env.inject_error("POST", "/interactions/*", status=403, code=40333)
    explanation = (await harness.ann.run_command("pillars")).content
    assert "permission" not in explanation
    assert explanation.split("`")[1] in caplog.text


async def test_each_form_has_its_own_custom_id(harness):
    board = await harness.ann.run_command("link")
    first, second = [await harness.ann.click_button(board, "Enter pairs") for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    assert "linked" in (await harness.ann.submit_modal(second, find_link_pairs(board)[0])).text
