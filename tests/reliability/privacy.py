"""What nobody outside a room may get, whatever has happened in it. For the rooms' state machine."""

import json

from gamenight.rooms.base.identity import key_of
from tests.reliability.caller import enter
from tests.rooms.helpers import GAMES

AUTHOR, STRANGER = "the secret of the author", "the secret of a stranger"


class Secrets:
    """It listens to all that the server sends, and keeps its own account of who is an outsider."""

    def __init__(self, night, reached):
        self.night, self.reached = night, reached
        self.leaks, self.residents, self.replays = [], [], {}
        self.owner = AUTHOR
        self.watchers = {}

    @property
    def rooms(self):
        return self.night.server.hub.rooms

    async def listen(self):
        """After each start. The name Ada changes hands with it."""
        self.night.server.hub.wiretap.listen(self.note)
        self.owner = STRANGER if self.residents and self.owner == AUTHOR else AUTHOR
        await self.night.advance(31)  # for which the name is held
        registration = {"name": "Ada", "secret": self.owner}
        self.residents = [
            await enter(self.night, game, "resident:register", registration) for game in GAMES
        ]

    def note(self, crossing):
        client, direction, event = crossing
        if direction == "in" and event[0] == "room:watch":
            room = self.rooms.get(event[1]["room"])
            came_later = bool(room and room.state.party.access.removed)
            self.watchers[client.id] = event[1].get("device"), came_later
        elif direction == "out" and client.resident:
            self.note_question(event)
        elif direction == "out" and (room := self.rooms.get(client.room)):
            self.note_inside(client, room, event)
        elif direction == "out" and event[0] in ("room:view", "room:party", "room:chat"):
            self.leaks += [] if event[1].get("dismissal") else [("outside", event)]

    def note_question(self, event):
        private = [code for code, room in self.rooms.items() if room.state.setup.private]
        if any(code in json.dumps(event) for code in private):
            self.leaks.append(("a code to a resident", event))
        if event[0] == "resident:ask":
            self.reached["questions"] += 1
            asked = event[1]
            room = next(
                r for r in self.rooms.values() if getattr(r.state.match, "id", 0) == asked["match"]
            )
            if room.state.occupant(asked["seat"]).owner != key_of(self.owner):
                self.leaks.append(("a hand to a stranger", event))

    def note_inside(self, client, room, event):
        party, name = room.state.party, event[0]
        if client.key:
            person = party.people.get(client.key)
            if person and any(person.name == each.name for each in party.access.removed):
                self.leaks.append(("to somebody removed", event))
            if name == "room:chat" and party.access.locked and room.presence.watchers:
                self.reached["kept from chat"] += 1
        elif name in ("room:chat", "room:chat_so_far"):
            device, came_later = self.watchers.get(client.id, ("", False))
            removed = device and key_of(device) in [each.device for each in party.access.removed]
            if party.access.locked or removed or (came_later and not device):
                self.leaks.append(("chat to a spectator", event))
        elif name == "room:seat" or (
            name == "room:view" and (event[1]["you"] or event[1]["legal"])
        ):
            self.leaks.append(("a seat to a spectator", event))

    async def check(self):
        """As a stranger with no more than the links to replays."""
        private = [code for code, room in self.rooms.items() if room.state.setup.private]
        for room in self.rooms.values():
            if room.code in private and room.state.match and room.state.phase == "over":
                self.replays.setdefault(room.state.match.id, None)
        for match in [match for match, text in self.replays.items() if text is None]:
            status, replay = await self.night.get(f"/api/matches/{match}?seat=1")
            assert (status, replay["room"]) == (200, None)
            self.replays[match] = json.dumps(replay)
            self.reached["private replays"] += 1
        lobby = json.dumps(await self.night.get("/api/rooms"))
        texts = [lobby, *self.replays.values()]
        assert not [code for code in private if any(f'"{code}' in text for text in texts)]
        assert self.leaks == []
