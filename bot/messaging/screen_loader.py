"""Gathers what a screen needs from a session and the services."""

from bot.locales import Translator
from bot.models import PUBLIC_MESSAGE, Clock
from bot.services.daily_service import DailyService
from bot.services.session import Session
from bot.services.settings_service import SettingsService
from bot.ui.components import Screen
from bot.ui.match_screens import render_player_screen, render_public_screen
from bot.ui.presenter import AnyPresenter, AnyScreenContext, Presenters, ScreenContext
from engine.match.views import build_match_view


class ScreenLoader:
    """Reads the match after its last await, so a screen shows the session as it is on return."""

    def __init__(
        self, presenters: Presenters, settings: SettingsService, dailies: DailyService, clock: Clock
    ) -> None:
        self._presenters = presenters
        self._settings = settings
        self._dailies = dailies
        self._clock = clock

    def get_presenter(self, session: Session) -> AnyPresenter:
        """Return the presenter of the game that `session` plays."""
        return self._presenters[session.config.game_name]

    async def load_screen(
        self, session: Session, message_key: int, translate: Translator, scope_id: int | None
    ) -> Screen:
        """Return what one of a session's messages should show now."""
        if message_key == PUBLIC_MESSAGE and session.config.is_race:
            return render_public_screen(await self.load_context(session, None, translate))
        seat = session.match.host_seat if message_key == PUBLIC_MESSAGE else message_key
        context = await self.load_context(session, seat, translate, scope_id)
        return render_player_screen(context._replace(is_private=message_key != PUBLIC_MESSAGE))

    async def load_context(
        self, session: Session, seat: int | None, translate: Translator, scope_id: int | None = None
    ) -> AnyScreenContext:
        """Return the context for `seat`, or for the channel. A daily is ranked in `scope_id`."""
        config, game = session.config, session.match.game
        presenter, user = (
            self._presenters[game.name],
            None if seat is None else session.users_by_seat.get(seat),
        )
        view_mode, daily_standing, is_embargoed = "", None, config.is_daily
        if user and presenter.view_modes:
            view_mode = await self._settings.get_view_mode(user.id, game.name)
            presenter.prefetch_sprites(view_mode)
        if user and config.daily_day is not None and session.match.is_over:
            is_embargoed = await self._dailies.is_embargoed(config.daily_day, game)
            daily_standing = await self._dailies.get_standing(
                config.daily_day, game, user.id, scope_id or session.channel.scope_id
            )
        now_ms = self._clock()
        return ScreenContext(
            translate=translate,
            session_id=session.id,
            presenter=presenter,
            view=build_match_view(
                session.match,
                seat,
                now_ms,
                session.clock.to_match_time(now_ms),
                is_embargoed=is_embargoed,
            ),
            users_by_seat=session.users_by_seat,
            score_changes=session.score_changes,
            to_wall_time=session.clock.to_wall_time,
            view_mode=view_mode,
            daily_standing=daily_standing,
        )
