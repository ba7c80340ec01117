"""Werewolf. Host it with: gamenight serve --game werewolf.py"""

from collections import Counter
from typing import Literal

from gamenight.kit import Begin, Chance, Done, Ended, Fact, Facts, Move, Phase, Say, Seat, State
from gamenight.kit import Answered, Area, Bar, Bars, Cell, Choices, Heading, Layout, Paragraph
from gamenight.kit import Game, Names, Options, View

Role = Literal["wolf", "seer", "villager"]


class Clocks(Options):
    seconds: int = 30
    talk_seconds: int = 90


class Village(State):
    options: Clocks
    roles: dict[Seat, Role] = {}
    alive: list[Seat] = []
    picks: dict[Seat, Seat] = {}  # whom each has picked in this night or vote
    seen: list[Seat] = []  # by the seer

    def living(self, *roles: Role) -> list[Seat]:
        return [seat for seat in self.alive if self.roles[seat] in roles]


class Dealt(Fact[Village], tag="dealt"):
    roles: list[Role]

    def apply(self, village: Village) -> None:
        village.roles = dict(enumerate(self.roles, 1))
        village.alive = list(village.roles)


class Picked(Fact[Village], tag="picked"):
    seat: Seat
    target: Seat

    def apply(self, village: Village) -> None:
        village.picks[self.seat] = self.target
        if village.phase == "night" and village.roles[self.seat] == "seer":
            village.seen.append(self.target)


class Settled(Fact[Village], tag="settled"):
    victim: Seat | None

    def apply(self, village: Village) -> None:
        village.alive = [seat for seat in village.alive if seat != self.victim]
        village.picks = {}


class Pick(Move):
    """A wolf's victim, the seer's suspect, or a vote."""

    target: Seat


