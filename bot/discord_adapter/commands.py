"""Slash commands as declarations. Their names, options and choices are public."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.discord_adapter.interaction import JsonObject, parse_user
from bot.discord_adapter.interaction_context import InteractionContext
from bot.models import User
from engine.errors import ActionRejectedError


class OptionType(IntEnum):
    """The values are Discord's."""

    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6


class Option(NamedTuple):
    """An optional argument. Its texts are the messages `name.NAME` and `option.NAME`."""

    name: str
    type: OptionType = OptionType.STRING
    choices: Collection[str] = ()
    allowed_range: range | None = None
    choice_section: str = "choice"
    """The section of the locale files that names the choices."""


class Arguments:
    """The options that a user filled in. Each getter returns None for one that they did not."""

    def __init__(self, options: Sequence[Option], data: JsonObject) -> None:
        """Raise `ActionRejectedError` if a client still offers an option of another release."""
        self._values = {given["name"]: given["value"] for given in data.get("options", ())}
        self._resolved: Mapping[str, JsonObject] = data.get("resolved", {})
        self._options = {option.name: option for option in options}
        for given in data.get("options", ()):
            option = self._options.get(given["name"])
            if option is None or option.type != given["type"]:
                raise ActionRejectedError("unknown_action")
            allowed_values = option.choices or option.allowed_range
            if allowed_values and given["value"] not in allowed_values:
                raise ActionRejectedError("unknown_action")

    def list_given(self, *names: str) -> list[str]:
        """Return those of `names` that were filled in."""
        return [name for name in names if self._options[name].name in self._values]

    def get_string(self, name: str) -> str | None:
        """Return the value of a string option."""
        return str(self._values[name]) if self.list_given(name) else None

    def get_integer(self, name: str) -> int | None:
        """Return the value of an integer option, or 0 or 1 for a boolean one."""
        return int(self._values[name]) if self.list_given(name) else None

    def get_user(self, name: str) -> User | None:
        """Return the value of a user option."""
        if (user_id := self.get_string(name)) is None:
            return None
        return parse_user(
            self._resolved["users"][user_id], self._resolved.get("members", {}).get(user_id, {})
        )


class Command(NamedTuple):
    """A slash command. Its texts are the messages `name.NAME` and `command.NAME`."""

    name: str
    handle: Callable[[InteractionContext, Arguments], Awaitable[None]]
    options: Sequence[Option] = ()
    is_for_managers: bool = False
    """Whether it exists only in servers, where by default it takes Manage Server."""
