"""The 69 fields: where each leads, what it does and what it says."""

from typing import Literal

import msgspec

Kind = Literal["money", "exchange", "race", "auction"]


class Field(msgspec.Struct, frozen=True):
    number: int
    kind: Kind
    money: int
    text: str
    leads_to: tuple[int, ...]


_TURNS = {1: 5, 2: 22, 3: 37, 4: 55, 9: 13, 10: 9, 11: 10, 12: 11, 21: 2, 36: 3}
_TURNS |= {41: 45, 42: 41, 43: 42, 44: 43, 54: 4, 69: 1}
_FORKS = {31: (32, 44), 64: (65, 12)}

_FIELDS: tuple[tuple[int | Kind, str], ...] = (
    (5_000, "You find your old piggy bank. It is full."),
    (-170_000, "You have the moat heated."),
    (-50_000, "You hire an orchestra as your alarm clock."),
    (-100_000, "You buy a lighthouse to read by."),
    (-50_000, "Your goldfish gets a butler."),
    (10_000, "Your doodle wins an art prize."),
    (-100_000, "You order snow for your summer party."),
    (-50_000, "You tip the whole street."),
    ("exchange", "The stock exchange opens."),
    (10_000, "The tax office apologises, with a cheque."),
    (50, "A coin turns up in the sofa."),
    (5_000, "A magazine pays to photograph your shed."),
    (-100_000, "You have a slide built from bed to breakfast."),
    (-50_000, "Your hedges are trimmed into dinosaurs."),
    (-50_000, "You fly in one perfect pancake."),
    (-50_000, "Your parrot takes singing lessons."),
    (50, "You return the empty bottles."),
    (-100_000, "You rent a stadium for hide-and-seek."),
    (-50_000, "You have your shoelaces gilded."),
    (50_000, "Your terrible novel is a bestseller."),
    (50, "A neighbour pays back an old loan."),
    (-50_000, "You send postcards by private balloon."),
    (10_000, "Your pumpkin takes first prize."),
    ("exchange", "The trading bell rings."),
    (-100_000, "You buy an island. It is gone at high tide."),
    (-50_000, "You fill the pool with lemonade."),
    (-40_000, "Your tortoise gets a racing coach."),
    (-50_000, "You commission a statue of your sandwich."),
    (-70_000, "You have the tree house fitted with a lift."),
    (-50_000, "You buy every ticket to hear the film better."),
    ("race", "The horses are at the gate."),
    (-150_000, "You fund a search for the end of the rainbow."),
    (50, "You win the cake raffle."),
    (-30_000, "Your umbrella gets its own chauffeur."),
    ("race", "It is derby day."),
    (-30_000, "You have the lawn combed."),
    (10_000, "Your cat lands an advert."),
    (50, "There is money in last winter's coat."),
    (-5_000, "You return a library book, forty years late."),
    (-50_000, "You celebrate Tuesday with fireworks."),
    (-70_000, "You order a life-size chocolate elephant."),
    (200_000, "You dig a pond and strike treasure."),
    ("auction", "The auctioneer lifts the hammer."),
    (-80_000, "You buy a castle's ghost, but not the castle."),
    (250, "Passers-by pay for your whistling."),
    (50, "The ticket machine gives too much change."),
    (-100_000, "You buy a yacht."),
    (-100_000, "You buy a yacht to tow the yacht."),
    (-100_000, "You dig a lake for the yachts."),
    (-100_000, "You order waves for the lake."),
    (-100_000, "You hire a crew, all of them captains."),
    (-100_000, "The captains need hats."),
    (-100_000, "Both yachts sink at the launch party."),
    (-200_000, "You have them raised by submarine."),
    (-40_000, "You knit scarves for a whole zoo."),
    (70_000, "Your junk turns out to be antique."),
    ("exchange", "The brokers are shouting."),
    (10_000, "You are the shop's millionth customer."),
    (-60_000, "You build a railway to the fridge."),
    (-60_000, "You have your house turned to face the sun."),
    (50, "Grandma slips you pocket money."),
    (-100_000, "You open a ski school in the desert."),
    (-100_000, "You make a film about drying paint."),
    (-200_000, "You book a picnic in orbit."),
    (-50_000, "Your teddy bear travels first class."),
    (-50_000, "You pave the drive with marbles."),
    (-10_000, "You buy ice cream for the whole beach."),
    (-10_000, "You have your crossword solved by professors."),
    (-100_000, "You throw a parade for coming home."),
)


def _field(number: int, effect: int | Kind, text: str) -> Field:
    leads_to = _FORKS.get(number) or (_TURNS.get(number, number + 1),)
    if isinstance(effect, int):
        return Field(number, "money", effect, text, leads_to)
    return Field(number, effect, 0, text, leads_to)


BOARD = {number: _field(number, *row) for number, row in enumerate(_FIELDS, 1)}