def begin(village: Village, start: Begin, chance: Chance) -> Facts[Village]:
    roles: list[Role] = ["seer"]
    roles += ["wolf"] * (village.seats // 4)
    roles += ["villager"] * (village.seats - len(roles))
    chance.shuffle(roles)
    yield Dealt(roles)
    yield night(village)


def night(village: Village) -> Phase:
    awake = village.living("wolf", "seer")
    return Phase("night", awake, village.options.seconds, secret=True, chat=False)


def decide(village: Village, seat: Seat, move: Pick, chance: Chance) -> Facts[Village]:
    yield Picked(seat, move.target)
    if village.phase == "night" and village.roles[seat] == "seer":
        yield Say("seen", to=[seat], name=move.target, role=Say(village.roles[move.target]))
    yield Done(seat)


def phase_over(village: Village, chance: Chance) -> Facts[Village]:
    if village.phase == "talk":
        yield Phase("vote", village.alive, village.options.seconds)
    elif village.phase == "vote":
        yield Phase("verdict", seconds=6)
    else:
        yield from settle(village, chance)


def settle(village: Village, chance: Chance) -> Facts[Village]:
    at_night = village.phase == "night"
    pickers = village.living("wolf") if at_night else village.alive
    votes = Counter(village.picks[seat] for seat in pickers if seat in village.picks)
    most = [seat for seat in votes if votes[seat] == max(votes.values())]
    # Wolves who disagree still bite. A tied vote spares everybody.
    victim = chance.choice(most) if len(most) == 1 or (most and at_night) else None
    yield Settled(victim)
    if victim:
        yield Say("dead", name=victim, at_night=at_night, role=Say(village.roles[victim]))
    else:
        yield Say("spared")

    wolves = village.living("wolf")
    if not wolves or 2 * len(wolves) >= len(village.alive):
        yield Ended([s for s, role in village.roles.items() if (role == "wolf") == bool(wolves)])
    else:
        yield Phase("talk", seconds=village.options.talk_seconds) if at_night else night(village)


class VillageView(View):
    seat: Seat
    phase: str
    alive: list[Seat]
    roles: dict[Seat, Role]  # those that this seat knows
    votes: list[Seat]
    legal: list[Pick]


def view(village: Village, seat: Seat) -> VillageView:
    role, over = village.roles.get(seat), village.winners is not None
    allies = village.living("wolf") if role == "wolf" else [seat]
    known = {*allies, *(village.seen if role == "seer" else [])}
    hidden = [] if over else [each for each in village.alive if each not in known]
    spared = allies if village.phase == "night" else [seat]
    return VillageView(
        seat=seat,
        phase="over" if over else village.phase,
        alive=village.alive[:],
        roles={each: village.roles[each] for each in village.roles if each not in hidden},
        votes=sorted(village.picks.values()) if village.phase == "verdict" else [],
        legal=[Pick(each) for each in village.alive if each not in spared],
    )


def layout(view: VillageView, names: Names) -> Layout:
    role = view.roles.get(view.seat)
    areas: list[Area] = [Heading(Say(view.phase))]
    if role:
        areas.append(Paragraph(Say("you", role=Say(role), alive=view.seat in view.alive)))
    if view.phase == "verdict":
        tally = Counter(view.votes).most_common()
        areas.append(Bars([Bar(names[seat], votes, seat) for seat, votes in tally]))
    else:
        areas.append(Choices([Cell(names[each], Pick(each), each) for each in view.alive]))
    prompt = Say("pick", role=role if role and view.phase == "night" else "voter")
    notes = {seat: Say(role) for seat, role in view.roles.items()}
    return Layout([*areas, Answered()], prompt, notes=notes)


ENGLISH = {
    "title": "Werewolf",
    "about": "Wolves hide among you. Vote them out before they eat the village.",
    "rules": "Each night the wolves bite somebody, and the seer learns one person's role.\n\n"
    "By day you talk, and vote one person out. The village wins once all wolves are out; the "
    "wolves win once they are half of it.",
    **{"wolf": "wolf", "seer": "seer", "villager": "villager"},
    **{"night": "Night falls", "talk": "Who are the wolves? Talk it over", "over": "It is over"},
    **{"vote": "The village votes", "verdict": "The votes", "spared": "Nobody is out."},
    "you": "{alive, select, true {Your role: {role}} other {You are out. Do not tell!}}",
    "pick": "{role, select, wolf {Bite somebody} seer {Look at somebody} other {Vote}}",
    "seen": "You see {name}'s role: {role}.",
    "dead": "{name} ({role}) {at_night, select, true {was bitten} other {is voted out}}.",
}
GERMAN = {
    "title": "Werwolf",
    "about": "Unter euch sind Wölfe. Wählt sie hinaus, bevor sie das Dorf fressen.",
    "rules": "Jede Nacht beißen die Wölfe jemanden, und die Seherin erfährt eine Rolle.\n\n"
    "Am Tag redet ihr und wählt eine Person hinaus. Das Dorf gewinnt, wenn alle Wölfe draußen "
    "sind; die Wölfe gewinnen, wenn sie die Hälfte stellen.",
    **{"wolf": "Wolf", "seer": "Seherin", "villager": "Dorfbewohner"},
    **{"night": "Es wird Nacht", "talk": "Wer sind die Wölfe? Redet", "over": "Es ist vorbei"},
    **{"vote": "Das Dorf stimmt ab", "verdict": "Die Stimmen", "spared": "Niemand ist draußen."},
    "you": "{alive, select, true {Deine Rolle: {role}} other {Du bist draußen. Verrate nichts!}}",
    "pick": "{role, select, wolf {Beiß jemanden} seer {Sieh jemanden an} other {Stimm ab}}",
    "seen": "Du siehst die Rolle von {name}: {role}.",
    "dead": "{name} ({role}) wurde {at_night, select, true {gebissen} other {hinausgewählt}}.",
}

GAME = Game(
    id="werewolf",
    texts={"en": ENGLISH, "de": GERMAN},
    colour="purple",
    cover="🐺",
    seats=range(5, 17),
    default_seats=8,
    state=Village,
    begin=begin,
    decide=decide,
    phase_over=phase_over,
    view=view,
    layout=layout,
    public_options=("seconds", "talk_seconds"),
)
