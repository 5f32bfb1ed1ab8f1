"""Record which edition of the dailies each day has, so that an upgrade changes none mid-day."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """Give the existing days edition 0."""
    op.add_column(
        "daily_seeds", sa.Column("edition", sa.Integer(), nullable=False, server_default="0")
    )
