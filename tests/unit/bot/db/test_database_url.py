import pytest

from bot.db.database_url import parse_database_url
from bot.errors import ConfigurationError


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
@pytest.mark.parametrize("password", ["p%40ss/w%3Ard?", "p@ss/w:rd?"])
def test_parse_database_url_accepts_libpq_options_and_unescaped_passwords(scheme, password):
    query = "sslmode=require&channel_binding=require&options=endpoint%3Dep-1&application_name=a@b"
    assert parse_database_url(f"{scheme}://me:{password}@db:6543/games?{query}") == {
        "user": "me",
        "password": "p@ss/w:rd?",
        "host": "db",
        "port": "6543",
        "dbname": "games",
        "sslmode": "require",
        "channel_binding": "require",
        "options": "endpoint=ep-1",
        "application_name": "a@b",
    }


def test_parse_database_url_names_an_unknown_option():
    with pytest.raises(ConfigurationError, match=r"unknown option, pgbouncer\.$"):
        parse_database_url("postgres://me:hunter2@db/games?pgbouncer=true")
