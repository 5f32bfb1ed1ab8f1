"""The palette that every image shares."""

Color = tuple[int, int, int]

BACKGROUND_COLOR = (22, 24, 50)
SURFACE_COLOR = (34, 38, 76)
BORDER_COLOR = (56, 62, 112)
MUTED_TEXT_COLOR = (160, 168, 214)
TEXT_COLOR = (255, 249, 236)
TILE_EDGE_COLOR = (214, 196, 164)
AMBER = (255, 190, 60)
CORAL = (255, 112, 104)
MINT = (84, 226, 166)
SKY = (88, 196, 255)
VIOLET = (190, 148, 255)
PINK = (255, 140, 205)

MARKER_COLORS = (AMBER, SKY, PINK, MINT, VIOLET, CORAL)
"""For telling paths and racers apart. Each marker also carries a number."""


def get_marker_color(index: int) -> Color:
    """Return the color of the marker at `index`. The colors repeat."""
    return MARKER_COLORS[index % len(MARKER_COLORS)]


def blend_colors(start: Color, end: Color, fraction: float) -> Color:
    """Return the color at `fraction`, clamped to 0..1, of the way from `start` to `end`."""
    fraction = min(max(fraction, 0), 1)
    red, green, blue = (round(a + (b - a) * fraction) for a, b in zip(start, end, strict=True))
    return red, green, blue
