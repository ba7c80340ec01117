"""In a secret phase the room's `seq` would count the moves, for anybody who asks for a view again.
So it stands still for those who have neither made one nor been shown one."""

from gamenight.rooms.client import Client
from gamenight.rooms.live.context import RoomContext
from gamenight.rooms.state.party import Key


def secret_phase(room: RoomContext) -> tuple[str, int] | None:
    """Tells the present one from any other."""
    match, phase = room.state.match, room.state.game_phase
    return (match.id, match.state.turns) if match and phase and phase.secret else None


def seq_for(room: RoomContext, client: Client) -> int:
    """Only in a secret phase."""
    seqs = _seqs(room)
    return seqs.get(client.key, seqs[None])


def let_in(room: RoomContext, client: Client) -> None:
    _seqs(room)[client.key] = room.view_seq


def _seqs(room: RoomContext) -> dict[Key | None, int]:
    if (phase := secret_phase(room)) != room.secret_seqs_phase:
        room.secret_seqs_phase, room.secret_seqs = phase, {None: room.view_seq}
    return room.secret_seqs
