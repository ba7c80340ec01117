"""python-socketio's blocking client, against a server in a process of its own."""

from contextlib import ExitStack

import pytest
import socketio
from engineio.payload import Payload

from tests.support.player import PATIENCE
from tests.support.process import serving


@pytest.mark.slow
def test_mankomania_from_join_room_to_winner(tmp_path, transport, monkeypatch):
    # A stock client hangs up on a longer poll. Servers in this process raise the shared limit.
    monkeypatch.setattr(Payload, "max_decode_packets", 16)
    arguments = ("--data", tmp_path, "--testing", "--set", "mankomania.seed=5")
    with serving(*arguments) as server, ExitStack() as stack:
        clients = [stack.enter_context(socketio.SimpleClient(reconnection=False)) for _ in "12"]
        for client in clients:
            client.connect(server.url, transports=[transport], wait_timeout=PATIENCE)
            room = client.call("JOIN_ROOM", "")["room"]
        by_id = {client.sid: client for client in clients}

        def send(id, event, *args):
            ack = by_id[id].call(event, (room, *args), timeout=PATIENCE)
            assert ack["ok"], ack

        for id in by_id:
            send(id, "READY_FOR_GAME")
        # This client runs each handler in a thread of its own, so events may swap places.
        # Only those that ask for a move matter here, and one at a time is under way.
        while (event := clients[0].receive(PATIENCE))[0] != "WINNER":
            match event:
                case "START_GAME", _, players:
                    for id in players:
                        send(id, "CHOSE_STOCKS", {"HardSteel_PLC": 1, "DryOil_PLC": 1})
                case "ROLE_THE_HIGHEST_DICE", players:
                    for id, player in players.items():
                        send(id, "ROLE_THE_HIGHEST_DICE", [player["playerIndex"], 1])
                case ("START_ROUND", _, id) | ("NEXT_TURN", id):
                    send(id, "ROLE_THE_DICE", [6, 6])
                case "CHOOSE_PATH" | "CHOOSE_LOT" as question, id, offer:
                    send(id, question, offer[0])

        assert event[1] in by_id
        while (other := clients[1].receive(PATIENCE))[0] != "WINNER":
            pass
        assert other == event
