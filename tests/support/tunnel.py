"""A proxy on loopback that passes requests on as a tunnel's agent does."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def tunnel(port, host, visitor):
    """Yields its URL. To the server, each request is from `visitor` and for https://`host`."""
    headers = f"Host: {host}\r\nX-Forwarded-For: {visitor}\r\nX-Forwarded-Proto: https\r\n".encode()
    tasks = []

    async def carry(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(re.sub(rb"(?<=HTTP/1.1\r\n)Host: .*\r\n", headers, data))
        writer.close()

    async def accept(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        tasks.append(asyncio.create_task(carry(from_client, to_server)))
        tasks.append(asyncio.create_task(carry(from_server, to_client)))

    server = await asyncio.start_server(accept, "127.0.0.1", 0)
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
        for task in tasks:
            task.cancel()
