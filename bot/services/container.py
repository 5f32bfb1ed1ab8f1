"""Constructs the services, each with the others that it depends on."""

from collections.abc import Callable

from bot.db.database import Database
from bot.models import Clock, ShardSet
from bot.services.active_sessions import ActiveSessionIndex
from bot.services.change_feed import ChangeFeed
from bot.services.cleanup_service import CleanupService
from bot.services.daily_service import DailyService
from bot.services.deadline_processor import DeadlineProcessor
from bot.services.deadline_schedule import DeadlineSchedule
from bot.services.delivery_service import DeliveryService
from bot.services.downtime_tracker import ConnectivityProbe, DowntimeTracker
from bot.services.id_generator import IdGenerator
from bot.services.leaderboard_service import LeaderboardService
from bot.services.name_sync import NameSync
from bot.services.privacy_service import PrivacyService
from bot.services.recap_service import RecapService
from bot.services.season_service import SeasonService
from bot.services.session_cache import SessionCache
from bot.services.session_committer import SessionCommitter
from bot.services.session_factory import SessionFactory
from bot.services.session_finder import SessionFinder
from bot.services.session_quota import SessionQuota
from bot.services.session_service import SessionService
from bot.services.settings_service import SettingsService
from bot.services.share_service import ShareService
from bot.settings import Settings


class Services:
    """The lower half of the composition root. Only `Application` and tests hold one."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        settings: Settings,
        probe: ConnectivityProbe,
        request_wakeup: Callable[[int], None],
    ) -> None:
        self.shards = shards = ShardSet(settings.shard_count, settings.own_shard_ids)
        self.cache = cache = SessionCache(database)
        self.feed = ChangeFeed()
        self.schedule = DeadlineSchedule(request_wakeup)
        self.committer = committer = SessionCommitter(
            database, clock, cache, self.feed, self.schedule
        )
        ids, quota = IdGenerator(clock), SessionQuota(database, clock, settings.actions_per_second)
        active_sessions = ActiveSessionIndex(ids)
        factory = SessionFactory(committer, ids, active_sessions, quota)
        self.sessions = SessionService(cache, committer, factory, active_sessions, quota)
        self.finder = SessionFinder(database, clock, cache, active_sessions, self.sessions)
        self.delivery = DeliveryService(committer, active_sessions, self.sessions)
        self.settings = SettingsService(database, clock)
        self.leaderboards = LeaderboardService(database, clock)
        self.dailies = DailyService(
            database=database,
            clock=clock,
            cache=cache,
            session_service=self.sessions,
            finder=self.finder,
            leaderboards=self.leaderboards,
        )
        self.shares = ShareService(database, clock)
        self.seasons = SeasonService(database, clock, shards)
        self.recaps = RecapService(database, clock, shards)
        self.privacy = PrivacyService(database, cache, committer, self.settings)
        self.name_sync = NameSync(committer)
        self.cleanup = CleanupService(database, clock, cache, shards, settings.keep_days)
        self.downtime = DowntimeTracker(
            database=database,
            clock=clock,
            committer=committer,
            feed=self.feed,
            schedule=self.schedule,
            shards=shards,
            probe=probe,
        )
        self.deadlines = DeadlineProcessor(
            database=database,
            clock=clock,
            cache=cache,
            committer=committer,
            session_service=self.sessions,
            downtime=self.downtime,
            schedule=self.schedule,
        )
