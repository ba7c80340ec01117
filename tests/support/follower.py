from gamenight_client.changes import Changes
from tests.support.player import Player


class Follower(Player):
    """Asks for changes, and logs each as the whole event that the SDK makes of it."""

    def __init__(self, game):
        super().__init__(game)
        self.changes = Changes()
        self.sizes = []

    async def record(self, name, *args):
        assert name not in ("room:view", "room:party")
        if name == "room:change":
            self.sizes.append(sum(map(len, args[2])))
            name, *args = self.changes.whole(*args)
        await super().record(name, *args)


async def follower(night, game, event, request):
    night.players.append(player := Follower(game))
    await player.connect(night.url, auth={"changes": True})
    await player.ok(event, request)
    return player
