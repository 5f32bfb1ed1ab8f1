import pytest
from sqlalchemy import text

from bot.errors import WriteConflictError
from tests.support.database import open_services, run_sql

INSERT_ROW = text("INSERT INTO key_values VALUES ('test', 1)")


async def test_failed_transaction_leaves_nothing_for_the_next_to_commit(services, database_url):
    with pytest.raises(WriteConflictError):
        await services.database.execute_all(INSERT_ROW, INSERT_ROW)
    assert await services.database.execute_all(INSERT_ROW) == 1


async def test_write_succeeds_after_the_server_has_closed_the_idle_connection(postgres_url):
    async with open_services(postgres_url) as services:
        pid = await services.database.run_transaction(
            lambda connection: connection.scalar(text("SELECT pg_backend_pid()"))
        )
        await run_sql(postgres_url, f"SELECT pg_terminate_backend({pid}, 5000)")
        assert await services.database.execute_all(INSERT_ROW) == 1
