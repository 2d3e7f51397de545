"""A newcomer's first page: one text box, for their name."""

from tock_client.consoles.page.console import PageConsole
from tock_client.flows.menus import Item
from tock_client.flows.tutorial import learn
from tock_client.flows.user import User
from tock_client.words.language import _, language_name, languages
from tock_protocol.errors import checked_name


async def welcome(user: User, console: PageConsole) -> None:
    settings = user.profile.settings
    while True:
        others = [
            Item(language_name(code), code) for code in languages() if code != settings.language
        ]
        question = _("What is your name? The other players will see it.")
        answer = await console.text_or(
            question, settings.name or "", [Item(_("Learn to play"), ""), *others]
        )
        with console.or_notice():
            match answer:
                case str(typed) if typed.strip():
                    return user.change_setting("name", checked_name(typed))
                case str():
                    console.notice(_("Type your name in the box first."))
                case Item(value=""):
                    await learn(user)
                case Item(value=language):
                    user.change_setting("language", language)
