"""Runs a program against the fake Discord server: `launcher.py URL MODULE:NAME ...`."""

import pkgutil
import sys

import discord
import yarl

url, entry_point = sys.argv[1:3]
del sys.argv[1:3]
discord.http.Route.BASE = f"{url}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url.replace("http", "ws") + "/gateway")
pkgutil.resolve_name(entry_point)()
