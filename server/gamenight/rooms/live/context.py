"""All that a room's decisions may look at."""

import random
import secrets

from gamenight.adapters.protocol import RoomInfo
from gamenight.engine.game import AnyGame
from gamenight.engine.texts import Reader
from gamenight.kit.rules import Chance, Seat, State
from gamenight.rooms.base.throttle import Bucket
from gamenight.rooms.live.game_clock import GameClock
from gamenight.rooms.live.presence import Presence
from gamenight.rooms.messages import PersonView, SeatView, SharedView, StandIn
from gamenight.rooms.services import Services
from gamenight.rooms.state.state import RoomState

# Each line is stored until the next match begins, so a flood would fill the disk.
CHAT_LINES_A_SECOND = 5
CHAT_BURST = 1000


class RoomContext:
    def __init__(self, code: str, game: AnyGame, services: Services) -> None:
        self.code, self.services = code, services
        self.state = RoomState(game)
        self.game = game
        """As last committed."""
        self.entries: list[bytes] = []
        """Those committed since the room was last restated."""
        self.seq = 0
        self.view_seq = 0
        """That of the last entry that was more than a line of chat."""
        self.presence = Presence(services.clock.now())
        self.clock = GameClock()
        self.info: RoomInfo[State] = RoomInfo(code, {}, None, {})
        """As last committed."""
        # Worked out whenever people change, instead of for each move.
        self.host_seat: Seat | None = None
        self.seat_views: list[SeatView] = []
        self.people_views: list[PersonView] = []
        self.stand_ins: list[StandIn] | None = None

        # Kept so that what has not changed is not made again.
        self.shared_view: SharedView | None = None
        self.shared_piece = b""
        self.tables: dict[Reader, tuple[bytes, bytes]] = {}
        """Each with the view that it was made from, as JSON."""
        self.tables_basis: object = None

        self.endless_views: set[Reader] = set()
        """The game did not return from making these, so they are not tried again in this match."""
        self.views_owed_at: float | None = None
        """When a crowd is next shown what has happened since its last view."""
        self.party_owed = False
        self.secret_seqs: dict[str | None, int] = {}
        """By key, the `seq` that is shown in a secret phase; under None, that of its start."""
        self.secret_seqs_phase: tuple[str, int] | None = None
        self.chatter = Bucket(CHAT_LINES_A_SECOND, CHAT_BURST, services.clock.now())
        self.committed_at = services.clock.now()
        self.packed = b""
        """While it rests: its entries, compressed. `state` then holds only its people."""
        self.unpacked_at = services.clock.now()
        self.picture_bytes = 0
        """Stored for this match since the server started."""
        self._chance = random.Random(secrets.token_bytes(32))

    @property
    def time_runs(self) -> bool:
        """Otherwise clocks and bots stand still."""
        return self.presence.awake and not self.state.paused

    def chance(self, purpose: str = "rules") -> Chance:
        """With a seed, chance depends on the match's course alone: not on restarts or on timing."""
        state = self.state
        if state.options.seed is None:
            return self._chance
        facts = state.match.facts if state.match else 0
        return random.Random(f"{state.options.seed}/{state.matches_begun}/{facts}/{purpose}")

    def reseed(self) -> None:
        """As a match begins and ends, so that nobody sees enough chance to predict the rest."""
        self._chance.seed(secrets.token_bytes(32))

    def update_info(self) -> None:
        match = self.state.match
        self.info.players, self.info.state = self.state.players(), match.state if match else None
