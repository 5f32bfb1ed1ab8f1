"""The week's table, its champion and the champion's role. SimCord's clock starts on a Thursday."""

import asyncio
import re
from collections import Counter, defaultdict
from random import Random

import discord
import pytest

from tests.support.database import FakeClock, open_services
from tests.support.simcord_harness import SimulatedUser, open_harness

HOUR_SECONDS, DAY_SECONDS = 3600, 86_400
MANAGER = discord.Permissions(manage_guild=True, manage_roles=True)


class Server:
    """A server whose admin has chosen a recap channel, and ranks above the role "Champion"."""

    def __init__(self, harness, name, users):
        self.harness, self.guild = harness, harness.env.create_guild(name)
        self.channel = self.guild.create_text_channel("games")
        admin_role = self.guild.create_role("Admin", permissions=MANAGER)
        self.role = self.guild.create_role("Champion")
        self.admin = self.add_member(harness.env.create_user("admin"), roles=[admin_role])
        self.players = {user.name: self.add_member(user) for user in users}

    def add_member(self, user, **options):
        return SimulatedUser(self.harness, self.guild.add_member(user, **options), self.channel)

    @property
    def record(self):
        return self.harness.env.backend.get_guild(self.guild.id)

    async def choose_settings(self):
        await self.harness.env.settle()
        settings = await self.admin.select_values(
            await self.admin.run_command("settings"), ":recap", self.channel
        )
        return await self.admin.select_values(settings, ":role", str(self.role.id))

    def list_role_holders(self):
        members = self.record.members
        return sorted(
            name
            for name, player in self.players.items()
            if player.id in members and self.role.id in members[player.id].role_ids
        )

    def list_crownings(self):
        texts = (message.text for message in self.harness.list_public_messages(self.channel))
        return [
            sorted(names.split(", "))
            for names in re.findall(r"last week: \*\*(.+?)\*\*", "".join(texts))
        ]

    async def read_table(self, **options):
        board = await self.admin.run_command("leaderboard", board="season", **options)
        return {
            name: int(points) for name, points in re.findall(r"(\w+) \*\*(\d+)\*\*", board.text)
        }


@pytest.fixture
async def server(harness):
    server = Server(harness, "League", [harness.ann.actor.user, harness.bob.actor.user])
    await server.choose_settings()
    return server


async def solve_daily(harness, player, seconds=1):
    board = await player.run_command("daily", game="pillars")
    await harness.advance_time(seconds)
    await player.answer_pillars(board)


def count_seconds_until(harness, day_number, hour):
    """Count to an hour of the day that is `day_number` days after the first Thursday."""
    now = harness.env.now()
    elapsed = (
        now - now.replace(month=1, day=1, hour=0, minute=0, second=0, microsecond=0)
    ).total_seconds()
    return day_number * DAY_SECONDS + hour * HOUR_SECONDS - elapsed


async def advance_to(harness, day_number, hour):
    await harness.advance_time(count_seconds_until(harness, day_number, hour))


async def restart_at(harness, day_number, hour):
    await harness.restart_bot(downtime_seconds=count_seconds_until(harness, day_number, hour))


@pytest.fixture
async def bot_on_each_database(tmp_path, database_url):
    async with open_harness(tmp_path / "puzzlehall.db", database_url) as harness:
        yield harness


@pytest.fixture
async def run_second_process(bot_on_each_database, database_url):
    """On PostgreSQL, crowns every server at once with the bot, as an overlapping process would."""
    clock = FakeClock()
    async with open_services(database_url, clock) as services:

        async def crown_servers(servers):
            clock.now_ms = round(bot_on_each_database.env.now().timestamp() * 1000)
            for server in servers * services.database.is_multi_process:
                await services.seasons.crown_last_week(server.guild.id)

        yield crown_servers


async def test_fortnight_in_three_servers_gives_the_tables_and_champions_of_a_recount(
    bot_on_each_database, run_second_process
):
    harness = bot_on_each_database
    rng, users = (
        Random(1),
        [harness.env.create_user(name) for name in ("ida", "jon", "kim", "lou", "max")],
    )
    servers = [Server(harness, f"Server {n}", users) for n in range(3)]
    for server in servers:
        await server.choose_settings()
    titles = defaultdict(list)
    for monday in (4, 11):
        points = {server: defaultdict(list) for server in servers}
        for day_number in range(monday, monday + 7):
            await restart_at(harness, day_number, 12)
            counts = Counter()
            for seconds, user in enumerate(rng.sample(users, 4), 1):
                server = servers[0] if user.name == "ida" else rng.choice(servers)
                await solve_daily(harness, server.players[user.name], seconds)
                points[server][user.name].append(10 - counts[server])
                counts[server] += 1
        tables = {
            server: {name: sum(sorted(days)[-5:]) for name, days in points[server].items()}
            for server in servers
        }
        assert [await server.read_table() for server in servers] == list(tables.values())
        await restart_at(harness, monday + 6, 23.9)
        await restart_at(harness, monday + 7, 7.9)
        await asyncio.gather(run_second_process(servers), advance_to(harness, monday + 7, 8.1))
        await harness.restart_bot()
        for server, table in tables.items():
            titles[server].append(
                sorted(name for name in table if table[name] == max(table.values()))
            )
            assert (await server.read_table(), await server.read_table(period="last_week")) == (
                {},
                table,
            )
            assert server.list_role_holders() == titles[server][-1]
    await harness.advance_time(DAY_SECONDS)
    for server in servers:
        assert server.list_crownings() == titles[server]
        champions = await server.admin.run_command("leaderboard", board="champions")
        assert re.findall(r"👑 \*\*(\w+)", champions.text) == titles[server][1] + titles[server][0]


