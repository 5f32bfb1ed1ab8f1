"""Reads `DATABASE_URL`."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import ConfigurationError

PostgresOptions = dict[str, Any]
"""libpq's connection keywords."""

_POSTGRES_URL = re.compile(r"postgres(?:ql)?(?:\+\w+)?://(.*?)(\?\w+=.*)?", re.DOTALL)
_EXPECTED_FORM = (
    "DATABASE_URL must look like sqlite:///games.db or postgres://user:password@host/name."
)


def parse_database_url(text: str) -> Path | PostgresOptions:
    """Return the SQLite file or the PostgreSQL options that `text` names."""
    if parts := _POSTGRES_URL.fullmatch(text):
        return _parse_postgres_url(parts[1], parts[2] or "")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ConfigurationError(_EXPECTED_FORM) from None
    if url.get_backend_name() != "sqlite":
        raise ConfigurationError(_EXPECTED_FORM)
    if not url.database or url.database == ":memory:" or url.host:
        raise ConfigurationError("DATABASE_URL must name a file, as in sqlite:///games.db.")
    return Path(url.database).expanduser()


def _parse_postgres_url(location: str, query: str) -> PostgresOptions:
    if find_spec("psycopg") is None:
        raise ConfigurationError('PostgreSQL needs the "postgres" extra: pip install ".[postgres]"')
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    # People paste passwords unescaped, and libpq would read the rest of one as the host.
    credentials, separator, server = location.rpartition("@")
    credentials = ":".join(quote(unquote(part), safe="") for part in credentials.split(":", 1))
    try:
        return conninfo_to_dict(f"postgresql://{credentials}{separator}{server}{query}")
    except ProgrammingError as error:
        # Only an option's name is repeated: libpq's other messages quote the URL.
        option = re.search(r'invalid URI query parameter: "(\w+)"', str(error))
        unknown_option = f"DATABASE_URL has an unknown option, {option[1]}." if option else ""
        raise ConfigurationError(unknown_option or _EXPECTED_FORM) from None
