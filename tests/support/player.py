"""Plays the games through any interface: SimCord, the fake Discord server or a browser."""

from abc import ABC, abstractmethod

from tests.support.solvers import (
    MazeSolver,
    find_kind_emoji,
    find_link_pairs,
    format_pair_label,
    rank_pillar_pairs,
)


class Player(ABC):
    """Every method returns the message that answered. A message shows its current content."""

    _maze_solver = None

    @abstractmethod
    async def run_command(self, name, **options): ...

    @abstractmethod
    async def click_button(self, message, label): ...

    @abstractmethod
    async def submit_modal(self, modal, text): ...

    async def wait_for_edit(self, message, old_text):  # noqa: B027
        """Return once `message` differs from `old_text`. SimCord has always settled by then."""

    async def type_pairs(self, board, text):
        return await self.submit_modal(await self.click_button(board, "Enter pairs"), text)

    async def quit_game(self, message):
        """Press Quit, and confirm if asked. Return the message that was pressed."""
        old_text, answer = message.text, await self.click_button(message, "Quit")
        if "Cancel" in answer.buttons:
            await self.click_button(answer, "Quit")
            await self.wait_for_edit(message, old_text)
        return message

    async def answer_row(self, board, *, is_correct=True):
        labels = rank_pillar_pairs(board)[0 if is_correct else -1]
        for label in (*labels, *(["Submit"] if "Submit" in board.buttons else [])):
            await self.click_button(board, label)
        return board

    async def answer_pillars(self, board, *, is_correct=True):
        """Answer every row of a board that has Submit."""
        while "Submit" in board.buttons:
            await self.answer_row(board, is_correct=is_correct)
        return board

    async def win_pillars(self, **options):
        return await self.answer_pillars(await self.run_command("pillars", **options))

    async def tap_pair(self, board, pair):
        """Try a pair by taps. In co-op, the returned message may be the player's private view."""
        board = await self.click_button(board, find_kind_emoji(board, pair.split()[0]))
        label = format_pair_label(pair)
        return await self.click_button(board, label) if label in board.buttons else board

    async def clear_link(self, board):
        while "Hint" in board.buttons:
            board = await self.type_pairs(board, "; ".join(find_link_pairs(board, 50)))
        return board

    async def clear_link_by_taps(self, board):
        while "Hint" in board.buttons:
            board = await self.tap_pair(board, find_link_pairs(board)[0])
        return board

    async def walk_maze(self, view, max_click_count=10_000):
        """Explore until out of the maze. A walk that was cut short can be continued."""
        if "Be first to the exit" in view.text or self._maze_solver is None:
            self._maze_solver = MazeSolver()
        for _ in range(max_click_count):
            if "View" not in view.buttons:
                break
            await self.click_button(view, self._maze_solver.choose_label(view))
        return view

    async def play_round(self, view, effort):
        """Make up to `effort` right answers, pairs or runs in any round of a tournament."""
        if "View" in view.buttons:
            self._maze_solver = None
            await self.walk_maze(view, 4 * effort)
        elif "Hint" in view.buttons:
            await self.type_pairs(view, "; ".join(find_link_pairs(view, effort)))
        else:
            for _ in range(effort):
                await self.answer_row(view)

    async def opt_in_globally(self):
        await self.click_button(await self.run_command("privacy"), "Show me globally")

    async def erase_data(self):
        question = await self.click_button(await self.run_command("privacy"), "Delete my data")
        return await self.click_button(question, "Delete everything")
