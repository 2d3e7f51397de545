"""The commands that print and end with no loop, which would take half their time to load."""

import click

from tock_client.history.grades import grade_key
from tock_client.history.improvement import MOST
from tock_client.history.results import own_games, results_of
from tock_client.launch.flags import Flags, json_flag, output_flags
from tock_client.launch.printing import print_json, print_lines
from tock_client.words.lines import Line
from tock_client.words.results import results_in_words
from tock_client.words.rules import catalogue, rules_in_full
from tock_protocol.programs.flags import rules_flags
from tock_protocol.rules.model import RuleSet
from tock_protocol.rules.resolve import resolve

commands = click.Group()


@commands.command("rules")
@output_flags
@rules_flags
def explain_rules(flags: Flags, rules: RuleSet) -> None:
    """Explain a rule set, and list the presets and options."""
    print_lines(flags, [*rules_in_full(rules, resolve(rules)), Line(), *catalogue()])


@commands.command()
@click.option("--name", metavar="NAME", help="Count only the games played under this name.")
@output_flags
@click.option("--review", "reviews", is_flag=True, help="First review your latest games.")
@json_flag
def stats(flags: Flags, reviews: bool, as_json: bool) -> None:
    """Show your games and wins, and whether your play is improving."""
    games = flags.past_games()
    own = own_games((game.heading for game in games), flags.name)
    if reviews:
        from tock_client.launch.reviews import review_with_a_bar

        wanted = set(map(grade_key, own[: 2 * MOST])) - flags.profile().grades().keys()
        for game in (game for game in games if grade_key(game.heading) in wanted):
            with flags.passing_over():
                review_with_a_bar(flags, game.read())
    grades = {}
    with flags.passing_over():
        grades = flags.profile().grades()
    results = results_of(own, grades)
    if as_json:
        print_json(results)
    else:
        print_lines(flags, results_in_words(results))
