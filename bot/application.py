"""The composition root: it constructs every part, and passes the gateway's events to them."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from bot.db import migration_runner
from bot.db.database import Database
from bot.discord_adapter.alarm import Alarm
from bot.discord_adapter.channel_client import ChannelClient
from bot.discord_adapter.clock import DiscordClock
from bot.discord_adapter.command_sync import resync_commands, sync_commands
from bot.discord_adapter.connectivity import ConnectivityChecker
from bot.discord_adapter.gateway_client import GatewayClient
from bot.discord_adapter.interaction import Interaction
from bot.discord_adapter.interaction_context import Transport
from bot.discord_adapter.message_tracker import MessageTracker
from bot.discord_adapter.middleware import InteractionMiddleware
from bot.discord_adapter.render_queue import RenderQueue
from bot.discord_adapter.rest_client import RestClient
from bot.discord_adapter.role_client import RoleClient
from bot.discord_adapter.router import Router
from bot.discord_adapter.server_cache import ServerCache
from bot.errors import DatabaseError
from bot.games.plugin import CommandDependencies
from bot.games.registry import PLUGINS
from bot.garbage_collection import IdleCollector
from bot.handlers.daily import DailyHandler
from bot.handlers.gameplay import GameplayHandler
from bot.handlers.help import HelpHandler
from bot.handlers.leaderboard import LeaderboardHandler
from bot.handlers.match_controls import MatchControlHandler
from bot.handlers.match_responder import MatchResponder
from bot.handlers.new_game import NewGameHandler
from bot.handlers.privacy import PrivacyHandler
from bot.handlers.server_settings import ServerSettingsHandler
from bot.handlers.sharing import ShareHandler
from bot.handlers.spectating import SpectatorHandler
from bot.handlers.stats import StatsHandler
from bot.handlers.tournament import TournamentHandler
from bot.jobs.daily_recap import DailyRecapJob
from bot.jobs.scheduler import Scheduler
from bot.jobs.weekly_crowning import WeeklyCrowningJob
from bot.messaging.message_updater import MessageUpdater
from bot.messaging.screen_loader import ScreenLoader
from bot.metrics import Metrics
from bot.models import ShardSet
from bot.services.container import Services
from bot.services.downtime_tracker import ConnectivityProbe
from bot.settings import Settings

_DRAIN_TIMEOUT_SECONDS = 3


class Application:
    """One bot process. It is the `GatewayListener` of its own client."""

    def __init__(self, settings: Settings, *, is_simulated: bool = False) -> None:
        """`is_simulated` is for SimCord, which has no network to probe."""
        self._presenters = {plugin.presenter.game.name: plugin.presenter for plugin in PLUGINS}
        self.client = client = GatewayClient(
            ShardSet(settings.shard_count, settings.own_shard_ids), self
        )
        self.database = Database(settings.database_url.get_secret_value())
        self.metrics = Metrics()
        self._collector = IdleCollector()
        clock = DiscordClock()
        alarm = Alarm(client, clock)
        self._transport = transport = Transport(
            clock,
            RestClient(client, clock),
            MessageTracker(),
            RenderQueue(clock),
            ServerCache(client),
            ChannelClient(client),
        )
        self._roles = RoleClient(client)
        self.connectivity = ConnectivityChecker(client, transport.rest, clock)
        probe: ConnectivityProbe = (
            _report_reachable if is_simulated else self.connectivity.probe_shard
        )
        self.services = services = Services(
            self.database, clock, settings, probe, alarm.request_wakeup
        )
        screens = ScreenLoader(self._presenters, services.settings, services.dailies, clock)
        self._updater = MessageUpdater(
            transport=transport,
            cache=services.cache,
            feed=services.feed,
            delivery=services.delivery,
            screens=screens,
            request_wakeup=alarm.request_wakeup,
        )
        self.router = self._create_router(screens)
        self._middleware = InteractionMiddleware(
            handle=self.router.route_interaction,
            transport=transport,
            settings=services.settings,
            downtime=services.downtime,
            name_sync=services.name_sync,
            metrics=self.metrics,
            actions_per_second=settings.actions_per_second,
        )
        self._scheduler = self._create_scheduler(alarm)

    @property
    def is_connected(self) -> bool:
        """Whether every shard is online."""
        return self.services.downtime.online_shards == self.services.shards

    @property
    def is_healthy(self) -> bool:
        """Whether both Discord and the database can be reached."""
        return self.is_connected and not self._scheduler.is_failing

    async def prepare_serving(self) -> None:
        """Migrate the database, render the sprites and register the commands."""
        self._transport.clock.set_from_wall_clock()
        await migration_runner.migrate_database(self.database)
        await migration_runner.check_writable(self.database)
        for presenter in self._presenters.values():
            await asyncio.to_thread(presenter.preload_sprites)
        if 0 in self.services.shards.ids:
            await sync_commands(self.client, self.router.commands.values())

    async def handle_interaction(self, interaction: Interaction) -> None:
        """Answer `interaction`, and queue whatever it changed without showing."""
        self._collector.record_activity()
        try:
            await self._middleware.handle_interaction(interaction)
        finally:
            self._updater.publish_changes()

    def on_shard_state_changed(self, shard_id: int, *, is_connected: bool) -> None:
        """Start or stop the clocks of the shard's games."""
        if is_connected:
            self.services.downtime.on_shard_connected(shard_id)
            self._scheduler.start_loop()
        else:
            self.services.downtime.on_shard_disconnected(shard_id)

    async def on_servers_listed(self, server_ids: Collection[int]) -> None:
        """Record the servers that added or removed the bot while it was down."""
        await self.services.settings.reconcile_membership(self.services.shards, server_ids)

    async def on_membership_changed(self, server_id: int, *, is_member: bool) -> None:
        """Start or cancel the countdown to the server's purge."""
        await self.services.settings.record_membership(server_id, is_member=is_member)

    async def shut_down(self) -> None:
        """Finish what is in progress, and close the database."""
        await self._middleware.drain_interactions(_DRAIN_TIMEOUT_SECONDS)
        await self._scheduler.stop_loop()
        await self._updater.drain_updates(_DRAIN_TIMEOUT_SECONDS)
        await self.services.committer.drain_writes()
        if self.services.downtime.online_shards.ids:
            with suppress(DatabaseError):
                await self.services.downtime.write_heartbeat()
        await self._transport.rest.close()
        await self.database.close()

    def _create_router(self, screens: ScreenLoader) -> Router:
        presenters, services, router = self._presenters, self.services, Router()
        sessions = services.sessions
        responder = MatchResponder(sessions, self._updater)
        new_games = NewGameHandler(sessions, responder)
        for plugin in PLUGINS:
            router.add_command(
                plugin.create_command(CommandDependencies(new_games, responder, services.finder))
            )
        handlers = (
            new_games,
            GameplayHandler(
                presenters=presenters,
                sessions=sessions,
                settings=services.settings,
                screens=screens,
                responder=responder,
            ),
            SpectatorHandler(sessions, screens),
            MatchControlHandler(presenters, sessions, responder),
            TournamentHandler(presenters, sessions, responder),
            DailyHandler(
                presenters=presenters,
                dailies=services.dailies,
                seasons=services.seasons,
                responder=responder,
            ),
            ShareHandler(
                presenters=presenters,
                sessions=sessions,
                shares=services.shares,
                screens=screens,
                channels=self._transport.channels,
            ),
            LeaderboardHandler(presenters, services.leaderboards, services.seasons),
            StatsHandler(presenters, services.leaderboards),
            HelpHandler(presenters),
            ServerSettingsHandler(
                presenters,
                services.settings,
                services.leaderboards,
                self._transport.servers,
                self._roles,
            ),
            PrivacyHandler(services.privacy, services.seasons, self._roles),
        )
        for handler in handlers:
            handler.add_routes(router)
        return router

    def _create_scheduler(self, alarm: Alarm) -> Scheduler:
        services = self.services
        recap_job = DailyRecapJob(
            presenters=self._presenters,
            transport=self._transport,
            seasons=services.seasons,
            crowning=WeeklyCrowningJob(services.seasons, services.settings, self._roles),
            recaps=services.recaps,
            dailies=services.dailies,
            settings=services.settings,
        )
        return Scheduler(
            alarm=alarm,
            clock=self._transport.clock,
            schedule=services.schedule,
            deadlines=services.deadlines,
            updater=self._updater,
            periodic_jobs={
                "cleanup": services.cleanup.run_cleanup,
                "recap": recap_job.post_due_recaps,
                "command sync": self._resync_commands,
                "garbage collection": self._collector.collect_if_idle,
            },
        )

    async def _resync_commands(self) -> None:
        if 0 in self.services.shards.ids:
            await resync_commands(self.client, self.router.commands.values())


async def _report_reachable(shard_id: int, requires_rest: bool) -> bool:
    return True
