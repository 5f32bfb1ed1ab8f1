"""The host's settings, from the environment or a `.env` file."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import quote

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import ConfigurationError

ENV_FILE = Path(".env")


def _strip_quotes(value: object) -> object:
    """Docker's and Windows' ways of setting variables leave quotes and spaces in the value."""
    return value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value


def _strip_bot_prefix(value: object) -> object:
    return re.sub(r"(?i)^bot\s+", "", value) if isinstance(value, str) else value


def _split_numbers(value: object) -> object:
    return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value


def _get_default_database_url() -> SecretStr:
    directory = user_data_path("puzzlehall", appauthor=False)
    return SecretStr(f"sqlite:///{quote(str(directory / 'puzzlehall.db'))}")


class Settings(BaseSettings):
    """Each field is read from the environment variable of its name, so the names are public."""

    model_config = SettingsConfigDict(
        env_ignore_empty=True, extra="ignore", env_file_encoding="utf-8-sig"
    )

    discord_token: Annotated[SecretStr, BeforeValidator(_strip_bot_prefix)] = SecretStr("")
    database_url: SecretStr = Field(default_factory=_get_default_database_url)
    actions_per_second: float = Field(5, gt=0, allow_inf_nan=False)
    keep_days: int = Field(30, ge=2, le=36_500)
    shard_count: int = Field(1, ge=1)
    shard_ids: Annotated[tuple[int, ...], NoDecode, BeforeValidator(_split_numbers)] = ()
    metrics_port: int | None = Field(None, ge=1, le=65_535)
    metrics_host: str = "127.0.0.1"
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _strip_all_quotes(cls, values: dict[str, object]) -> dict[str, object]:
        return {name: _strip_quotes(value) for name, value in values.items()}

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if not all(0 <= shard < self.shard_count for shard in self.shard_ids):
            raise ValueError("SHARD_IDS must be from 0 to SHARD_COUNT - 1")
        return self

    @property
    def own_shard_ids(self) -> tuple[int, ...]:
        """The shards that this process serves, in order."""
        return tuple(sorted(set(self.shard_ids or range(self.shard_count))))

    def get_token(self) -> str:
        """Return the bot token, or raise `ConfigurationError` if it is missing or malformed."""
        token = self.discord_token.get_secret_value()
        if not token:
            raise ConfigurationError(
                "DISCORD_TOKEN is not set. Put it in the environment or in a .env file in this "
                "folder, or try `puzzlehall demo`, which needs none."
            )
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise ConfigurationError(
                "DISCORD_TOKEN has a space or a character that no token has. Copy it again."
            )
        return token


def load_settings() -> Settings:
    """Return the settings, or raise `ConfigurationError` with the name of each bad one."""
    try:
        return Settings(_env_file=ENV_FILE)
    except ValidationError as error:
        # Names and reasons only: a value may be a secret in the wrong place.
        problems = (
            " ".join(
                [
                    *(f"{name}:".upper() for name in problem["loc"][:1]),
                    problem["msg"].removeprefix("Value error, "),
                ]
            )
            for problem in error.errors()
        )
        raise ConfigurationError(f"Bad setting. {'; '.join(problems)}.") from None
    except UnicodeError:
        raise ConfigurationError(
            f"{ENV_FILE} is not UTF-8. Save it again with that encoding."
        ) from None
    except OSError as error:
        raise ConfigurationError(f"Cannot read {ENV_FILE}: {error.strerror}.") from None
