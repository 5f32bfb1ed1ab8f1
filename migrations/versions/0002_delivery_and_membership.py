"""Record where each message is, and which servers have a bot member."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Add both columns. Every server that is not marked removed has had a bot member."""
    op.add_column("anchors", sa.Column("scope", sa.BigInteger()))
    op.add_column("servers", sa.Column("has_bot_member", sa.Boolean()))
    op.execute("UPDATE servers SET has_bot_member = (removed_at IS NULL)")
    op.execute("DELETE FROM meta WHERE key LIKE 'commands:%'")
