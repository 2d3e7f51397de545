"""The lessons of `tock learn`, as data. The learner sits at `a`, under the default rules."""

from typing import NamedTuple

from tock_protocol.errors import N_


class Lesson(NamedTuple):
    title: str
    task: str
    position: str
    hand: str
    solutions: tuple[str, ...]  # any move that leaves the same position as one of these is right
    praise: str
    correction: str = ""  # needless where only one move is legal


INTRODUCTION = (
    N_(
        "Tock is a race. You have four pawns, which begin in your camp. Each must go clockwise "
        "round the board, then turn into your home: the four circles in your arm of the board."
    ),
    N_(
        "There are no dice. On your turn you play one card, and it moves a pawn. Your partner "
        "sits opposite you, and the first team with all its pawns home wins."
    ),
    N_("You are side A. Each square has a side's letter and a number: after a18 comes b1."),
)

LESSONS = (
    Lesson(
        N_("Starting"),
        N_(
            "Your pawns wait in camp. Only an ace or a king can start one, onto your square 18. "
            "Play your king."
        ),
        "-/-/-/-",
        "5S 9D KH",
        ("KH camp-a18",),
        N_("Your pawn is on its 18, ready to go round."),
    ),
    Lesson(
        N_("Capturing"),
        N_(
            "A number card moves a pawn that many squares. Land on a pawn, and it goes back to "
            "its camp. Find the card that takes Papi's pawn on b6."
        ),
        "b1/b6/-/-",
        "3C 5S 8H",
        ("5S b1-b6",),
        N_("Papi must start that pawn again. Beware: you can take friends too."),
        N_(
            "Passing a pawn, or stopping short, does nothing to it. From b1 to b6 is 5 squares: "
            "play the 5."
        ),
    ),
    Lesson(
        N_("The protected 18"),
        N_(
            "A pawn on its own 18 is safe, and nobody can pass it. Papi's is on b18, so your 6 "
            "cannot be played. Go as near to it as you can."
        ),
        "b14/b18/-/-",
        "2S 3H 6D",
        ("3H b14-b17",),
        N_("A pawn left on its 18 is a wall, for friends and foes alike."),
        N_("That is legal, but the 3 goes nearer: to b17, just behind Papi."),
    ),
    Lesson(
        N_("The backward 4"),
        N_(
            "A 4 moves backward. Your home opens from square 16, just behind your 18. Use the 4 "
            "to save a whole lap."
        ),
        "a18/-/-/-",
        "3S 4D 10H",
        ("4D a18-a14",),
        N_("From a14, a 3, 5 or 6 takes that pawn straight home."),
        N_("That way your home is a whole lap off. Play the 4, and back up to a14."),
    ),
    Lesson(
        N_("The 7"),
        N_(
            "A 7 is shared among your pawns, a part at a time. Take two pawns at once: 3 steps "
            "from b1, and 4 steps from c3."
        ),
        "b1,c3/b4/-/c7",
        "7H 9C",
        ("7H b1-b4 c3-c7",),
        N_("All seven steps must be spent, and each part can capture."),
        N_(
            "That leaves a pawn standing. Pick the 7. Give 4 steps to the pawn on c3, then 3 to "
            "the pawn on b1."
        ),
    ),
    Lesson(
        N_("The jack"),
        N_(
            "A jack swaps your pawn with one of another colour. Hugo's pawn on a12 is at the door "
            "of your home. Take its place."
        ),
        "b2/c9/-/a12",
        "3D JS",
        ("JS b2=a12",),
        N_("You have gained nearly a lap. Protected pawns cannot be swapped."),
        N_("That leaves you far from home. Pick the jack, then the swap with a12."),
    ),
    Lesson(
        N_("The queen"),
        N_(
            "A queen moves 12 and sweeps: she takes every pawn that she passes, even your own. "
            "Take two pawns with one card."
        ),
        "b1/b5/-/b9",
        "8C QH",
        ("QH b1-b13",),
        N_("Both are back in camp. Always look at a queen's path first."),
        N_("The 8 takes only the pawn that it lands on. The queen takes all that she passes."),
    ),
    Lesson(
        N_("Coming home"),
        N_(
            "A pawn turns in from your 16 when the count fits exactly. Pawns cannot jump inside, "
            "so fill the far end first. Reach ah4."
        ),
        "a14/-/-/-",
        "3S 6H 9D",
        ("6H a14-ah4",),
        N_("That pawn is safe for good, and leaves room for the others."),
        N_("From a14 it is 2 squares to the 16, and 4 more to the far end. Play the 6."),
    ),
    Lesson(
        N_("Missing your home"),
        N_(
            "If the count does not fit, the pawn passes its home and goes round again. An 8 is "
            "too much for a15. Play it with your other pawn."
        ),
        "a15,c2,ah4/-/-/-",
        "8S",
        ("8S c2-c10",),
        N_("The pawn on a15 can wait for a 2 or a 3."),
        N_(
            "That pawn would have to go round again. Choose the other move of the 8: the pawn on "
            "c2."
        ),
    ),
    Lesson(
        N_("The exchange"),
        N_(
            "After each deal, partners give each other one card, without a word. Mémé has no pawn "
            "out. Give her a card that starts one."
        ),
        "a18,b5/c3/-/d9",
        "3H 5D 9C KS KH",
        ("give KS", "give KH"),
        N_("Now Mémé can start. This card is all that partners may tell each other."),
        N_("With all her pawns in camp, Mémé could not use that card. Give her a king."),
    ),
    Lesson(
        N_("Folding"),
        N_(
            "If you can play a card you must, even to your harm. Here no card starts a pawn, so "
            "you lay down your hand."
        ),
        "-/b18/c18/d4",
        "3S 6D 9C",
        ("fold",),
        N_("You are out until the next deal. It happens to everyone."),
    ),
    Lesson(
        N_("For your partner"),
        N_(
            "Once your four pawns are home, your cards move your partner's. Bring Mémé's last "
            "pawn home, and win."
        ),
        "ah1,ah2,ah3,ah4/b9/c15,ch2,ch3,ch4/d5",
        "2H 5S",
        ("2H c15-ch1",),
        N_("All eight pawns are home: you and Mémé win!"),
        N_("The 5 does not fit, and sends her round again. The 2 fits exactly."),
    ),
)
