"""What a bot does with the host's role: it passes it on whenever the room needs a host."""

from contextlib import suppress

from gamenight_client.client import Client
from gamenight_client.errors import ConnectionLost, Refused
from gamenight_client.views import Party, RoomView


async def pass_role_on(client: Client) -> None:
    """Runs beside the bot, which may be thinking or waiting out a pause."""
    view = party = None
    had_their_chance: set[str] = set()
    while True:
        await client._change_from(view, party)
        is_first_look = view is None or party is None
        view, party = client.view, client.party
        if view is None or party is None:
            continue
        earlier, later = _others_online(view, party)
        # The role goes back only to somebody who has come online since, or two bots would pass it
        # back and forth. A stand-in tries each person once, as the server may hand it back.
        had_their_chance.intersection_update(earlier + later if party.absent_host else earlier)
        if is_first_look or not party.is_host:
            had_their_chance.update(earlier)
        if not (party.is_host and _needs_a_host(view, party)):
            continue
        heir = next((name for name in later + earlier if name not in had_their_chance), None)
        with suppress(Refused, ConnectionLost):  # the room has changed, and another view follows
            if heir:
                await client.emit("room:host", {"name": heir})
                had_their_chance.add(heir)
            elif view.paused and not party.absent_host:  # whoever paused it has left
                await client.pause(False)


def _needs_a_host(view: RoomView, party: Party) -> bool:
    return bool(view.phase == "waiting" or view.paused or party.absent_host or party.claims)


def _others_online(view: RoomView, party: Party) -> tuple[list[str], list[str]]:
    """Those who arrived before this client, and those after."""
    names = [each.name for each in view.people if each.online and each.name != party.absent_host]
    if party.you not in names:
        return [], []
    own = names.index(party.you)
    return names[:own], names[own + 1 :]
