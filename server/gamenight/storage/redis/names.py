"""The resident bots of all nodes: whose each name is, and on which node its socket is."""

import msgspec

from gamenight.storage.names import Claim, Verdict
from gamenight.storage.redis import scripts
from gamenight.storage.redis.connection import Connection


class NodeClaim(Claim, frozen=True):
    node: str


_decode = msgspec.json.Decoder(NodeClaim).decode


class RedisNames:
    def __init__(self, connection: Connection, most: int, hold_seconds: float) -> None:
        self._connection, self._most = connection, most
        self._hold_ms = round(hold_seconds * 1000)
        self._own: dict[str, bytes] = {}

    async def claim(self, claim: Claim) -> Verdict:
        record = msgspec.json.encode(
            NodeClaim(**msgspec.structs.asdict(claim), node=self._connection.node)
        )
        answer = await self._connection.commit(scripts.CLAIM_NAME, record, self._most)
        verdict: Verdict = answer.decode()
        if verdict == "granted":
            self._own[claim.id] = record
        return verdict

    def hold(self, id: str) -> None:
        """The next `exchange` starts the time."""
        self._own.pop(id, None)

    async def release(self, id: str) -> None:
        await self._connection.run(scripts.RELEASE_NAME, self._connection.node, id)

    async def exchange(self) -> list[NodeClaim]:
        """Tells Redis who is connected here, and returns who is connected anywhere."""
        arguments = (self._connection.node, self._hold_ms, *self._own.values())
        return list(map(_decode, await self._connection.run(scripts.EXCHANGE_NAMES, *arguments)))
