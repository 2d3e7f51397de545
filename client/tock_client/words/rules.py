"""A rule set explained, from the same data that the server plays."""

from collections.abc import Iterator

from tock_client.history.results import rules_label
from tock_client.words.cards import (
    card_briefly,
    card_in_full,
    kinds_of_effect,
    rank_letter,
    rank_name,
    uncapitalised,
)
from tock_client.words.language import _, listed, plural, translate
from tock_client.words.lines import Line, heading, row
from tock_client.words.surprises import notes_on
from tock_protocol.cards import JOKER
from tock_protocol.errors import N_
from tock_protocol.rules.model import Rules, RuleSet

PRESET_HELP = {
    "confrerie": N_(
        "The rule of la Confrérie: a 4 backs, a 7 splits, a jack swaps, a queen sweeps."
    ),
    "simple": N_("No special cards: every card counts its number. Good with young children."),
    "pioche": N_("Draw after each card, with jokers and a sweeping king. No hand is ever folded."),
    "faucheuse": N_(
        "The 7 splits and sweeps, the ace is 1 or 11, and a stuck player discards one."
    ),
    "dog": N_("The Swiss game: wild jokers, a sweeping 7, and hands that shrink from 6 to 2."),
    "keezen": N_("The Dutch game: the king only starts, the 7 splits in two, and no exchange."),
    "jackaroo": N_("The Gulf game: hands of 4, an ace of 1 or 11, and a 7 that splits in two."),
}

# Each option's label, and what it does.
_OPTIONS = {
    "draw": (
        N_("Draw cards"),
        N_("One deal only; then draw a card after each one played or discarded."),
    ),
    "ace-11": (N_("Ace is 1 or 11"), N_("The ace may also move 11, in place of the jack.")),
    "sweep-7": (
        N_("Sweeping 7"),
        N_("The 7 takes the pawns that it passes, and the queen no longer does."),
    ),
    "sweep-king": (
        N_("Sweeping king"),
        N_("The king takes the pawns that it passes, and the queen no longer does."),
    ),
    "push-5": (N_("Pushing 5"), N_("A 5 may push an opponent's pawn forward, even past its home.")),
    "centre": (
        N_("The centre"),
        N_("An ace, 2 or king takes a pawn from a corner to the centre, as a short cut."),
    ),
    "swap-any": (N_("Jack swaps any two"), N_("The jack swaps any two pawns, yours or not.")),
    "jokers": (N_("Jokers"), N_("Jokers start a pawn or move 18; then you draw and play again.")),
    "backward-home": (N_("Backing into home"), N_("A pawn may back into its home.")),
    "no-second-lap": (
        N_("No second lap"),
        N_("A pawn never passes its home: it waits for a card that fits."),
    ),
    "jack-11": (N_("Jack moves 11"), N_("The jack may also move 11.")),
    "discard-one": (
        N_("Discard one card"),
        N_("With no playable card, discard one card instead of the whole hand."),
    ),
    "pieu": (N_("The pieu"), N_("On its start, only a pawn that has just started is protected.")),
    "free-home": (
        N_("Home is a choice"),
        N_("Entering home is a choice: a pawn may go round again instead."),
    ),
    "no-self-capture": (
        N_("Never take your own"),
        N_("A pawn never takes a pawn of its own colour."),
    ),
    "no-exchange": (N_("No exchange"), N_("Partners exchange no cards.")),
    "skip-10": (N_("Skipping 10"), N_("After a 10, the next player discards instead of playing.")),
    "fast-start": (N_("Fast start"), N_("Everyone begins with one pawn already started.")),
    "dealer-each-deal": (
        N_("New dealer each deal"),
        N_("The next player becomes the dealer after every deal."),
    ),
    "swap-from-start": (
        N_("Swap from the start"),
        N_("You may swap your own pawn while it is protected on its start."),
    ),
    "no-passing": (N_("No passing"), N_("No pawn passes another, unless it sweeps it.")),
    "sweep-foes": (
        N_("Sweeps spare friends"),
        N_("A sweep passes over your team's pawns. It still takes where it lands."),
    ),
    "free-discard": (
        N_("Discard at will"),
        N_("You may always discard one card instead of playing."),
    ),
}
OPTION_LABELS = {name: label for name, (label, _help) in _OPTIONS.items()}
OPTION_HELP = {name: help for name, (_label, help) in _OPTIONS.items()}

