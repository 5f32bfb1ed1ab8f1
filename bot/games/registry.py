"""The games that the bot offers, in the order that screens list them."""

from bot.games.link.command import LINK_PLUGIN
from bot.games.maze.command import MAZE_PLUGIN
from bot.games.pillars.command import PILLARS_PLUGIN

PLUGINS = [PILLARS_PLUGIN, LINK_PLUGIN, MAZE_PLUGIN]
