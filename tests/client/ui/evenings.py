"""Tables in the middle of an evening: a round has been played, and has cost the viewer a pawn."""

from tests.client.ui.tables import SetUp
from tock_client.consoles.screen.drawing.table import draw_table
from tock_protocol.messages.fields import TableSettings
from tock_protocol.messages.update import Match

# By the number of players: a position, then the moves made from it.
_ROUNDS = {
    4: (
        "b2,c10,ah3,ah4/c3/b9,d2,ch4/a3,c4,dh4",
        ["d 3C a3-a6", "a 2D b2-b4", "b KC camp-b18", "c JS d2=a6", "d 6H c4-c10"],
    ),
    6: (
        "a11,c9,d5,ah4/c12/a3,ch4/e2/d2,eh3,eh4/f14,c17",
        [
            "a 2D a11-a13",
            "b KC camp-b18",
            "c 5S a3-a8",
            "d fold 4S 9H",
            "e 10H d2-d12",
            "f 6H c17-d5",
        ],
    ),
    8: (
        "a11,c9,d5,ah4/d8/a3,ch4/e2/f3,eh3,eh4/h14/h2,gh3/c17",
        [
            *("a 2D a11-a13", "b KC camp-b18", "c 5S a3-a8", "d fold 4S 9H", "e 10H f3-f13"),
            *("f 2S h14-h16", "g 3D h2-h5", "h 6H c17-d5"),
        ],
    ),
}


async def after_a_round(players=4, hand="AS 4D 7C QH", **others):
    position, turns = _ROUNDS[players]
    table = SetUp(position, hand, players=players, **others)
    await table.see(*turns)
    wins = (1, *[0] * (len(table.view.resolved.teams) - 1))
    table.change(match=Match(1, wins, None), settings=TableSettings(best_of=3))
    return table


def picture(table, size=(80, 24)):
    return draw_table(table.controls.scene(), table.reader.settings, *size)
