"""Finds winning moves from a message's text and alt text alone."""

import re
from itertools import combinations

from bot.games.link.tile_sets import TILE_SETS
from tests.support.oracles import calculate_pillar_areas, find_best_path

COMPASS = ["north", "east", "south", "west"]
RELATIVE_WORDS = ["forward", "right", "back", "left"]


def read_pillar_heights(message):
    return [
        int(height) for height in re.search(r"Heights: ([\d, ]+)", message.alt_text)[1].split(",")
    ]


def rank_pillar_pairs(message):
    """Return every pair as two button labels, those that hold the most first."""
    areas = calculate_pillar_areas(read_pillar_heights(message))
    return [tuple(map(str, pair)) for pair in sorted(areas, key=areas.get, reverse=True)]


def read_link_tiles(message):
    """Return the word at each (column, row), with the numbers of columns and rows."""
    rows = [row.split(", ") for row in re.findall(r"Row \d+: ([^;]+)", message.alt_text)]
    tiles = {
        (x, y): word
        for y, row in enumerate(rows, 1)
        for x, word in enumerate(row, 1)
        if word != "empty"
    }
    return tiles, len(rows[0]), len(rows)


def count_tiles(message):
    return len(read_link_tiles(message)[0])


def format_cell(cell):
    return f"{chr(64 + cell[0])}{cell[1]}"


def find_link_pairs(message, count=1, *, has_path=True):
    """Return pairs, as typed, that can be played in turn; or equal tiles that no path joins."""
    tiles, column_count, row_count = read_link_tiles(message)
    pairs = []
    while len(pairs) < count:
        for first, second in combinations(tiles, 2):
            is_twin = tiles[first] == tiles[second]
            if (
                is_twin
                and bool(find_best_path(tiles, column_count, row_count, first, second)) == has_path
            ):
                break
        else:
            break
        del tiles[first], tiles[second]
        pairs.append(f"{format_cell(first)} {format_cell(second)}")
    return pairs


def find_kind_emoji(message, cell_name):
    """Return the emoji of the button for the tile at `cell_name`."""
    word = next(
        word for cell, word in read_link_tiles(message)[0].items() if format_cell(cell) == cell_name
    )
    return next(tiles[word] for tiles in TILE_SETS.values() if word in tiles)


def format_pair_label(pair):
    return pair.replace(" ", "–")


class MazeSolver:
    """Tries each direction of each junction once, knowing only the sentences beside the map."""

    def __init__(self):
        self._destinations = {}
        self.previous_move = None

    def choose_label(self, message):
        """Return the button to press, in any of the three views."""
        names = {}
        if "Forward" in message.buttons:
            facing = COMPASS.index(re.search(r"Facing (\w+)", message.alt_text)[1])
            names = {
                word: COMPASS[(facing + turns) % 4] for turns, word in enumerate(RELATIVE_WORDS)
            }
        options = re.search(r"Open: (.+)\.", message.text)[1].split(", ")
        options = [
            re.sub(r"^\w+", lambda word: names.get(word[0], word[0]), option) for option in options
        ]
        direction = self._choose_direction(
            re.search(r"Column \d+, row \d+, floor \d+", message.text)[0], options
        )
        return next((word for word in names if names[word] == direction), direction).title()

    def _choose_direction(self, position, options):
        # Every move changes the position, so an unchanged one means that a click was lost.
        if self.previous_move and self.previous_move[0] != position:
            origin, direction = self.previous_move
            self._destinations[origin][direction] = position
        for option in options:
            self._destinations.setdefault(position, {}).setdefault(option.split()[0], None)
        new_directions = [option.split()[0] for option in options if "(new)" in option]
        direction = new_directions[0] if new_directions else self._find_untried_direction(position)
        self.previous_move = (position, direction)
        return direction

    def _find_untried_direction(self, start):
        queue = [
            (destination, direction) for direction, destination in self._destinations[start].items()
        ]
        visited = {start}
        for position, first_direction in queue:
            if position is None:
                return first_direction
            if position not in visited:
                visited.add(position)
                queue += [
                    (destination, first_direction)
                    for destination in self._destinations[position].values()
                ]
        raise AssertionError(f"every direction reachable from {start!r} has been tried")
