import asyncio

import socketio

NAMESPACES = {"mankomania": "/", "uno": "/uno", "sketch": "/sketch", "tictactoe": "/tictactoe"}
PATIENCE = 15


class Player:
    """A stock python-socketio client that keeps every event it gets in `log`, as (name, args)."""

    def __init__(self, game):
        self.namespace = NAMESPACES.get(game, game if game.startswith("/") else f"/{game}")
        self.sio = socketio.AsyncClient(reconnection=False, handle_sigint=False)
        self.log = []
        self.read = {}
        self.news = asyncio.Event()
        self.gone = asyncio.Event()
        self.sio.on("*", self.record, namespace=self.namespace)
        self.sio.on("disconnect", lambda *_: self.gone.set(), namespace=self.namespace)

    async def record(self, name, *args):
        self.log.append((name, args))
        self.news.set()

    async def connect(self, url, transport="websocket", **options):
        await self.sio.connect(
            url,
            namespaces=[self.namespace],
            transports=[transport],
            wait_timeout=PATIENCE,
            **options,
        )
        self.id = self.sio.get_sid(self.namespace)
        return self

    async def call(self, event, *args):
        """Emit and return the ack. The server sends it after the events that it causes."""
        return await self.sio.call(event, args, namespace=self.namespace, timeout=PATIENCE)

    async def ok(self, event, *args):
        ack = await self.call(event, *args)
        assert ack["ok"], ack
        return ack

    async def refused(self, event, *args):
        """The error code of an event that must be refused."""
        ack = await self.call(event, *args)
        assert not ack["ok"], ack
        assert ack["message"]
        return ack["error"]

    def all(self, name):
        return [args for event, args in self.log if event == name]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):
                self.news.clear()
                await self.news.wait()
        return found

    async def next(self, name):
        """The arguments of the oldest `name` event that `next` has not returned yet."""
        index = self.read.get(name, 0)
        await self.until(lambda: len(self.all(name)) > index)
        self.read[name] = index + 1
        return self.all(name)[index]

    @property
    def view(self):
        return next((args[0] for name, args in reversed(self.log) if name == "room:view"), None)

    @property
    def party(self):
        return self.all("room:party")[-1][0]

    async def sees(self, condition):
        """The latest view, once it meets `condition`."""
        await self.until(lambda: self.view and condition(self.view))
        return self.view

    @property
    def token(self):
        return self.all("room:seat")[-1][0]["token"]

    async def drop(self):
        await self.sio.disconnect()
