"""A race played back as an animation."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.games.maze.images.solution import FloorPageRenderer
from bot.rendering.encoders import encode_gif
from engine.games.maze.grid import MazeBoard, find_shortest_path
from engine.games.maze.state import RacerState

MAX_REPLAY_RACERS = 6

_FRAME_COUNT = 40
_FRAME_MS = 200


# When a race ends, many ask for its replay at once.
@lru_cache(maxsize=4)
def render_replay(board: MazeBoard, floors: range, racers: tuple[RacerState, ...]) -> bytes:
    """Return a GIF in which the trails of `racers` grow on `floors`."""
    page = FloorPageRenderer(
        board,
        floors,
        len(racers),
        scale=2 if board.size <= 20 else 1,
        path=find_shortest_path(board),
    )
    page.draw_symbols()
    trails = [tuple(zip(*racer.get_trail(), strict=True)) for racer in racers]
    # Frames are spread over the steps taken rather than over time, so that pauses are skipped.
    step_times = sorted(time_ms for _, times in trails for time_ms in times)
    palette = _build_palette(page, [cells for cells, _ in trails])
    drawn_counts, frames = [1] * len(racers), []
    for frame_index in range(_FRAME_COUNT + 1):
        elapsed_ms = step_times[(len(step_times) - 1) * frame_index // _FRAME_COUNT]
        for lane, (cells, times) in enumerate(trails):
            reached_count = bisect_right(times, elapsed_ms) if frame_index else 1
            page.draw_trail(page.canvas, cells[drawn_counts[lane] - 1 : reached_count], lane)
            drawn_counts[lane] = reached_count
        frame = page.copy_canvas()
        for lane, (cells, _) in enumerate(trails):
            page.draw_racer(frame, cells[drawn_counts[lane] - 1], lane)
        frames.append(frame.downsample().quantize(palette=palette, dither=Image.Dither.NONE))
    return encode_gif(frames, _FRAME_MS, is_looped=True)


def _build_palette(page: FloorPageRenderer, trails: Sequence[Sequence[int]]) -> Image.Image:
    """Return the colors of a whole replay, so that no frame need be kept in full color."""
    sample = page.copy_canvas()
    for lane, cells in enumerate(trails):
        page.draw_trail(sample, cells, lane)
    for lane, cell in enumerate(page.cells[: len(trails)]):
        page.draw_racer(sample, cell, lane)
    return sample.downsample().quantize(96, Image.Quantize.FASTOCTREE)
