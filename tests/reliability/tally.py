"""Counts who has played which matches, from the journal's JSON and by no code of the server's."""

import json
from collections import defaultdict


class Tally:
    def __init__(self, night):
        self._night = night
        self._aliases = {}
        self._matches = defaultdict(dict)
        """By room and match, the keys of its players."""

    def listen(self):
        journal = self._night.server.journal
        append = journal.append
        journal.append = lambda write, done: (self._read(write), append(write, done))

    def _read(self, write):
        if write.archive:
            facts = [f for entry in json.loads(write.archive)["entries"] for f in entry["facts"]]
            started = [fact for fact in facts if fact["type"] == "room.started"][-1]
            ended = {"type": "room.ended_early", "reason": "ended"} in facts
            keys = [seat["key"] for seat in started["seats"] if "key" in seat]
            self._matches[write.room][write.match] = [] if ended else keys

    def same_person(self, old, new):
        self._aliases[new] = self.person(old)

    def person(self, key):
        return self._aliases.get(key, key)

    def played(self, room, key):
        matches = self._matches[room].values()
        return sum(self.person(key) in map(self.person, keys) for keys in matches)
