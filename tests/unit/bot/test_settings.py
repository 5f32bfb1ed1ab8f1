import pytest

from bot.db.database_url import parse_database_url
from bot.errors import ConfigurationError
from bot.settings import load_settings


@pytest.fixture
def load_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    def write_and_load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings()

    return write_and_load


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c",
        'DISCORD_TOKEN="a.b-c"\r\n',
        "DISCORD_TOKEN='a.b-c' # mine\n",
        "\ufeffDISCORD_TOKEN=a.b-c\r\n",
        "export DISCORD_TOKEN=Bot a.b-c",
        " discord_token = a.b-c \n\nOTHER=1\nMETRICS_PORT=\n",
        "DISCORD_TOKEN=“a.b-c”",
    ],
)
def test_load_settings_reads_an_env_file_as_people_save_it(load_env_file, text):
    assert load_env_file(text).get_token() == "a.b-c"


def test_load_settings_names_what_it_cannot_read(load_env_file):
    with pytest.raises(ConfigurationError, match="not UTF-8"):
        load_env_file("DISCORD_TOKEN=a", "utf-16")
    with pytest.raises(ConfigurationError, match="SHARD_IDS"):
        load_env_file("SHARD_COUNT=2\nSHARD_IDS=1,2")
    assert load_env_file("SHARD_COUNT=4\nSHARD_IDS=3, 1").own_shard_ids == (1, 3)


def test_default_database_path_may_contain_url_syntax(load_env_file, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "a?b%20c"))
    path = parse_database_url(load_env_file("").database_url.get_secret_value())
    assert path == tmp_path / "a?b%20c/puzzlehall/puzzlehall.db"
