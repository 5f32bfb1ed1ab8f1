"""The games that exist, by name."""

from engine.game import AnyGame
from engine.games.link.game import LinkGame
from engine.games.maze.game import MazeGame
from engine.games.pillars.game import PillarsGame

GAMES: dict[str, AnyGame] = {game.name: game for game in (PillarsGame(), LinkGame(), MazeGame())}
