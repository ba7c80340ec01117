"""What happens around a match, apart from its rules."""

from gamenight.adapters.protocol import KeepAlive
from gamenight.check.opponents import Opponent
from gamenight.check.owing import Owed, as_code
from gamenight.check.stage import Handle, Stage
from gamenight.rooms.client import Call
from gamenight.rooms.commands.claiming import Approve, ApproveRequest
from gamenight.rooms.commands.hosting import HandOver
from gamenight.rooms.messages import Named
from gamenight.rooms.requests import Event

CHAT_LINE = 'Good luck <b>all</b> & "have fun" 🎲'


class Incident:
    """This one is none."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.progress = 0
        """Whenever it grows, the client gets its time anew."""
        self.hint = ""
        """What to tell a client that falls silent now."""

    @property
    def missed(self) -> str | None:
        """Why it did not come about."""
        return None

    async def before(self) -> None:
        """The client has not been started yet."""

    def intercept(self, call: Call, handle: Handle) -> None:
        handle(call)

    async def act(self) -> bool:
        """The client has dealt with all that it was sent. True if that is no longer so."""
        return False

    async def afterwards(self) -> bool:
        """The match is over, and the client has had its say. True if it is sent more."""
        return False

    def owed(self) -> Owed | None:
        """What the client has to do before all else, even if the match is over."""
        return None

    def forgives(self, error: str) -> bool:
        """Whether a good client, too, may get this refusal now."""
        return False


class Company(Incident):
    """Chat, a sign of life, an opponent who drops and resumes, and a host who moves to another
    device and switches games."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._other: Opponent | None = None
        self._held: Call | None = None
        self._greeted = self._switched = False

    @property
    def missed(self) -> str | None:
        return None if self._other else "Nobody else ever had a turn."

    async def before(self) -> None:
        await self._chat()

    async def _chat(self) -> None:
        for opponent in self.stage.opponents_in_room()[:1]:
            await opponent.emit("room:chat", {"text": CHAT_LINE})

    def intercept(self, call: Call, handle: Handle) -> None:
        # Against a bot, a quick client would be through the match before anything else happened.
        if self._other or self._held or call.client.wants_views or not self.stage.match.begun:
            handle(call)
        else:
            self._held = call

    async def act(self) -> bool:
        stage, match, client = self.stage, self.stage.match, self.stage.seated()
        if self._other or not client or stage.room.busy:
            return False
        if not self._greeted:  # some games close the chat during a match
            self._greeted = True
            await self._chat()
            return True
        # Comings and goings repeat the view, and a simple client would repeat its move.
        if not match.begun or (client.wants_views and match.client_is_awaited):
            return False
        if not stage.opponents_in_room():
            await stage.seat([{"bench": True}])[0]
        self._other = other = stage.opponents_in_room()[0]
        await self._chat()
        client.notify(KeepAlive())
        stage.hub.disconnect(other.client)
        await other.come_back(stage.hub)
        if self._held:
            stage.hub.handle(self._held)
        return True

    async def afterwards(self) -> bool:
        stage, client = self.stage, self.stage.seated()
        if not (client and self._other) or stage.room.state.phase != "over":
            return False
        self._switched = True
        stage.room.submit(Event(client, HandOver(Named(self._other.name))))
        stage.hub.disconnect(self._other.client)
        self._other.connect(stage.hub)
        await self._other.emit("room:claim", {"room": stage.room.code, "name": self._other.name})
        stage.room.submit(Event(client, Approve(ApproveRequest(self._other.name))))
        await self._other.emit("room:switch", {"game": stage.game.id})
        return True

    def forgives(self, error: str) -> bool:
        return self._switched


class Vote(Incident):
    """The others wait for the client's word on a rematch, and then one of them says no."""

    def owed(self) -> Owed | None:
        stage, client = self.stage, self.stage.seated()
        if not (stage.match.over and client) or client.wants_views:
            return None
        votes = stage.scenario.votes
        # A no clears the votes, so the room's state cannot tell.
        if not stage.transcript.coverage.sent.isdisjoint(votes):
            return None
        asked = stage.transcript.lead_up().after
        return Owed(
            f"a vote on playing again ({', '.join(votes)}), or leaving",
            f"No answer to {asked[0]}" if asked else "No vote",
            "The others wait until the client votes on playing again, or leaves.",
            votes[-1],
            as_code([votes[-1]]),
        )

    async def afterwards(self) -> bool:
        if not self.stage.seated():
            return False
        await self.stage.opponents[0].emit("room:decline")
        return True