async def test_daily_that_is_finished_after_midnight_still_counts_for_the_title(harness, server):
    await advance_to(harness, 3, 23.95)
    board = await server.players["ann"].run_command("daily", game="pillars")
    await advance_to(harness, 4, 0.1)
    assert (
        "No week has had" in (await server.admin.run_command("leaderboard", board="champions")).text
    )
    await server.players["ann"].answer_pillars(board)
    await advance_to(harness, 4, 8.1)
    assert server.list_crownings() == [["ann"]]


async def test_recap_crowns_on_tuesday_if_the_bot_was_down_all_monday(harness, server):
    await solve_daily(harness, server.players["ann"])
    await harness.restart_bot(downtime_seconds=5 * DAY_SECONDS)
    await advance_to(harness, 6, 9)
    assert (server.list_crownings(), server.list_role_holders()) == ([["ann"]], ["ann"])


async def test_role_moves_after_a_server_error(harness, server):
    await solve_daily(harness, server.players["ann"])
    harness.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=503)
    await advance_to(harness, 4, 8.1)
    assert not server.list_role_holders()
    await advance_to(harness, 4, 8.3)
    assert (server.list_crownings(), server.list_role_holders()) == ([["ann"]], ["ann"])


async def test_role_that_has_gained_permissions_is_not_given_and_the_admin_is_told(harness, server):
    await solve_daily(harness, server.players["ann"])
    server.record.roles[server.role.id].permissions = discord.Permissions(ban_members=True).value
    await harness.restart_bot()
    await advance_to(harness, 4, 8.1)
    assert not server.list_role_holders()
    for message in (
        harness.list_public_messages(server.channel)[-1],
        await server.admin.run_command("settings"),
    ):
        assert "it now grants permissions" in message.text


async def test_champion_who_has_left_is_named_as_the_cause(harness, server):
    await solve_daily(harness, server.players["ann"])
    harness.env.backend.remove_member(server.guild.id, server.players["ann"].id)
    await advance_to(harness, 4, 8.1)
    assert "champion has left" in (await server.admin.run_command("settings")).text


async def test_erasure_takes_the_title_and_the_role(harness, server):
    await solve_daily(harness, server.players["ann"], 1)
    await solve_daily(harness, server.players["bob"], 2)
    await advance_to(harness, 4, 8.1)
    await server.players["ann"].erase_data()
    assert (
        "No week has had" in (await server.admin.run_command("leaderboard", board="champions")).text
    )
    assert (server.list_role_holders(), harness.run_sql("SELECT * FROM role_holders")) == ([], [])


async def test_purge_leaves_nothing_of_a_servers_season(harness, server):
    await solve_daily(harness, server.players["ann"])
    await advance_to(harness, 4, 8.1)
    harness.run_sql("UPDATE servers SET removed_at = 1 WHERE id = ?", server.guild.id)
    await harness.advance_time(HOUR_SECONDS)
    assert not harness.run_sql(
        "SELECT user_id FROM champions UNION SELECT user_id FROM role_holders"
    )


async def test_only_roles_without_permissions_below_the_admin_are_offered(harness, server):
    guild = server.guild
    staff, secret = (
        guild.create_role("Staff", permissions=discord.Permissions(kick_members=True)),
        guild.create_role("Secret"),
    )
    guild.create_text_channel(
        "staff", overwrites={secret: discord.PermissionOverwrite(view_channel=True)}
    )
    junior = server.add_member(
        harness.env.create_user("junior"), roles=[guild.create_role("Junior", permissions=MANAGER)]
    )
    await harness.env.settle()
    for user, expected in ((server.admin, ["Off", "Champion"]), (junior, ["Off"])):
        settings = await user.run_command("settings")
        assert [option["label"] for option in settings.find_select(":role")["options"]] == expected
    for role in (staff, secret, server.role):
        refusal = await junior.click_custom_id(settings, "settings:role:", values=[str(role.id)])
        assert "cannot be used" in refusal.text


async def test_manage_roles_is_asked_for_only_when_a_role_is_chosen(harness):
    server = Server(harness, "League", [])
    for role in server.record.roles.values():
        if role.managed:
            role.permissions &= ~discord.Permissions(manage_roles=True).value
    await harness.restart_bot()
    url = re.search(r"permissions=(\d+)", (await server.choose_settings()).text)
    assert discord.Permissions(int(url[1])).manage_roles
    assert not harness.run_sql("SELECT id FROM servers WHERE champion_role_id")


async def test_season_with_options_of_a_game_is_refused(harness):
    assert (
        "every game"
        in (await harness.ann.run_command("leaderboard", board="season", scope="global")).text
    )


@pytest.mark.parametrize("options", [{}, {"game": "pillars"}])
async def test_empty_last_week_does_not_show_today(harness, options):
    await solve_daily(harness, harness.ann)
    board = await harness.ann.run_command("leaderboard", period="last_week", **options)
    assert ("Last week" in board.text, "ann" in board.text) == (True, False)
