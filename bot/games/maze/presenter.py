"""Maze on screen."""

from functools import cache, partial
from math import ceil

from typing_extensions import override

from bot.games.maze import solution_pages
from bot.games.maze.emoji_map import TILE_EMOJI, render_emoji_map
from bot.games.maze.images import first_person, floor_map
from bot.games.maze.images.corridor_sprites import SKINS
from bot.games.maze.status_text import (
    RELATIVE_NAMES,
    format_alt_text,
    format_open_directions,
    format_status,
)
from bot.locales import Translator
from bot.rendering.colors import MINT
from bot.ui.components import Block, Button, ButtonRow, ButtonStyle, ImageAttachment
from bot.ui.custom_ids import ViewModeId
from bot.ui.formatting import format_duration, format_subtext, join_lines, join_with_dots
from bot.ui.presenter import MAX_STRIP_LENGTH, ActiveBoard, GamePresenter, ScreenContext
from engine.games.maze.game import MazeGame
from engine.games.maze.grid import (
    COMPASS,
    DIRECTION_NAMES,
    DOWN,
    EAST,
    UP,
    Direction,
    find_shortest_path,
    rotate_direction,
)
from engine.games.maze.moves import MazeAction, MazeMove, MoveKind
from engine.games.maze.state import MazeSolutionView, MazeView
from engine.games.maze.variants import CORRIDOR, CORRIDOR_PRESET_NAMES, PRESET_NAMES, parse_variant
from engine.match.config import MatchConfig
from engine.match.ranking import SeatStanding

MazeContext = ScreenContext[MazeView, MazeSolutionView]

_PROJECTIONS = ("text", "map", "3d")
_SKIN_NAMES = tuple(SKINS)
_PRESSES_PER_FOOTPRINT = 15


