from engine.games.maze.variants import ALL_VARIANTS, PRESET_NAMES, format_variant, parse_variant
from engine.registry import GAMES


def test_every_variant_reads_back_as_it_was_written():
    assert tuple(format_variant(parse_variant(text)) for text in ALL_VARIANTS) == ALL_VARIANTS


def test_only_mazes_larger_than_the_presets_are_slow_to_generate():
    variants = [*PRESET_NAMES, "10x7/stairs", "27x1/stairs", "20x30/labyrus"]
    assert list(map(GAMES["maze"].is_slow_to_generate, variants)) == [False] * 4 + [True] * 2
