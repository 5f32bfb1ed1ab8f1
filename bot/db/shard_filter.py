"""Restricts a query to the shards of one process."""

from sqlalchemy import ColumnElement, true

from bot.models import ShardSet


def build_shard_filter(shards: ShardSet, shard_key: ColumnElement[int]) -> ColumnElement[bool]:
    """Return a condition that holds where `shard_key` belongs to one of `shards`."""
    has_every_shard = len(shards.ids) == shards.total_count
    return true() if has_every_shard else (shard_key % shards.total_count).in_(shards.ids)
