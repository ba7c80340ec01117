"""What can be typed besides moves."""

from collections.abc import Mapping

from gamenight_client.client import Client

USAGE = {
    "say": "say TEXT        chat",
    "rename": "rename NAME     change your name; the host may also type rename OLD = NEW",
    "team": "team NAME       change to that team, before the start",
    "rematch": "rematch         ask to play the next match, also from the bench",
    "decline": "decline         sit the next match out",
    "bot": "bot [NAME]      add a bot: {bots} (host)",
    "remove": "remove WHO      remove a bot or a person, by name or seat (host)",
    "start": "start           begin without the free seats (host)",
    "next": "next            go on from a reveal (host)",
    "pause": "pause           stop the clocks, bots and moves (host)",
    "resume": "resume          let them go on (host)",
    "end": "end             end the match, which then counts for nobody (host)",
    "approve": "approve NAME    give that place to whoever asks for it (host)",
    "refuse": "refuse NAME     do not (host)",
    "hide": "hide [N]        list the players' texts and pictures, or hide one of them (host)",
    "quit": "quit            leave the seat",
    "help": "help            this list; Enter alone shows the table again",
}

Request = tuple[str] | tuple[str, Mapping[str, object]]


def request_for(client: Client, word: str, rest: str) -> Request | None:
    """For a command that is just an event to the room."""
    match word, rest:
        case ("say", text):
            return "room:chat", {"text": text}
        case ("rename", names):
            old, _, new = names.rpartition(" = ")
            return "room:rename", {"to": new, "name": old or None}
        case ("team", name):
            teams = {team.lower(): team for team in client.rules.teams.names}
            return "room:team", {"team": teams.get(name.lower(), name)}
        case ("bot", name):
            return "room:add_bot", {"bot": name or client.rules.best_bot}
        case ("remove", who):
            return "room:kick", _seat_or_name(client, who)
        case ("start" | "end", ""):
            return (f"room:{word}",)
        case ("pause" | "resume", ""):
            return "room:pause", {"paused": word == "pause"}
        case ("approve" | "refuse", name):
            return "room:approve", {"name": name, "approved": word == "approve"}
    return None


def _seat_or_name(client: Client, who: str) -> dict[str, object]:
    """A name comes first, since somebody may be called 2."""
    seats, people = (client.view.seats, client.view.people) if client.view else ([], [])
    if any(each.name.casefold() == who.casefold() for each in people):
        return {"name": who}
    for number, seat in enumerate(seats, 1):
        if who.casefold() in (str(number), seat.name and seat.name.casefold()):
            return {"seat": number}
    return {"name": who}