class MazePresenter(GamePresenter[MazeView, MazeSolutionView]):
    """A floor as text, as a map or in first person. A view mode is `projection/skin`."""

    game = MazeGame()
    icon = "🧭"
    accent_color = MINT
    view_modes = tuple(
        f"{projection}/{skin}" for projection in _PROJECTIONS for skin in _SKIN_NAMES
    )

    can_be_watched = True

    render_spectator_page = staticmethod(solution_pages.render_spectator_page)
    render_solution = staticmethod(solution_pages.render_overview)
    build_detail_buttons = staticmethod(solution_pages.build_page_buttons)
    render_detail_page = staticmethod(solution_pages.render_page)

    @override
    def describe_variant(self, translate: Translator, config: MatchConfig) -> str:
        size, floor_count, style, sight = parse_variant(config.variant)
        preset_name = PRESET_NAMES.get(config.variant) or CORRIDOR_PRESET_NAMES.get(config.variant)
        return join_with_dots(
            translate(f"choice.{preset_name}") if preset_name else f"{size}×{size}×{floor_count}",
            translate("choice.labyrus") if style == "labyrus" else "",
            translate("choice.corridor") if sight == CORRIDOR else "",
        )

    @override
    def render_active_board(self, context: MazeContext, view: MazeView) -> ActiveBoard:
        translate = context.translate
        view_mode = (
            context.view_mode if context.view_mode in self.view_modes else self.view_modes[0]
        )
        projection, skin = view_mode.split("/")
        is_relative, introduction = (
            projection == "3d",
            "" if view.move_count else translate("goal.maze"),
        )
        last_row = [
            Button(
                translate("button.view"),
                ViewModeId(context.session_id, f"{_get_next(_PROJECTIONS, projection)}/{skin}"),
            )
        ]
        floor: Block
        if projection == "text":
            floor = render_emoji_map(view)
            introduction = introduction and join_lines(
                format_subtext(_format_legend(translate)), introduction
            )
        else:
            render = (
                partial(first_person.render_first_person, view, skin)
                if is_relative
                else partial(floor_map.render_floor_map, view)
            )
            floor = ImageAttachment(
                render,
                format_alt_text(translate, view, is_relative=is_relative),
                is_slow=is_relative and not first_person.request_atlas(skin).done(),
            )
        if is_relative:
            last_row.append(
                Button(
                    translate("button.skin"),
                    ViewModeId(context.session_id, f"3d/{_get_next(_SKIN_NAMES, skin)}"),
                )
            )
        blocks: list[Block] = [
            format_open_directions(translate, view, is_relative=is_relative),
            floor,
            join_lines(format_status(context, view, is_relative=is_relative), introduction),
            *_build_direction_rows(context, view, is_relative=is_relative),
        ]
        return ActiveBoard(blocks, last_row, has_container=projection != "text")

    @override
    def render_finished_board(
        self, context: MazeContext, view: MazeView, standing: SeatStanding
    ) -> list[Block]:
        return [context.translate("maze.out") if standing.is_solved else ""]

    @override
    def format_progress(self, context: MazeContext, standing: SeatStanding) -> str:
        translate, solution, duration_ms = (
            context.translate,
            context.view.solution_view,
            standing.duration_ms,
        )
        if solution is None:
            return super().format_progress(context, standing)
        step_count = solution.states[standing.seat].step_count
        extra_step_count = step_count - len(find_shortest_path(solution.board)) + 1
        return join_with_dots(
            format_duration(duration_ms)
            if duration_ms
            else translate("maze.explored", percent=standing.percent),
            translate("maze.steps", n=step_count)
            + (f" (+{extra_step_count})" if standing.is_solved else ""),
        )

    @override
    def format_share_strip(self, view: MazeView, standing: SeatStanding) -> str:
        """Return footprints for the number of presses, and then the verdict."""
        footprint_count = min(MAX_STRIP_LENGTH - 1, ceil(view.move_count / _PRESSES_PER_FOOTPRINT))
        return "👣" * footprint_count + ("🏁" if standing.is_solved else "❌")

    @override
    def render_help_image(self, translate: Translator) -> ImageAttachment:
        return ImageAttachment(_render_example, translate("maze.help_alt"))

    @override
    def preload_sprites(self) -> None:
        floor_map.get_atlas()

    @override
    def prefetch_sprites(self, view_mode: str) -> None:
        """Render what first person needs once it is one press away. Many servers never use it."""
        projection, _, skin = view_mode.partition("/")
        if projection in {"map", "3d"} and skin in SKINS:
            first_person.request_atlas(skin)
            if projection == "3d":
                first_person.request_atlas(_get_next(_SKIN_NAMES, skin))


def _get_next(choices: tuple[str, ...], current: str) -> str:
    return choices[(choices.index(current) + 1) % len(choices)]


def _format_legend(translate: Translator) -> str:
    return translate(
        "maze.legend", **{tile.name.lower(): emoji for tile, emoji in TILE_EMOJI.items()}
    )


def _build_direction_rows(
    context: MazeContext, view: MazeView, *, is_relative: bool
) -> list[ButtonRow]:
    """Return six buttons. Each is disabled towards a wall, and highlighted towards a new cell."""

    def build_button(label: str, direction: Direction) -> Button:
        return Button(
            context.translate(f"button.{label}"),
            context.create_move_id(MazeAction(MazeMove(MoveKind.RUN, direction), view.move_count)),
            ButtonStyle.PRIMARY if view.unvisited_mask & direction else ButtonStyle.SECONDARY,
            is_disabled=not view.seen_cell_masks[view.cell] & direction,
        )

    forward, right, back, left = (
        build_button(RELATIVE_NAMES[turns], rotate_direction(view.facing, turns))
        if is_relative
        else build_button(DIRECTION_NAMES[direction], direction)
        for turns, direction in enumerate(COMPASS)
    )
    return [[build_button("up", UP), forward, build_button("down", DOWN)], [left, back, right]]


@cache
def _render_example() -> bytes:
    masks = bytes.fromhex("c2cc460000 46cbcd0000 0000c34a5c 0000000000 0000000000")
    return floor_map.render_floor_map(MazeView(5, 2, 0, masks, 12, EAST, EAST, {1: 13}, 0))
