"""The page of a game: the score, the board, the sentences, the hand and the buttons."""

from typing import NamedTuple

from tock_client.consoles.page.drawing.board import draw_board
from tock_client.consoles.page.drawing.players import nameplates_of, sign_of
from tock_client.consoles.page.drawing.templates import render
from tock_client.consoles.page.messages import Drawn
from tock_client.flows.menus import Menu
from tock_client.play import keys
from tock_client.play.keys import Control
from tock_client.play.scene import CardFace, Marks, Scene, Standing
from tock_client.words.cards import card_sign, card_tersely
from tock_client.words.language import _, plural
from tock_client.words.lines import Line
from tock_client.words.moves import capital

_RECENT_LINES = 12
_USUAL_HAND = 5
_LETTERS_ON_A_CARD = 12
_ICONS = {keys.LOG.keys: "log", keys.HELP.keys: "help"}
# Others are waiting for these, so they have a row of their own.
_REQUESTS = {keys.GIVE_SEAT.keys, keys.DECLINE_SEAT.keys, keys.MOVE_FOR.keys}
_MOST_LETTERS_BESIDE_ICONS = 20


class Button(NamedTuple):
    label: str
    tap: str
    style: str = ""
    icon: str = ""


class Team(NamedTuple):
    seats: tuple[str, ...]
    names: str
    home: str
    share: float
    leads: bool


class Look(NamedTuple):
    """How one guest is shown any table."""

    shared: bool = False
    numbered: bool = False


def draw_table(scene: Scene, look: Look) -> Drawn:
    if scene.call and not scene.choices:
        # A card that is given or thrown away moves nothing.
        scene.marks = Marks(trail=scene.marks.trail, fallen=scene.marks.fallen)
    corner: list[Button] = []
    requests: list[Button] = []
    buttons: list[Button] = []
    for control in (control for control in scene.controls if control.button):
        button = _button(scene, control)
        if control == keys.MENU.worded():
            corner.append(button._replace(icon="menu"))
        elif control.keys == keys.BACK.keys and not scene.live:
            corner.append(button._replace(icon="back"))
        elif not look.shared:
            (requests if control.keys in _REQUESTS else buttons).append(button)
    labelled = [button for button in buttons if not button.icon]
    if sum(len(button.label) for button in labelled) > _MOST_LETTERS_BESIDE_ICONS:
        buttons = labelled
    if scene.live:
        buttons.sort(key=lambda button: (bool(button.style), not button.icon))
    return _draw(scene, look, corner=corner, requests=requests, buttons=buttons)


def draw_table_menu(
    menu: Menu[object], scene: Scene, cursor: int | None, notice: str, look: Look
) -> Drawn:
    """A short menu under the board: after a game, or a lesson."""
    scene.state = Line(menu.title.removeprefix(scene.result).strip())
    scene.detail = Line(notice, "warning")
    if scene.live:  # a review's hand is part of what is looked at
        scene.cards_title = ""
    first = menu.place_of(None)
    buttons = [
        Button(
            item.label,
            f"item {place}",
            "primary" * (place == first) + " cursor" * (place == cursor),
        )
        for place, item in menu.choices.items()
    ]
    if look.shared:
        return _draw(scene, look, corner=[Button(_("Leave"), "key escape", icon="back")])
    saving = _("Save the record") if scene.story else ""
    return _draw(scene, look, buttons=buttons, menu=True, saving=saving)


def _draw(scene: Scene, look: Look, **controls: object) -> Drawn:
    view, players = scene.view, nameplates_of(scene)
    star, wins = view.resolved.sides > 4, [team.wins for team in scene.teams]
    lesson = scene.live and not view.deal
    styles = {
        "star": star,
        "shared": look.shared,
        "dimmed": scene.dimmed,
        "counting": bool(scene.counts),
        "many-cards": len(scene.cards) > _USUAL_HAND,
        "asked": bool(scene.call),
        "reading": bool(scene.text) and not lesson,
    }
    nothing = {"corner": [], "requests": [], "buttons": [], "menu": False, "saving": ""}
    html = render(
        "table.html",
        scene=scene,
        styles=[style for style, holds in styles.items() if holds],
        teams=[] if lesson else [_team(scene, team) for team in scene.teams],
        wins="" if None in wins else " – ".join(map(str, wins)),
        board=draw_board(scene, players, numbered=look.numbered or scene.numbered),
        star=star,
        players=players,
        recent=scene.log[-_RECENT_LINES : None if scene.live else -1],
        seconds=scene.seconds_left is not None and _("{count} s", count=scene.seconds_left),
        choices=scene.choices if len(scene.choices) > 1 else (),
        steps=_("Steps"),
        holds_cards=bool(scene.cards_title),
        cards=[(face, sign_of(face.card), _legend(scene, face)) for face in scene.cards],
        **nothing | controls,
    )
    return Drawn(html, _("Your turn - Tock") if scene.call else "Tock")


def _legend(scene: Scene, face: CardFace) -> str:
    if face.why_not and not face.playable:
        return face.why_not
    fits = len(face.does) <= _LETTERS_ON_A_CARD
    return face.does if fits else card_tersely(scene.view.resolved, face.card)


def _button(scene: Scene, control: Control) -> Button:
    label, primary = capital(control.label), "enter" in control.keys
    chosen = [face.card for face in scene.cards if face.chosen]
    if primary and chosen and control.label in (_("play"), _("give"), _("discard")):
        label = f"{label} {card_sign(chosen[0])}"
    style = "primary" if primary or control.keys == keys.GIVE_SEAT.keys else ""
    return Button(label, f"key {control.keys[0]}", style, _ICONS.get(control.keys, ""))


def _team(scene: Scene, team: Standing) -> Team:
    home = plural("{count} home", "{count} home", team.home)
    if len(scene.teams) > 2 and team.wins is not None:
        home = f"{home} · ★ {team.wins}"
    return Team(team.seats, team.names, home, round(team.share, 3), team.leads)
