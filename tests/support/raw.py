"""Clients that speak Engine.IO by hand, for what a stock client will not do."""

import asyncio
import json

from aiohttp import WSMsgType

from tests.support.player import PATIENCE

WEBSOCKET = "/socket.io/?EIO=4&transport=websocket"
POLLING = "/socket.io/?EIO=4&transport=polling"
SEPARATOR = "\x1e"


def event(namespace, ack, *arguments):
    return f"42{namespace},{ack}{json.dumps(arguments)}"


class Raw:
    async def enter(self, namespace):
        await self.send(f"40{namespace},")
        connected = await self.receive()
        assert connected.startswith(f"40{namespace},"), connected
        self.namespace, self.id = namespace, json.loads(connected.partition(",")[2])["sid"]
        return self

    async def ack(self, number):
        prefix = f"43{self.namespace},{number}["
        while not str(packet := await self.receive()).startswith(prefix):
            assert packet is not None, "The server hung up."
        return json.loads(packet[len(prefix) - 1 :])[0]

    async def call(self, *arguments):
        await self.send(event(self.namespace, 1, *arguments))
        return await self.ack(1)


class RawSocket(Raw):
    async def open(self, night, **options):
        self.ws = await night.http.ws_connect(WEBSOCKET, **options)
        self.handshake = json.loads((await self.receive())[1:])
        return self

    async def send(self, packet):
        await (self.ws.send_str if isinstance(packet, str) else self.ws.send_bytes)(packet)

    async def receive(self):
        """The next packet, or None once the server has closed the socket."""
        message = await self.ws.receive(PATIENCE)
        return message.data if message.type in (WSMsgType.TEXT, WSMsgType.BINARY) else None

    async def closed(self):
        while await self.receive() is not None:
            pass


class RawPoll(Raw):
    async def open(self, night):
        self.http, self.path, self.unread = night.http, POLLING, []
        self.sid = json.loads((await self.receive())[1:])["sid"]
        self.path += f"&sid={self.sid}"
        return self

    async def send(self, body):
        async with self.http.post(self.path, data=body) as response:
            return response.status

    async def receive(self):
        if not self.unread:
            async with asyncio.timeout(PATIENCE), self.http.get(self.path) as response:
                if response.status != 200:
                    return None
                self.unread = (await response.text()).split(SEPARATOR)
        return self.unread.pop(0)


async def socket(night, namespace="/uno", **options):
    return await (await RawSocket().open(night, **options)).enter(namespace)


async def poll(night, namespace="/uno"):
    return await (await RawPoll().open(night)).enter(namespace)
