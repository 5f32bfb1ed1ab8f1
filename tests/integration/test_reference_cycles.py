import gc

from bot.discord_adapter.interaction_context import InteractionContext


async def test_presses_played_or_refused_are_freed_without_the_collector(harness):
    gc.collect()
    gc.disable()
    try:
        board = await harness.ann.run_command("pillars")
        assert (await harness.ann.click_button(board, "Submit")).is_private
        await harness.ann.answer_pillars(board)
        contexts = [value for value in gc.get_objects() if type(value) is InteractionContext]
    finally:
        gc.enable()
    assert contexts == []
