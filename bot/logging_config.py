"""Logging, with every secret redacted."""

import logging
import re

from bot.settings import Settings

# Interaction tokens travel in request paths, and passwords in database URLs.
_SECRETS = r"(?<=\d/)[\w-]{40,}|(?<=:)[^\s:/@]+(?=@)"


class RedactingFormatter(logging.Formatter):
    """Replaces the bot token, interaction tokens and URL passwords with `[secret]`."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile("|".join(filter(None, [re.escape(token), _SECRETS])))

    def format(self, record: logging.LogRecord) -> str:
        """Return the line for `record`, without secrets."""
        return self._secrets.sub("[secret]", super().format(record))


def configure_logging(settings: Settings) -> None:
    """Log to standard error, at `LOG_LEVEL` for the bot's own messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.discord_token.get_secret_value()))
    # Libraries stay at warnings: their debug output holds whole payloads, tokens included.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level)
    # It warns about each write conflict, which the bot retries.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
