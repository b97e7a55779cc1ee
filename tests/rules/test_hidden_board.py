"""Bots at the table, and the dry run on which they play."""

from dataclasses import replace
from random import Random

import pytest

from schiri_events.reasons import Acted
from schiri_events.values import Army, Profile
from schiri_projections.table import Table
from schiri_rules.bots.dry_run import DryRun
from schiri_rules.bots.player import FirstSuggestions
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.dice import D6
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.registry import find_scenario
from schiri_rules.warhammer.table import reports
from schiri_rules.warhammer.troops.vocabulary import GAME
from schiri_rules.warmaster.table.reports import Lose
from tests.rules.warhammer.test_hooks import pitched


def kinds(simulation):
    return {event.kind for event in simulation.play().history.events if isinstance(event, Acted)}


def test_a_dry_run_does_all_that_a_referee_does():
    battle = DryRun(Table(sides=("A", "B"), active="A"), Rulebook(), FirstSuggestions(), Random(1))
    seen = []

    async def procedure():
        seen.append((await battle.roll(D6, "any.rule")).total)
        seen.append(await battle.choose("B", "any.choice", ["left", "right"]))
        battle.score("A", 3, "any.rule")

    battle.run(procedure())
    assert seen == [Random(1).randint(1, 6), "left"] and battle.table.total("A") == 3


def test_warhammers_bots_report_the_fighting_of_any_scenario():
    wanted = {reports.ReportLosses.kind, reports.ReportBroken.kind, reports.ReportRally.kind}
    for seed in range(8):
        if not (wanted := wanted - kinds(Simulation(pitched(), seed, 2, "table"))):
            return
    pytest.fail(f"Never reported: {wanted}")


def test_warhammers_bots_need_only_names_and_points():
    army = Army(name="Levy", game=GAME, units=(Profile("Levy", points=100, models=20),) * 3)
    assert reports.ReportLosses.kind in kinds(Simulation(pitched(), 1, 2, "table", armies=[army]))


@pytest.mark.parametrize(("name", "report"), [("treasure-hunt", reports.ReportLosses), ("hill", Lose)])
def test_a_bot_does_not_send_a_report_that_is_doubted(name, report):
    scenario, rules = find_scenario(name), Rulebook()
    rules.doubts(report)(lambda *_: [Refusal("any.doubt")])
    doubting = Simulation(replace(scenario, rules=Rulebook(scenario.rules, rules)), 1, mode="table")
    assert report.kind in kinds(Simulation(scenario, 1, mode="table"))
    assert report.kind not in kinds(doubting) and doubting.game.ended and not doubting.objections["any.doubt"]