LEVEL_HELP = {
    "easy": (N_("easy"), N_("Plays sensibly, and a child can beat it.")),
    "normal": (N_("normal"), N_("Plays as a practised person does.")),
    "hard": (N_("hard"), N_("Plans its whole hand, and remembers the cards laid down.")),
    "greedy": (N_("greedy"), N_("Takes the biggest gain now, with no thought for later.")),
    "random": (N_("random"), N_("Plays any legal move.")),
}


def level_name(level: str) -> str:
    return translate(LEVEL_HELP[level][0]) if level in LEVEL_HELP else level


def teams_in_words(team_size: int) -> str:
    return _("each for themself") if team_size == 1 else _("teams of {size}", size=team_size)


def label_in_words(label: str) -> str:
    """Of a preset and its options, such as `confrerie + draw`. A family's own name is kept."""
    preset, *options = label.split(" + ")
    if preset.rstrip("*") not in PRESET_HELP or not OPTION_LABELS.keys() >= set(options):
        return label
    name = preset.replace("confrerie", "confrérie").capitalize()
    return " + ".join([name, *(uncapitalised(translate(OPTION_LABELS[each])) for each in options)])


def rules_briefly(asked: RuleSet) -> str:
    return _(
        "{rules}, {players} players, {teams}",
        rules=label_in_words(rules_label(asked)),
        players=asked.players,
        teams=teams_in_words(asked.team_size),
    )


def cards_briefly(rules: Rules) -> list[Line]:
    """Only the cards that do more than count their number."""
    return [
        row(rank_letter(rank), card_briefly(rules, rank), 3)
        for rank, effects in rules.cards.items()
        if effects != (rank,)
    ]


def cards_in_full(rules: Rules) -> list[Line]:
    def label(rank: str) -> str:
        name = rank_name(rank)
        return rank if name == rank else f"{rank_letter(rank)} {name}"

    lines = [row(label(rank), card_in_full(rules, rank), 9) for rank in rules.cards]
    if kinds_of_effect(rules) & {"sweep", "split sweep"}:
        lines.append(Line(_sweeping(rules)))
    return lines


def rules_in_full(asked: RuleSet, rules: Rules) -> list[Line]:
    notes = [row("!", note, 2) for note in notes_on(asked, rules)]
    return [
        heading(rules_briefly(asked)),
        *notes,
        Line(),
        heading(_("The cards")),
        *cards_in_full(rules),
        Line(),
        heading(_("A game")),
        *(row("-", sentence, 2) for sentence in _course(rules)),
        Line(),
        heading(_("Moving")),
        *(row("-", sentence, 2) for sentence in _movement(rules)),
    ]


def catalogue() -> list[Line]:
    return [
        heading(_("Presets (--rules NAME)")),
        *(row(name, translate(text), 17) for name, text in PRESET_HELP.items()),
        Line(),
        heading(_("Options (--option NAME)")),
        *(row(name, translate(text), 17) for name, text in OPTION_HELP.items()),
    ]


