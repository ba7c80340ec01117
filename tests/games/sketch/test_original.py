"""What the page says of relaysketchgame/relaysketch fits the names in its notes and its program."""

import re

from gamenight.adapters.messages import event_name
from gamenight.games.sketch.published.messages import INCOMING, OUTGOING
from tests.support.programs import ROOT

IN_THE_NOTES = {
    *("SUBMITNAME", "SUBMITTEAM", "NAMEACCEPTED", "GAMEFRAME", "TEAMVIEW", "ALLIN"),
    *("GIVECATEGORY", "GIVEWORD", "SEND", "START", "send", "ANSWERCORRECT", "ANSWERWRONG"),
    *("SCORE", "OUT", "RESTART", "YES", "NO", "AFULL", "BFULL"),
    *("ACANVAS", "ARECEIVE", "AANSWERSHEET", "BANSWERSHEET", "Aanswer", "Banswer"),
}
ONLY_IN_THE_PROGRAM = {
    *("PASS", "SEQUENCE", "NORESTART", "BCANVAS", "BRECEIVE"),
    *("BOUT", "MESSAGE", "STOP", "USEROUT"),
}


def listed(after):
    page = (ROOT / "docs/games/sketch.md").read_text(encoding="utf-8")
    return set(re.findall(r"`(\w+)`", re.search(rf"{after}: (.*?)\.", page)[1]))


def test_every_name_is_the_originals_and_the_page_says_which_only_its_program_has():
    served = {event_name(kind) for kind in (*INCOMING, *OUTGOING)}
    assert IN_THE_NOTES <= served <= IN_THE_NOTES | ONLY_IN_THE_PROGRAM
    assert listed("and served here") == ONLY_IN_THE_PROGRAM & served
    assert listed("and not served") == ONLY_IN_THE_PROGRAM - served
