"""A replay on the full screen."""

import math

import trio

from tock_client.consoles.screen.drawing.scene import CardFace, Scene
from tock_client.consoles.screen.drawing.table import draw_table
from tock_client.consoles.screen.scenes import title_of
from tock_client.consoles.screen.terminal import Terminal
from tock_client.play.replay import Replay
from tock_client.words.language import _
from tock_client.words.lines import Line

_SECONDS_A_MOVE = 0.9
_LOGGED = 40


async def show_replay(terminal: Terminal, replay: Replay) -> None:
    running = False
    terminal.show(lambda columns, rows: draw_table(replay_scene(replay, running), columns, rows))
    while True:
        key = "right"
        with trio.move_on_after(_SECONDS_A_MOVE if running else math.inf):
            key = str(await terminal.key()).lower()
        match key:
            case "escape":
                return
            case " ":
                running = not running
            case "left" | "right" | "enter":
                replay.step(-1 if key == "left" else 1)
            case "up" | "down":
                replay.to_deal(-1 if key == "up" else 1)
            case "home" | "end":
                replay.step(len(replay.moments) * (-1 if key == "home" else 1))
            case "x":
                replay.to_capture()
            case "tab":
                replay.next_seat()
            case "o":
                replay.open_hands = not replay.open_hands
        running &= not replay.at_end
        terminal.refresh()


def replay_scene(replay: Replay, running: bool) -> Scene:
    view, moment, narrator = replay.view(), replay.moment, replay.narrator
    scene = Scene(view, narrator.names, moment.position, title_of(view), live=False)
    scene.log = [
        replay.told(place) for place in range(max(0, replay.place - _LOGGED), replay.place + 1)
    ]
    if replay.open_hands:
        scene.text = [replay.hand(seat, replay.place) for seat in view.resolved.seats]
    else:
        scene.cards, scene.cards_title = list(map(CardFace, view.hand)), narrator.name(replay.seat)
    for part in moment.played.parts if moment.played else ():
        scene.marks.leave_trail(part)
    scene.marks.fallen = {victim.square: victim.seat for victim in moment.victims}
    place = _("{number} of {count}", number=replay.place + 1, count=len(replay.moments))
    ending = narrator.result(replay.heading.winners) if replay.at_end else ""
    scene.footer = [
        scene.log[-1],
        Line(f"{place}   {_('Space stop') if running else _('Space play')}   {ending}", "heading"),
        Line(_("←→ move  ↑↓ deal  X next capture  Tab seat  O open hands  Esc leave"), "faint"),
    ]
    return scene
