"""The player's name, language and settings."""

from tock_client.flows.console import Console, Item, Menu
from tock_client.flows.plan import yes_or_no
from tock_client.flows.saving import change_setting
from tock_client.profile.settings import account_name
from tock_client.words.language import _, explain, language_name, languages, use_language
from tock_protocol.errors import TockError, checked_name


async def ask_name(console: Console) -> str | None:
    present = console.settings.name or account_name()
    question = _("What is your name? The other players will see it.")
    while (typed := await console.text(f"{question} [{present}]")) is not None:
        try:
            change_setting(console, "name", checked_name(typed or present))
        except TockError as error:
            console.notice(explain(error))
        else:
            return console.settings.name
    return None


async def edit_settings(console: Console) -> None:
    settings, chosen = console.settings, None

    def menu() -> Menu[str]:
        language = (
            language_name(settings.language)
            if settings.language in languages()
            else _("as the system")
        )
        items = [
            Item(_("Back"), ""),
            Item(
                _("Name: {name}", name=settings.name or account_name()),
                "name",
                _("Used from your next table on."),
            ),
            Item(_("Language: {language}", language=language), "language"),
            Item(_("Bell on my turn: {on}", on=yes_or_no(settings.bell)), "bell"),
            Item(_("Pawns walk their path: {on}", on=yes_or_no(settings.animate)), "animate"),
            Item(
                _("ASCII only: {on}", on=yes_or_no(settings.ascii)),
                "ascii",
                _("For a terminal that draws the board badly."),
            ),
        ]
        return Menu(_("Settings"), items)

    while chosen := await console.menu(menu, chosen):
        if chosen == "name":
            await ask_name(console)
        elif chosen == "language":
            items = [
                Item(_("as the system"), ""),
                *(Item(language_name(code), code) for code in languages()),
            ]
            if (
                code := await console.choose(_("Which language?"), items, settings.language)
            ) is not None:
                change_setting(console, "language", code or None)
                use_language(settings.language)
        else:
            change_setting(console, chosen, not getattr(settings, chosen))
