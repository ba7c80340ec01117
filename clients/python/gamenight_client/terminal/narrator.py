"""Tells what has changed in a room from one view to the next."""

from msgspec.structs import replace

from gamenight.engine.tables import TableView
from gamenight.kit.rules import NOBODY
from gamenight_client.client import Client
from gamenight_client.history import EventReader, ViewWithEvents
from gamenight_client.terminal.screen import Screen
from gamenight_client.terminal.tables import describe, new_lines, ranking, render
from gamenight_client.views import Party, Result, RoomView, Seat


def _table_changed(before: RoomView, now: RoomView) -> bool:
    if before.table and now.table:
        return _to_redraw(before.table) != _to_redraw(now.table)
    return bool(before.state != now.state)


def _to_redraw(table: TableView) -> TableView:
    """A redraw for each answer in a phase would break into what the player is typing."""
    if table.phase:
        table = replace(table, awaited=[], notes=[], phase=replace(table.phase, done=[]))
    return replace(table, log=[], told=0)


def _new_names(before: RoomView, now: RoomView) -> dict[str, str]:
    """By the old one. Whoever is renamed keeps their place among the people."""
    if len(before.people) != len(now.people):
        return {}
    present = {each.name for each in before.people} & {each.name for each in now.people}
    return {
        old.name: new.name
        for old, new in zip(before.people, now.people, strict=True)
        if replace(old, name=new.name) == new and not present & {old.name, new.name}
    }


def _claims_to_answer(party: Party) -> list[str]:
    hosts = (party.host, party.absent_host)
    return [name for name in party.claims if party.is_host or name in hosts]


class Narrator:
    def __init__(self, client: Client, screen: Screen) -> None:
        self._client, self._screen, self._url = client, screen, client.url
        self._last: RoomView | None = None
        self._party: Party | None = None
        self.names: list[str] = []
        self._history = EventReader()

    def tell(self, view: RoomView) -> bool:
        """True if the table has changed."""
        last, self._last = self._last, view
        new_names = _new_names(last, view) if last and last.room == view.room else {}
        for old, new in new_names.items():
            self._screen.say(f"{old} is now called {new}.", "dim")
        if last and (last.room, last.game, last.match) != (view.room, view.game, view.match):
            last = None
        if view.phase == "waiting":
            if not last or (last.phase, last.seats, last.host) != (
                "waiting",
                view.seats,
                view.host,
            ):
                self.show(view)
            return False
        if last is None:
            self.names = [each.name or f"Seat {n}" for n, each in enumerate(view.seats, 1)]
            self._history = EventReader()
            self._screen.say(f"At the table: {', '.join(self.names)}.", "bold")
            self._screen.say("Type say TEXT to chat, quit to leave, or help.", "dim")
            if not view.you:
                self._screen.say("You are on the bench for this match.", "yellow")
        else:
            for seat, (before, now) in enumerate(zip(last.seats, view.seats, strict=False)):
                if before.name not in new_names:
                    self._tell_presence(before, now)
                if now.name and not last.result:  # a finished match keeps its names
                    self.names[seat] = now.name
            for seat in range(len(self.names), len(view.seats)):  # those who have joined late
                self.names.append(view.seats[seat].name or f"Seat {seat + 1}")
        unread = self._history.unread(view.state) if isinstance(view.state, ViewWithEvents) else ()
        for sentence in describe(self._client.rules, unread, self.names):
            self._screen.say(sentence)
        for line in new_lines(last.table if last else None, view.table):
            self._screen.say(line, "yellow")
        was_paused = last is not None and last.paused
        if (view.result and not (last and last.result)) or (view.paused and not was_paused):
            self.show(view)
        elif was_paused and not view.paused:
            self._screen.say("The match goes on.", "bold")
        return last is None or bool(unread) or _table_changed(last, view)

    def tell_party(self, party: Party) -> None:
        last, self._party = self._party, party
        if party.absent_host and not (last and last.host == party.host):
            who = "You stand" if party.is_host else f"{party.host} stands"
            self._screen.say(f"{who} in for {party.absent_host} as host.", "yellow")
        elif last and last.absent_host and not party.absent_host:
            self._screen.say(f"{party.host} is the host.", "dim")
        told = _claims_to_answer(last) if last else []
        for name in (each for each in _claims_to_answer(party) if each not in told):
            answers = f"Type /approve {name} or /refuse {name}."
            self._screen.say(f"Somebody asks for {name}'s place. {answers}", "yellow")

    def tell_pause(self) -> None:
        advice = " Type /resume to go on." * self._client.is_host
        self._screen.say(f"The match is paused.{advice}", "bold yellow")

    def show(self, view: RoomView) -> None:
        if view.phase == "waiting":
            self._show_waiting_room(view)
            return
        game, viewer = self._client.rules, view.you or NOBODY
        self._screen.show(render(game, view.state, view.table, self.names, viewer, self._locate))
        if view.paused:
            self.tell_pause()
        if view.pause and self._client.is_host:
            self._screen.say("Type next to go on.", "dim")
        if view.result:
            self._show_result(view, view.result)

    def _show_result(self, view: RoomView, result: Result) -> None:
        say = self._screen.say
        if result.reason == "ended":
            say("The host has ended the match. It counts for nobody.", "bold yellow")
        else:
            for line in ranking(result.scores, self.names):
                say(line)
            say(f"Game over. {self._outcome(view, result.winners)}", "bold green")
        say(f"Replay: {self._url}/?match={view.match}")
        if view.you:
            say("Type rematch or quit.")
        else:
            say("Type rematch to play in the next match, or decline to stay on the bench.")

    def _locate(self, picture: str) -> str:
        return self._url + picture

    def _outcome(self, view: RoomView, winners: list[int]) -> str:
        if view.you in winners and self._client.played(view):
            return "You win!"
        names = " and ".join(self.names[seat - 1] for seat in winners)
        return f"{names} win{'s' * (len(winners) == 1)}." if winners else "Nobody wins."

    def _tell_presence(self, before: Seat, now: Seat) -> None:
        if before.name != now.name:
            news = f"{now.name} sits down." if now.name else f"{before.name}'s seat is free."
        elif now.bot and not before.bot:
            news = f"A bot plays on for {now.name}."
        elif before.online != now.online:
            news = f"{now.name} is {'back' if now.online else 'offline'}."
        else:
            return
        self._screen.say(news, "dim")

    def _show_waiting_room(self, view: RoomView) -> None:
        say = self._screen.say
        say("")
        say(f"Room {view.room} is waiting. Invite: {self._url}/?room={view.room}", "bold")
        for number, seat in enumerate(view.seats, 1):
            notes = " (you)" * (number == view.you) + " (host)" * (number == view.host)
            notes += f", team {seat.team}" if seat.team else ""
            say(f"  Seat {number}: {seat.name or 'free'}{notes}", "" if seat.name else "dim")
        if not view.you:
            say("  You are on the bench.", "yellow")
        hosting = "bot to add a bot, start to begin now, " * self._client.is_host
        teams = "team NAME to change sides, " * bool(self._client.rules.teams.names)
        say(f"Type {hosting}{teams}say TEXT to chat, or quit.", "dim")
