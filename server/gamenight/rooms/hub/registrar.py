"""A resident bot's events: taking a name, answering, and going away."""

import asyncio
import logging
from collections.abc import Coroutine

from gamenight.adapters.messages import Message
from gamenight.kit.errors import Refused, quoted
from gamenight.rooms.base import identity
from gamenight.rooms.client import Call, Client
from gamenight.rooms.residents import (
    Answer,
    End,
    Register,
    Registration,
    Reply,
    Resident,
    resident_id,
)
from gamenight.rooms.services import Services
from gamenight.storage.journal import StorageError
from gamenight.storage.names import Claim, Names

log = logging.getLogger(__name__)


class Registrar:
    def __init__(self, services: Services, names: Names) -> None:
        self._services, self._residents, self._names = services, services.residents, names
        self._clients: dict[str, Client] = {}
        """The residents on this server's own sockets, by their id."""
        self._changing = asyncio.Lock()
        """Keeps `names` and the list of who is online in step."""
        self._tasks: set[asyncio.Task[None]] = set()

    def handle(self, call: Call, message: Message) -> None:
        client = call.client
        if isinstance(message, Register):
            self._conclude(call, self._register(client, message.request))
        elif client.resident is None:
            raise Refused("not_seated", "You are no resident: send resident:register first.")
        elif isinstance(message, Answer):
            self._answer(client.resident, message.reply)
            call.accept()
        else:
            self._conclude(call, self._leave(client))

    def forget(self, client: Client) -> None:
        """Its name stays held for a while, for it to come back to."""
        if resident := client.resident:
            client.resident = None
            del self._clients[resident.id]
            self._names.hold(resident.id)
            self._residents.remove(resident)

    def _answer(self, resident: Resident, reply: Reply) -> None:
        resident.receive(reply)

    async def _register(self, client: Client, request: Registration) -> None:
        game, limits = client.game, self._services.limits
        if not self._services.settings.residents:
            raise Refused("forbidden", "This server takes no resident bots (--no-residents).")
        self._services.password.require(client.password, "Listing a resident bot")
        if client.resident:
            raise Refused("already_seated", "A connection can be only one resident.")
        name = identity.clean_text(request.name, "name", limits.name_length)
        if identity.is_taken(name, game.bots):
            raise Refused("name_taken", f"{quoted(name)} is one of {game.title}'s built-in bots.")
        owner = identity.key_of(request.secret)
        claim = Claim(resident_id(game, name), owner, game.id, name, client.id)

        def send(message: Message) -> None:
            if request.want == "end" or not isinstance(message, End):
                client.link.send(message)

        resident = Resident(game, claim, send)
        match await self._names.claim(claim):
            case "taken":
                raise Refused(
                    "name_taken",
                    f"The name {quoted(name)} is another resident's, until it leaves or has been "
                    f"offline for {limits.resident_hold_seconds:g} s.",
                )
            case "full":
                raise Refused("room_full", f"The server has its {limits.residents} residents.")
        self._replace(resident.id)
        client.resident, self._clients[resident.id] = resident, client
        self._residents.add(resident)

    def _replace(self, id: str) -> None:
        if older := self._clients.pop(id, None):
            older.resident = None
            older.warn(Refused("replaced", "A newer connection has taken your name."))

    async def _leave(self, client: Client) -> None:
        if resident := client.resident:
            self.forget(client)
            await self._names.release(resident.id)

    def _conclude(self, call: Call, work: Coroutine[None, None, None]) -> None:
        async def run() -> None:
            try:
                async with self._changing:
                    await work
            except Refused as refusal:
                call.refuse(refusal)
            except StorageError as error:
                log.error("a resident's name was not saved", extra={"cause": str(error)})
                call.refuse(Refused("unavailable", "The server cannot save names now."))
            else:
                call.accept()

        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
