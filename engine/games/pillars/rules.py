"""The area that two pillars hold, and how hard the greatest is to see."""

from itertools import combinations

PILLAR_COUNT = 9
MAX_HEIGHT = 10
DIFFICULTIES = ("easy", "normal", "hard")

Heights = tuple[int, ...]
Pair = tuple[int, int]
"""Two pillar indexes, the lower first."""


def calculate_area(heights: Heights, pair: Pair) -> int:
    """Return the distance between the pillars of `pair` times the shorter one's height."""
    left, right = pair
    return (right - left) * min(heights[left], heights[right])


def calculate_all_areas(heights: Heights) -> dict[Pair, int]:
    """Return the area of every pair."""
    return {pair: calculate_area(heights, pair) for pair in combinations(range(len(heights)), 2)}


def calculate_best_area(heights: Heights) -> int:
    """Return the greatest area, by the two-pointer method."""
    left, right, best_area = 0, len(heights) - 1, 0
    while left < right:
        # No narrower pair that keeps the shorter pillar can hold more.
        if heights[left] < heights[right]:
            area, left = (right - left) * heights[left], left + 1
        else:
            area, right = (right - left) * heights[right], right - 1
        if area > best_area:
            best_area = area
    return best_area


def find_best_pair(heights: Heights) -> Pair:
    """Return the widest of the pairs with the greatest area."""
    areas = calculate_all_areas(heights)
    return max(areas, key=lambda pair: (areas[pair], pair[1] - pair[0]))


def classify_difficulty(heights: Heights) -> str:
    """Return one of `DIFFICULTIES`, by the lead of the best pair and how obvious that pair is."""
    areas = calculate_all_areas(heights)
    best_area, second_area = sorted(areas.values(), reverse=True)[:2]
    if best_area * 10 >= second_area * 12:
        return "easy"
    left, right = max(areas, key=areas.__getitem__)
    is_outermost = right - left == len(heights) - 1
    is_tallest = sorted((heights[left], heights[right])) == sorted(heights)[-2:]
    is_close = second_area < best_area and best_area * 10 <= second_area * 11
    return "hard" if is_close and not is_outermost and not is_tallest else "normal"
