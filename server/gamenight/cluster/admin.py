"""The operator's requests on a cluster: Redis names each room's owner, who is then asked."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from gamenight.cluster.directory import SharedDirectory
from gamenight.cluster.forwarding import ANSWER_SECONDS, ARRIVAL_SECONDS, between_servers
from gamenight.cluster.messages import AdminAnswer, AdminRequest
from gamenight.kit.errors import Refused
from gamenight.rooms.hub.admin import PAGE_SIZE, Admin, RoomSummary, SummaryPage
from gamenight.storage.redis.inbox import Inboxes
from gamenight.storage.redis.journal import RedisJournal


class ClusterAdmin(Admin):
    def __init__(self, directory: SharedDirectory, journal: RedisJournal, inboxes: Inboxes) -> None:
        super().__init__(directory)
        self._journal, self._connection, self._inboxes = journal, journal.connection, inboxes
        self._ids = map(str, count())
        self._awaited: dict[str, asyncio.Future[AdminAnswer]] = {}
        self._answering: set[asyncio.Task[None]] = set()

    async def page(self, cursor: str) -> SummaryPage:
        if cursor and not (cursor.isascii() and cursor.isdigit() and len(cursor) < 20):
            raise Refused("bad_request", "The cursor is the `next` of an earlier page.")
        following, games = await self._journal.scan_games(int(cursor or 0), PAGE_SIZE)
        by_node: defaultdict[str, list[str]] = defaultdict(list)
        for code, node in (await self._journal.owners(list(games))).items():
            by_node[node].append(code)
        rooms = {code: RoomSummary(code, games[code]) for each in by_node.values() for code in each}
        for found in await asyncio.gather(*(self._summaries_at(*each) for each in by_node.items())):
            rooms |= {each.room: each for each in found}
        return SummaryPage(list(rooms.values()), str(following) if following else None)

    async def _summaries_at(self, node: str, codes: list[str]) -> Sequence[RoomSummary]:
        if node == self._connection.node:
            return self.summaries(codes)
        with suppress(Refused):
            if await self._journal.owner(codes[0]) == node:  # or it has died
                return (await self._ask(node, codes, close=False)).rooms
        return ()

    async def close(self, code: str) -> None:
        self._directory.check_game_is_here(code)
        owner = await self._journal.owner(code)
        if owner is None:
            await super().close(code)
        elif owner == self._connection.node:
            await self._close_own(code)
        elif owner:
            await self._ask(owner, [code], close=True)
        else:
            raise between_servers()

    async def _close_own(self, code: str) -> None:
        if code not in self._directory.rooms:  # it is still being taken over
            raise between_servers()
        await super().close(code)

    async def _ask(self, node: str, codes: list[str], close: bool) -> AdminAnswer:
        id, deadline = next(self._ids), self._connection.now() + ARRIVAL_SECONDS * 1000
        self._awaited[id] = asyncio.get_running_loop().create_future()
        self._inboxes.send(node, AdminRequest(id, codes, close, deadline))
        try:
            answer = await asyncio.wait_for(self._awaited[id], ANSWER_SECONDS)
        except TimeoutError:
            raise between_servers() from None
        finally:
            del self._awaited[id]
        if answer.refusal:
            raise Refused(*answer.refusal)
        return answer

    def read(self, node: str, news: AdminRequest | AdminAnswer) -> None:
        if isinstance(news, AdminAnswer):
            if (awaited := self._awaited.get(news.client)) and not awaited.done():
                awaited.set_result(news)
        elif self._connection.now() <= news.deadline:
            task = asyncio.create_task(self._answer(node, news))
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def _answer(self, node: str, request: AdminRequest) -> None:
        try:
            for code in request.rooms if request.close else ():
                await self._close_own(code)
            answer = AdminAnswer(request.client, self.summaries(request.rooms))
        except Refused as refusal:
            why = (refusal.code, refusal.message, refusal.reason, refusal.values)
            answer = AdminAnswer(request.client, [], why)
        self._inboxes.send(node, answer)
