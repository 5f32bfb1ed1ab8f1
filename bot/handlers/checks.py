"""The rules of `/settings` about where the bot may be seen."""

from dataclasses import replace

from bot.discord_adapter.interaction_context import InteractionContext
from engine.errors import ActionRejectedError
from engine.match.config import MatchConfig


def is_channel_allowed(context: InteractionContext) -> bool:
    """Return whether the bot may answer publicly here. A thread follows its parent."""
    allowed_ids, interaction = context.get_allowed_channel_ids(), context.interaction
    return not allowed_ids or not {
        interaction.channel_id,
        interaction.parent_channel_id,
    }.isdisjoint(allowed_ids)


def check_channel_allowed(context: InteractionContext, reason: str = "wrong_channel") -> None:
    """Raise `ActionRejectedError` with `reason` where the bot may not answer publicly."""
    if not is_channel_allowed(context):
        mentions = (f"<#{channel_id}>" for channel_id in context.get_allowed_channel_ids())
        raise ActionRejectedError(reason, channels=" ".join(mentions))


def apply_channel_rules(context: InteractionContext, config: MatchConfig) -> MatchConfig:
    """Return `config`, private if it must be, or raise `ActionRejectedError` if it cannot start."""
    if not config.is_for_one_player:
        check_channel_allowed(context)
        return config
    is_private = context.settings.are_solo_games_private or not is_channel_allowed(context)
    return replace(config, is_private=is_private)
