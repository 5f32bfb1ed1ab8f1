"""Runs an operation in a child process, and interrupts it before its nth step.

A step is a change to the file system, the opening of a SQLite file, a write statement or a commit.
"""

import asyncio
import multiprocessing
import os
import sys

from sqlalchemy import Engine, event

_FILE_EVENTS = {
    "os.rename",
    "os.remove",
    "os.chown",
    "os.chmod",
    "shutil.copyfile",
    "sqlite3.connect",
}
_COMPLETED_EXIT_CODE = 77

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["bot.maintenance", "bot.services.container", "psycopg", "pytest"])


async def run_interrupted(step_number, signal_number, directory, operation, *arguments):
    """Return whether `operation` was interrupted, which it is not if it has fewer steps."""
    child = _context.Process(
        target=_run_child, args=(step_number, signal_number, directory, operation, arguments)
    )
    child.start()
    await asyncio.to_thread(child.join)
    assert child.exitcode != 1, "the operation failed by itself"
    return child.exitcode != _COMPLETED_EXIT_CODE


def _run_child(step_number, signal_number, directory, operation, arguments):
    step_count = 0

    def count_step(*_):
        nonlocal step_count
        step_count += 1
        if step_count == step_number:
            os.kill(os.getpid(), signal_number)

    def count_statement(connection, cursor, statement, *_):
        if statement.lstrip().startswith(
            ("INSERT", "UPDATE", "DELETE", "PRAGMA wal", "SELECT set")
        ):
            count_step()

    os.chdir(directory)
    sys.addaudithook(lambda name, _: name in _FILE_EVENTS and count_step())
    event.listen(Engine, "before_cursor_execute", count_statement)
    event.listen(Engine, "commit", count_step)
    try:
        asyncio.run(operation(*arguments))
    except KeyboardInterrupt:
        os._exit(0)
    os._exit(_COMPLETED_EXIT_CODE if step_count < step_number else 0)