def _course(rules: Rules) -> Iterator[str]:
    settings, in_teams = rules.settings, len(rules.teams) < len(rules.seats)
    yield (
        _("The first team with all its pawns home wins. Once yours are home, move a teammate's.")
        if in_teams
        else _("The first player with all four pawns home wins.")
    )
    packs = plural(
        "The game takes {count} pack of cards.",
        "The game takes {count} packs of cards.",
        rules.packs,
    )
    if JOKER in rules.cards:
        jokers = rules.packs * rules.jokers
        packs += " " + plural("It has {count} joker.", "It has {count} jokers.", jokers)
    yield packs
    yield _dealing(rules)
    if rules.exchanges:
        yield (
            _("After each deal, give one card to your partner, face down.")
            if len(rules.teams[0]) == 2
            else _("After each deal, give one card to your next teammate clockwise, face down.")
        )
    elif in_teams:
        yield translate(OPTION_HELP["no-exchange"])
    if "free-discard" in settings:
        yield _("On your turn, play a card or discard one, as you wish.")
    elif "discard-one" in settings:
        yield _("If you can play a card, you must. If you cannot, discard one.")
    else:
        yield _(
            "If you can play a card, you must. If you cannot, lay down your hand until the next "
            "deal."
        )


def _dealing(rules: Rules) -> str:
    first, later = rules.deal
    if "draw" in rules.settings:
        return _(
            "Everyone is dealt {first}, and draws a card after each one laid down.", first=first
        )
    hands = (
        _(
            "From one deal to the next, everyone is dealt {counts}. Then all the cards are "
            "shuffled, and it begins again.",
            counts=listed(map(str, rules.deals)),
        )
        if rules.deals
        else _(
            "Everyone is dealt {first}, then {later} at each later deal. When the cards run out, "
            "they are shuffled, and it begins again.",
            first=first,
            later=later,
        )
    )
    dealer = (
        translate(OPTION_HELP["dealer-each-deal"])
        if "dealer-each-deal" in rules.settings
        else _("The next player then becomes the dealer.")
    )
    return f"{hands} {dealer}"


def _movement(rules: Rules) -> Iterator[str]:
    def told(*options: str) -> list[str]:
        return [translate(OPTION_HELP[name]) for name in options if name in rules.settings]

    kinds = kinds_of_effect(rules)
    yield _(
        "A side has {squares} squares, and its pawns start on the last. They go clockwise, and "
        "always move the whole count.",
        squares=rules.squares,
    )
    yield from told("fast-start", "no-passing")
    yield (
        _(
            "Landing on a pawn of any other colour sends it back to its camp. A move that would "
            "take a pawn of its own colour cannot be made."
        )
        if "no-self-capture" in rules.settings
        else _("Landing on a pawn sends it back to its camp, whether it is a friend's or a foe's.")
    )
    yield (
        _("A pawn that has just started, or is in its home, cannot be taken, swapped or passed.")
        if "pieu" in rules.settings
        else _("A pawn on its own start, or in its home, cannot be taken, swapped or passed.")
    )
    yield from told("swap-from-start")
    yield from _coming_home(rules)
    yield from told("backward-home")
    if kinds & {"push", "push any"}:
        yield _("A pawn that is pushed never turns into its home.")
    if "centre" in kinds:
        yield _(
            "The corners are the squares {corner}. Any card takes your pawn from the centre to "
            "another corner.",
            corner=rules.shape.corner_square,
        )


def _coming_home(rules: Rules) -> Iterator[str]:
    square = rules.shape.entrance_square
    yield (
        _("A pawn may turn into its home from its {square} when the count fits.", square=square)
        if "free-home" in rules.settings
        else _("A pawn turns into its home from its {square} when the count fits.", square=square)
    )
    if not rules.entrance:
        yield _("A pawn that has just started cannot turn in: it must leave and come back first.")
    yield (
        translate(OPTION_HELP["no-second-lap"])
        if "no-second-lap" in rules.settings
        else _("When the count does not fit, the pawn passes its home and goes round again.")
    )


def _sweeping(rules: Rules) -> str:
    if "sweep-foes" in rules.settings:
        return _("A sweep takes every opponent's pawn that it passes, and spares your team's.")
    if "no-self-capture" in rules.settings:
        return _("A sweep takes every pawn that it passes, and cannot pass one of its own colour.")
    return _("A sweep takes every pawn that it passes, your own too.")
