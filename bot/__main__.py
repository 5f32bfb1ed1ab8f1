"""`python -m bot`, for hosts whose panel starts a module rather than a program."""

from bot.cli import app

app(prog_name="puzzlehall")
