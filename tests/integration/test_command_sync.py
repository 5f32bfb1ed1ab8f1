async def test_commands_are_registered_only_when_they_have_changed(harness):
    def count_registrations():
        return [request.method for request in harness.env.http_requests].count("PUT")

    await harness.restart_bot()
    assert count_registrations() == 1
    harness.env.backend.commands.clear()
    await harness.advance_time(15 * 60)
    assert count_registrations() == 2


async def test_server_error_in_the_periodic_check_is_only_a_warning(harness, caplog):
    harness.env.inject_error("GET", "/applications/*/commands", status=503)
    await harness.advance_time(900)
    assert "Could not compare the registered commands" in caplog.text
