"""The only code that imports discord.py, or knows Discord's payloads."""
