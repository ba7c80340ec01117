"""The people whom the client under test plays against."""

import asyncio
from typing import Any

from gamenight.adapters.messages import Message
from gamenight.engine.game import AnyGame
from gamenight.rooms.base import identity
from gamenight.rooms.client import Call
from gamenight.rooms.hub.dispatch import Hub

ADDRESS = "127.0.0.1"
Answer = asyncio.Future[dict[str, Any]]


class Opponent:
    """Opponents read the table itself, so of all they are sent they need only the acks."""

    def __init__(self, name: str, game: AnyGame) -> None:
        self.name, self._game = name, game
        self._answers: list[Answer] = []
        self._token = ""

    def connect(self, hub: Hub) -> None:
        self.client = hub.connect(identity.new_id(), self._game, ADDRESS, self)

    def emit(self, *event: Any) -> Answer:
        """It is in the room's queue when this returns."""
        answer: Answer = asyncio.get_running_loop().create_future()
        self._answers.append(answer)
        self.client.receive(Call(self.client, list(event), len(self._answers) - 1))
        return answer

    async def come_back(self, hub: Hub) -> None:
        self.connect(hub)
        await self.emit("room:resume", {"token": self._token})

    def send(self, message: Message) -> None:
        pass

    def watch_closely(self) -> None:
        pass

    def answer(self, ack: int, body: dict[str, Any]) -> None:
        self._token = body.get("token", self._token)
        if not self._answers[ack].done():
            self._answers[ack].set_result(body)
