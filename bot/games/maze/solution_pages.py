"""The maps of a whole maze. A solution's page is named `map|replay PAGE_INDEX TRAIL_INDEX`."""

from functools import partial

from bot.games.maze.images.replay import MAX_REPLAY_RACERS, render_replay
from bot.games.maze.images.solution import (
    MAX_TRAIL_COUNT,
    list_pages,
    render_positions,
    render_solution,
)
from bot.games.maze.status_text import format_position
from bot.ui.components import Block, Button, ButtonRow, ImageAttachment
from bot.ui.custom_id_parser import parse_number
from bot.ui.custom_ids import OpenDetailId, SwitchDetailId, WatchId
from bot.ui.formatting import format_subtext, join_lines, join_with_dots, truncate_list
from bot.ui.match_text import MAX_TABLE_LENGTH
from bot.ui.presenter import ScreenContext
from engine.errors import ActionRejectedError
from engine.games.maze.grid import find_shortest_path
from engine.games.maze.state import MazeSolutionView, MazeView

MazeContext = ScreenContext[MazeView, MazeSolutionView]

_MARKER_EMOJI = "🟡🔵🩷🟢🟣🔴"
_MAX_SIZE_FOR_ALL_TRAILS = 9


def render_overview(context: MazeContext, solution: MazeSolutionView) -> list[Block]:
    """Return the first floors, with every trail if they stay legible and else the leader's."""
    seats = _list_trail_seats(context)
    has_space = solution.board.size <= _MAX_SIZE_FOR_ALL_TRAILS and len(seats) <= MAX_TRAIL_COUNT
    return _render_map(
        context, solution, list_pages(solution.board)[0], seats if has_space else seats[:1]
    )


def build_page_buttons(context: MazeContext) -> ButtonRow:
    """Return the buttons for the map, which opens on the viewer's own trail, and the replay."""
    standing, seats = context.view.viewer_standing, _list_trail_seats(context)
    trail_index = seats.index(standing.seat) if standing and standing.seat in seats else 0
    return [
        Button(
            context.translate("button.explore"),
            OpenDetailId(context.session_id, f"map 0 {trail_index}"),
        ),
        Button(context.translate("button.replay"), OpenDetailId(context.session_id, "replay 0 0")),
    ]


def render_page(context: MazeContext, solution: MazeSolutionView, page: str) -> list[Block]:
    """Return a map or a replay, with the buttons for other floors and trails."""
    pages, seats = list_pages(solution.board), _list_trail_seats(context)
    match page.split(" "):
        case ["map" | "replay" as kind, page_text, trail_text] if seats:
            page_index, trail_index = (
                parse_number(page_text) % len(pages),
                parse_number(trail_text) % len(seats),
            )
        case _:
            raise ActionRejectedError("unknown_action")
    targets = {}
    if len(pages) > 1:
        # Indexes that are not wrapped keep the custom ids distinct when there are only two pages.
        targets["button.previous"] = (
            f"{kind} {page_index + len(pages) - 1} {trail_index + len(seats)}"
        )
        targets["button.next"] = f"{kind} {page_index + 1} {trail_index}"
    if kind == "map" and len(seats) > 1:
        targets["button.trail"] = f"map {page_index} {trail_index + 1}"
    buttons = [
        Button(context.translate(key), SwitchDetailId(context.session_id, target))
        for key, target in targets.items()
    ]
    if kind == "map":
        return [*_render_map(context, solution, pages[page_index], [seats[trail_index]]), buttons]
    return [
        *_render_replay(context, solution, pages[page_index], seats[:MAX_REPLAY_RACERS]),
        buttons,
    ]


def render_spectator_page(
    context: MazeContext, view: MazeSolutionView, page_index: int
) -> list[Block]:
    """Return the cells that any racer has seen, and where each racer is."""
    translate, pages = context.translate, list_pages(view.board)
    page_index, lines, cells = page_index % len(pages), [], []
    for index, row in enumerate(
        row for row in context.view.standings if row.is_ranked and not row.has_left
    ):
        cells.append(view.states[row.seat].cell)
        position = "🏁" if row.is_solved else format_position(translate, view.board.size, cells[-1])
        lines.append(
            f"{_format_marker(index)} {join_with_dots(context.format_name(row.seat, 16), position)}"
        )
    floors, targets = pages[page_index], {"button.refresh": page_index}
    if len(pages) > 1:
        targets |= {
            "button.previous": page_index + 2 * len(pages) - 1,
            "button.next": page_index + 1,
        }
    alt_text = translate("maze.watch_alt", first=floors[0] + 1, last=floors[-1] + 1)
    return [
        ImageAttachment(
            partial(render_positions, view.board, floors, cells), alt_text, is_slow=True
        ),
        truncate_list(translate, lines, MAX_TABLE_LENGTH),
        [
            Button(translate(key), WatchId(context.session_id, target))
            for key, target in targets.items()
        ],
    ]


def _render_map(
    context: MazeContext, solution: MazeSolutionView, floors: range, seats: list[int]
) -> list[Block]:
    translate = context.translate
    steps = translate("maze.steps", n=len(find_shortest_path(solution.board)) - 1)
    alt_text = translate("maze.reveal_alt", first=floors[0] + 1, last=floors[-1] + 1, steps=steps)
    first_index = _list_trail_seats(context).index(seats[0]) if seats else 0
    render = partial(
        render_solution,
        solution.board,
        floors,
        [solution.states[seat] for seat in seats],
        first_index,
    )
    caption = join_lines(
        _format_legend(context, seats), format_subtext(translate("maze.shortest", steps=steps))
    )
    return [ImageAttachment(render, alt_text, is_slow=True), caption]


def _render_replay(
    context: MazeContext, solution: MazeSolutionView, floors: range, seats: list[int]
) -> list[Block]:
    alt_text = context.translate("maze.replay_alt", first=floors[0] + 1, last=floors[-1] + 1)
    render = partial(
        render_replay, solution.board, floors, tuple(solution.states[seat] for seat in seats)
    )
    return [
        ImageAttachment(render, alt_text, is_slow=True, is_animated=True),
        _format_legend(context, seats),
    ]


def _list_trail_seats(context: MazeContext) -> list[int]:
    """Return the seats that have a trail. A trail's number is its position here, on every page."""
    return [row.seat for row in context.view.standings if row.is_ranked]


def _format_legend(context: MazeContext, seats: list[int]) -> str:
    entries = (
        f"{_format_marker(index)} {context.format_name(seat, 16)}"
        for index, seat in enumerate(_list_trail_seats(context))
        if seat in seats
    )
    return format_subtext(join_with_dots(*entries))


def _format_marker(index: int) -> str:
    return f"{_MARKER_EMOJI[index % len(_MARKER_EMOJI)]} {index + 1}"
