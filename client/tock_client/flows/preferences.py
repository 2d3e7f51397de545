"""The player's name, language and settings."""

from tock_client.flows.menus import Item, Menu
from tock_client.flows.user import User
from tock_client.words.language import _, language_name, languages, translate, yes_or_no
from tock_protocol.errors import N_, checked_name

_SWITCHES = {
    "bell": (N_("Sound on my turn: {on}"), ""),
    "animate": (N_("Pawns walk their path: {on}"), ""),
    "play_forced": (
        N_("Play forced moves for me: {on}"),
        N_("When you must fold, or have only one move, it is played after a moment."),
    ),
    "notation": (N_("Moves as squares: {on}"), N_("'b3→b8' in place of 'moves 5'.")),
    "numbers": (N_("Numbers on the squares: {on}"), ""),
    "ascii": (N_("ASCII only: {on}"), N_("For a terminal that draws the board badly.")),
}
_THEMES = {"dark": N_("dark"), "light": N_("light"), "contrast": N_("high contrast")}


async def ask_name(user: User) -> str | None:
    console, present = user.console, user.profile.name
    question = _("What is your name? The other players will see it.")
    while (typed := await console.text(f"{question} [{present}]")) is not None:
        with console.or_notice():
            user.change_setting("name", checked_name(typed or present))
            return user.profile.name
    return None


async def choose_language(user: User) -> None:
    # A profile with no folder is a guest's, whose system is not this one.
    items = [Item(_("as the system"), "")] if user.profile.home else []
    items += [Item(language_name(code), code) for code in languages()]
    present = user.profile.settings.language
    if (code := await user.console.choose(_("Which language?"), items, present)) is not None:
        user.change_setting("language", code or None)


async def edit_settings(user: User) -> None:
    console, settings, chosen = user.console, user.profile.settings, None
    while chosen := await console.menu(lambda: _menu(user), chosen):
        if chosen == "name":
            await ask_name(user)
        elif chosen == "language":
            await choose_language(user)
        elif chosen == "theme":
            themes = [Item(translate(label), theme) for theme, label in _THEMES.items()]
            if theme := await console.choose(_("Which colours?"), themes, settings.theme):
                user.change_setting("theme", theme)
        else:
            user.change_setting(chosen, not getattr(settings, chosen))


def _menu(user: User) -> Menu[str]:
    settings, adjustable = user.profile.settings, user.console.adjustable
    known = settings.language in languages()
    language = language_name(settings.language or "") if known else _("as the system")
    items = [
        Item(_("Back"), ""),
        Item(_("Name: {name}", name=user.profile.name), "name", _("Used from your next table on.")),
        Item(_("Language: {language}", language=language), "language"),
    ]
    for setting, (label, help) in _SWITCHES.items():
        if setting in adjustable:
            on = yes_or_no(getattr(settings, setting))
            items.append(Item(_(label, on=on), setting, translate(help)))
    if "theme" in adjustable:
        theme = translate(_THEMES.get(settings.theme, _THEMES["dark"]))
        items.append(Item(_("Colours: {theme}", theme=theme), "theme"))
    return Menu(_("Settings"), items)
