import logging

from bot.logging_config import RedactingFormatter


def test_redacting_formatter_removes_tokens_and_passwords():
    message = f"my.token at /webhooks/123/{'t' * 80}/messages and postgres://me:hunter2@db/x"
    line = RedactingFormatter("my.token").format(logging.makeLogRecord({"msg": message}))
    assert line.endswith(
        "[secret] at /webhooks/123/[secret]/messages and postgres://me:[secret]@db/x"
    )
