"""The whole maze after a race, with the shortest path and the racers' trails."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from bot.games.maze.images import symbols
from bot.rendering.canvas import Point, SupersampledCanvas
from bot.rendering.colors import (
    BACKGROUND_COLOR,
    BORDER_COLOR,
    MUTED_TEXT_COLOR,
    SURFACE_COLOR,
    TEXT_COLOR,
    blend_colors,
    get_marker_color,
)
from bot.rendering.encoders import encode_png
from engine.games.maze.grid import (
    COMPASS,
    STAIRS_MASK,
    START_CELL,
    MazeBoard,
    find_shortest_path,
    get_coordinates,
)
from engine.games.maze.state import RacerState

MAX_TRAIL_COUNT = 3

_MARGIN, _HEADER_HEIGHT = 10, 34
_PATH_COLOR = blend_colors(BORDER_COLOR, MUTED_TEXT_COLOR, 0.3)
_WALL_COLOR = blend_colors(MUTED_TEXT_COLOR, TEXT_COLOR, 0.5)


def list_pages(board: MazeBoard) -> list[range]:
    """Return the floors on each page. A page holds as many as stay legible on a phone."""
    page_size, floors = 4 if board.size <= 13 else 1, range(board.floor_count)
    return [floors[first : first + page_size] for first in floors[::page_size]]


def render_solution(
    board: MazeBoard, floors: range, racers: Sequence[RacerState], first_index: int = 0
) -> bytes:
    """Return a PNG. `first_index` is the position of `racers[0]` in the standings."""
    page = FloorPageRenderer(
        board, floors, len(racers), first_index=first_index, path=find_shortest_path(board)
    )
    for lane, racer in enumerate(racers):
        page.draw_trail(page.canvas, [cell for cell, _ in racer.get_trail()], lane)
    page.draw_symbols()
    for lane, racer in enumerate(racers):
        page.draw_racer(page.canvas, racer.cell, lane)
    return encode_png(page.canvas.downsample())


def render_positions(known_board: MazeBoard, floors: range, cells: Sequence[int]) -> bytes:
    """Return a PNG of the cells whose mask is not 0, with a numbered marker at each of `cells`."""
    page = FloorPageRenderer(known_board, floors, min(len(cells), MAX_TRAIL_COUNT))
    page.draw_symbols()
    for lane, cell in reversed(list(enumerate(cells))):
        page.draw_racer(page.canvas, cell, lane)
    return encode_png(page.canvas.downsample())


class FloorPageRenderer:
    """Draws some floors side by side. Each racer's trail has its own lane in a corridor."""

    def __init__(
        self,
        board: MazeBoard,
        floors: range,
        lane_count: int,
        *,
        scale: int = 2,
        first_index: int = 0,
        path: Sequence[int] = (),
    ) -> None:
        self._board, self._floors = board, floors
        self._lane_count, self._first_index = lane_count, first_index
        self.cells = range(floors.start * board.size**2, floors.stop * board.size**2)
        self._column_count = min(len(floors), 2)
        self._cell_size = max(16, min(48, (620 // self._column_count) // board.size))
        side = self._cell_size * board.size
        self._panel_size = width, height = (side + 2 * _MARGIN, side + _HEADER_HEIGHT + _MARGIN)
        self._page_size = (width * self._column_count, height * -(-len(floors) // 2))
        self.canvas = SupersampledCanvas(*self._page_size, BACKGROUND_COLOR, scale)
        for floor in floors:
            x, y = self._get_corner(floor)
            self.canvas.draw_rectangle((x, y, x + side, y + side), SURFACE_COLOR)
            label = f"{floor + 1}/{board.floor_count}"
            self.canvas.draw_text(
                (x, y - _HEADER_HEIGHT / 2), label, max(20, side // 28), TEXT_COLOR, "lm"
            )
        for segment in self._iter_segments(path):
            self.canvas.draw_line(segment, _PATH_COLOR, self._cell_size * 0.62)
        self._draw_walls()

    def copy_canvas(self) -> SupersampledCanvas:
        """Return a copy of what has been drawn so far."""
        copy = SupersampledCanvas(*self._page_size, BACKGROUND_COLOR, self.canvas.scale)
        copy.image.paste(self.canvas.image)
        return copy

    def draw_trail(self, canvas: SupersampledCanvas, cells: Sequence[int], lane: int) -> None:
        """Draw the steps between consecutive `cells`."""
        offset, color = self._get_lane_offset(lane), get_marker_color(self._first_index + lane)
        width = self._cell_size * (0.3 if self._lane_count == 1 else 0.42 / self._lane_count)
        for segment in self._iter_segments(cells):
            canvas.draw_line([(x + offset, y + offset) for x, y in segment], color, width)

    def draw_symbols(self) -> None:
        """Draw the stairs, the start and the exit."""
        canvas, size = self.canvas, self._cell_size
        for cell in self.cells:
            if mask := self._board.cell_masks[cell] & STAIRS_MASK:
                canvas.draw_circle(self._get_center(cell), size * 0.36, BACKGROUND_COLOR)
                symbols.draw_stairs(canvas, self._get_center(cell), size * 0.52, mask)
        if 0 in self._floors:
            canvas.draw_circle(
                self._get_center(START_CELL), size * 0.4, None, TEXT_COLOR, size / 10
            )
            symbols.draw_exit(canvas, self._get_center(self._board.exit_cell), size * 0.7)

    def draw_racer(self, canvas: SupersampledCanvas, cell: int, lane: int) -> None:
        """Draw a marker with the racer's number in the legend, unless they are at the exit."""
        if cell in self.cells and cell != self._board.exit_cell:
            (x, y), offset, index = (
                self._get_center(cell),
                self._get_lane_offset(lane),
                self._first_index + lane,
            )
            radius = max(11, self._cell_size * 0.3)
            canvas.draw_badge(
                (x + offset, y + offset), radius, str(index + 1), get_marker_color(index)
            )

    def _draw_walls(self) -> None:
        half, margin = self._cell_size / 2, max(1, self._cell_size / 20)
        masks, walls = self._board.cell_masks, set()
        for cell in self.cells:
            x, y = self._get_center(cell)
            left, top, right, bottom = x - half, y - half, x + half, y + half
            if not masks[cell]:
                self.canvas.draw_rectangle(
                    (left + 1, top + 1, right - 1, bottom - 1), BACKGROUND_COLOR
                )
                continue
            sides = (
                (left, top, right, top),
                (right, top, right, bottom),
                (left, bottom, right, bottom),
                (left, top, left, bottom),
            )
            walls |= {
                side
                for direction, side in zip(COMPASS, sides, strict=True)
                if not masks[cell] & direction
            }
        for left, top, right, bottom in walls:
            self.canvas.draw_rectangle(
                (left - margin, top - margin, right + margin, bottom + margin), _WALL_COLOR
            )

    def _iter_segments(self, cells: Iterable[int]) -> Iterator[tuple[Point, Point]]:
        """Yield each step along a floor of this page, once however often it was taken."""
        for start, end in {(min(step), max(step)) for step in pairwise(cells)}:
            if end - start <= self._board.size and start in self.cells:
                yield self._get_center(start), self._get_center(end)

    def _get_lane_offset(self, lane: int) -> float:
        return (
            (lane % self._lane_count - (self._lane_count - 1) / 2)
            * self._cell_size
            * 0.5
            / self._lane_count
        )

    def _get_corner(self, floor: int) -> Point:
        row, column = divmod(floor - self._floors.start, self._column_count)
        return column * self._panel_size[0] + _MARGIN, row * self._panel_size[1] + _HEADER_HEIGHT

    def _get_center(self, cell: int) -> Point:
        column, row, floor = get_coordinates(self._board.size, cell)
        x, y = self._get_corner(floor)
        return x + (column + 0.5) * self._cell_size, y + (row + 0.5) * self._cell_size
