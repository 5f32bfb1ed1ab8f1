"""From a command's name or a control's custom id to its handler."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.discord_adapter.commands import Arguments, Command
from bot.discord_adapter.interaction import InteractionType
from bot.discord_adapter.interaction_context import InteractionContext
from bot.ui.custom_id_parser import parse_custom_id
from bot.ui.custom_ids import CustomId
from engine.errors import ActionRejectedError

CustomIdT = TypeVar("CustomIdT", bound=CustomId)
ComponentHandler = Callable[[InteractionContext, CustomIdT], Awaitable[None]]


class Router:
    """Handlers add their own routes."""

    def __init__(self) -> None:
        self.commands: dict[str, Command] = {}
        self._handlers: dict[type[CustomId], ComponentHandler[Any]] = {}

    def add_command(self, command: Command) -> None:
        """Route `command`, and have it registered with Discord."""
        self.commands[command.name] = command

    def add_component(self, id_type: type[CustomIdT], handle: ComponentHandler[CustomIdT]) -> None:
        """Route every control and modal whose custom id is an `id_type`."""
        self._handlers[id_type] = handle

    async def route_interaction(self, context: InteractionContext) -> None:
        """Run the handler of an interaction, or raise `ActionRejectedError` if it has none."""
        payload = context.interaction.payload
        if payload["type"] != InteractionType.COMMAND:
            custom_id = parse_custom_id(payload["data"]["custom_id"])
            await self._handlers[type(custom_id)](context, custom_id)
        elif command := self.commands.get(payload["data"]["name"]):
            await command.handle(context, Arguments(command.options, payload["data"]))
        else:
            raise ActionRejectedError("unknown_action")
