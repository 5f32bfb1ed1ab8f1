"""A racer's surroundings in words, from which alone the game can be won.

In first person the directions are relative to the way that the racer faces, as the buttons are.
"""

from functools import cache

from bot.locales import Translator
from bot.ui.formatting import (
    format_duration,
    format_list,
    format_subtext,
    join_lines,
    truncate_list,
)
from bot.ui.presenter import AnyScreenContext
from engine.games.maze.grid import (
    COMPASS,
    DIRECTION_NAMES,
    DIRECTIONS_BY_MASK,
    Direction,
    get_coordinates,
    rotate_direction,
)
from engine.games.maze.state import MazeView

RELATIVE_NAMES = ("forward", "right", "back", "left")
"""By quarter turns clockwise."""

_MAX_RIVAL_NAMES_LENGTH = 30


def format_open_directions(translate: Translator, view: MazeView, *, is_relative: bool) -> str:
    """Return the sentence that lists each way out of the racer's cell."""
    facing = view.facing if is_relative else None
    return _format_directions(
        translate, view.seen_cell_masks[view.cell], view.unvisited_mask, facing
    )


def format_status(context: AnyScreenContext, view: MazeView, *, is_relative: bool) -> str:
    """Return three lines: the progress, the way to the exit, and the position with any rivals."""
    translate, standing = context.translate, context.view.viewer_standing
    assert standing is not None
    elapsed = format_duration(context.view.elapsed_ms, has_tenths=False)
    position = format_position(translate, view.size, view.cell + view.floor * view.size**2)
    if names := [context.format_name(seat, 12) for seat in view.rival_cells]:
        listed_names = truncate_list(translate, names, _MAX_RIVAL_NAMES_LENGTH, translate("comma"))
        position += " " + translate("maze.rivals", names=listed_names)
    return join_lines(
        translate(
            "maze.status",
            floor=view.floor + 1,
            floors=view.floor_count,
            time=elapsed,
            percent=standing.percent,
        ),
        format_subtext(_format_exit_offset(translate, view, is_relative=is_relative)),
        format_subtext(position),
    )


def format_alt_text(translate: Translator, view: MazeView, *, is_relative: bool) -> str:
    """Return the description of the map or the first-person image."""
    return " ".join(
        [
            format_position(translate, view.size, view.cell + view.floor * view.size**2),
            translate("maze.facing", way=translate(f"way.{DIRECTION_NAMES[view.facing]}")),
            format_open_directions(translate, view, is_relative=is_relative),
            _format_exit_offset(translate, view, is_relative=is_relative),
        ]
    )


def format_position(translate: Translator, size: int, cell: int) -> str:
    """Return the column, row and floor of `cell`, counted from 1."""
    column, row, floor = get_coordinates(size, cell)
    return translate("maze.place", column=column + 1, row=row + 1, floor=floor + 1)


@cache
def _format_directions(
    translate: Translator, cell_mask: int, unvisited_mask: int, facing: Direction | None
) -> str:
    names = dict(DIRECTION_NAMES)
    if facing:
        names |= {
            rotate_direction(facing, turns): RELATIVE_NAMES[turns] for turns in range(len(COMPASS))
        }
    words = {
        direction: translate(f"way.{names[direction]}")
        for direction in DIRECTIONS_BY_MASK[cell_mask]
    }
    items = (
        translate("maze.untried", way=word) if direction & unvisited_mask else word
        for direction, word in words.items()
    )
    return translate("maze.open", ways=format_list(translate, items))


def _format_exit_offset(translate: Translator, view: MazeView, *, is_relative: bool) -> str:
    if is_relative:
        ahead, right = view.relative_exit_offset
        distances = {
            "maze.ahead": ahead,
            "maze.behind": -ahead,
            "maze.right": right,
            "maze.left": -right,
        }
    else:
        distances = dict(zip(("maze.east", "maze.south"), view.exit_offset, strict=True))
    distances["maze.below"] = view.floor
    return translate(
        "maze.exit",
        distances=format_list(
            translate, (translate(key, n=n) for key, n in distances.items() if n > 0)
        ),
    )
