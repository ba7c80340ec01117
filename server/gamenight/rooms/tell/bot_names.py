"""What built-in bots are called in a table that the server words. The app has the same names."""

from gamenight.kit.layout import Names
from gamenight.rooms.state.state import RoomMatch

NAMES = {
    "de": {
        "random": "Zufallsbot",
        "smart": "Schlaubot",
        "expert": "Profibot",
        "search": "Tüftelbot",
        "silly": "Quatschbot",
    },
    "es": {
        "random": "Bot aleatorio",
        "smart": "Bot listo",
        "expert": "Bot experto",
        "search": "Bot calculador",
        "silly": "Bot payaso",
    },
    "fr": {
        "random": "Bot aléatoire",
        "smart": "Bot malin",
        "expert": "Bot expert",
        "search": "Bot stratège",
        "silly": "Bot farfelu",
    },
    "ko": {
        "random": "무작위 봇",
        "smart": "똑똑한 봇",
        "expert": "고수 봇",
        "search": "수읽기 봇",
        "silly": "엉뚱한 봇",
    },
    "pt": {
        "random": "Bot aleatório",
        "smart": "Bot esperto",
        "expert": "Bot mestre",
        "search": "Bot estrategista",
        "silly": "Bot brincalhão",
    },
}


def names_in(language: str | None, match: RoomMatch) -> Names:
    if not (stems := NAMES.get(language or "")):
        return match.names
    return match.names | {
        seat: f"{stems[bot.kind]} {bot.number}"
        for seat, bot in match.bots.items()
        if bot.kind in stems
    }
