"""`schiri scenarios` and `schiri rules`."""

from typing import Annotated

import typer
from rich.table import Table

from schiri_rules.kernel.catalogue import RuleText, catalogue
from schiri_rules.kernel.scenario import MODES
from schiri_rules.registry import find_scenario, scenario_ids

from .console import AsJson, Lang, LangOption, console, print_json, scenario_named


def scenarios(lang: LangOption = Lang.EN, as_json: AsJson = False) -> None:
    """List the scenarios."""
    known = [find_scenario(name) for name in scenario_ids()]
    titles = {
        each.id: catalogue(each, lang.code).phrases.get(f"scenario.{each.id}", each.id) for each in known
    }
    if as_json:
        return print_json(
            [
                {"id": s.id, "title": titles[s.id], "game": s.game.id, "players": s.players, "modes": MODES}
                for s in known
            ]
        )
    table = Table("id", "title", "game", "players", box=None)
    for each in known:
        table.add_row(each.id, titles[each.id], each.game.id, "{}–{}".format(*each.players))
    return console.print(table)


def rules(
    scenario: Annotated[str | None, typer.Argument(help="Only this scenario and its base game.")] = None,
    lang: LangOption = Lang.EN,
    as_json: AsJson = False,
) -> None:
    """Print the rule catalogue."""
    chosen = [
        scenario_named(name, lang.code, as_json) for name in ([scenario] if scenario else scenario_ids())
    ]
    texts: dict[str, RuleText] = {}
    for each in chosen:
        # Where an outside scenario rewords a shared rule, the first wording stands.
        for rule, text in catalogue(each, lang.code).rules.items():
            texts.setdefault(rule, text)
    if as_json:
        entries = [
            {"id": rule, "title": t.title, "text": t.text, "reading": t.reading} for rule, t in texts.items()
        ]
        return print_json(entries)
    for rule, text in texts.items():
        console.print(f"{text.title} ({rule})", style="bold")
        console.print(text.text)
        console.print(f"{text.reading}\n" if text.reading else "", style="italic")
    return None
