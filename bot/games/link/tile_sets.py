"""The pictures on Link's tiles. Within a set, no two have the same outline."""

TILE_SETS = {
    "nature": {
        "fox": "🦊", "apple": "🍎", "fish": "🐟", "cactus": "🌵", "lemon": "🍋",
        "grapes": "🍇", "moon": "🌙", "crab": "🦀", "turtle": "🐢", "bee": "🐝",
        "tulip": "🌷", "whale": "🐳", "carrot": "🥕", "owl": "🦉", "clover": "🍀",
        "snail": "🐌", "cherry": "🍒", "penguin": "🐧", "fire": "🔥", "pig": "🐷",
        "drop": "💧", "corn": "🌽", "rainbow": "🌈", "snow": "❄️", "panda": "🐼",
    },
    "treasures": {
        "rocket": "🚀", "key": "🔑", "gem": "💎", "heart": "❤️", "anchor": "⚓",
        "crown": "👑", "guitar": "🎸", "gift": "🎁", "car": "🚗", "bell": "🔔",
        "pizza": "🍕", "bomb": "💣", "star": "⭐", "balloon": "🎈", "house": "🏠",
        "puzzle": "🧩", "magnet": "🧲", "boat": "⛵", "robot": "🤖", "pencil": "✏️",
        "bike": "🚲", "hat": "🎩", "donut": "🍩", "book": "📗", "sock": "🧦",
    },
}  # fmt: skip
DEFAULT_TILE_SET = "nature"

TILES_BY_KIND = {name: (("empty", "⬛"), *tiles.items()) for name, tiles in TILE_SETS.items()}
"""For each tile set, the word and the emoji of each kind in a layout."""
