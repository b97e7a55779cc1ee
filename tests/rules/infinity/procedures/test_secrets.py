"""Markers and lieutenants reach nobody else, by any route, until they are revealed."""

from random import Random

import pytest
from msgspec.structs import replace

from schiri_events.chain import Line
from schiri_events.proceedings import Revealed, Sealed
from schiri_events.record_file import read_record, write_record
from schiri_events.vocabulary import encode
from schiri_projections.history import History
from schiri_projections.view import view_of
from schiri_rules.bots.player import open_offers
from schiri_rules.bots.simulation import Simulation
from schiri_rules.infinity.troops.samples import HARBOUR_GUARD, RIDGE_COMPANY
from schiri_rules.infinity.troops.vocabulary import Trait, Weapon
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.engine import gate
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Draft, Refusal
from schiri_rules.registry import find_scenario

SCENARIOS = pytest.mark.parametrize("scenario", ["zombies", "data-heist", "bunkers"])
BOTH_MODES = pytest.mark.parametrize("mode", ["screen", "table"])
KEEPER, OTHER = 1, 2
STALKER = next(unit for unit in HARBOUR_GUARD.units if Trait.CAMOUFLAGE in unit.traits)
OPEN = tuple(replace(unit, traits=()) for unit in HARBOUR_GUARD.units if unit is not STALKER)[:7]
GHOST = replace(STALKER, name="Ghost", label="", points=20)
WRAITH = replace(
    STALKER,
    name="Wraith",
    label="",
    points=35,
    troop="heavy-infantry",
    stats=STALKER.stats | {"bs": 14, "arm": 3, "bts": -6, "w": 2},
    weapons=(Weapon.HMG.value, Weapon.SMOKE_GRENADES.value),
    traits=(Trait.CAMOUFLAGE.value, Trait.HACKER.value, Trait.NON_HUMAN.value),
)
# The same open models, points and WIP of the lieutenant; other markers, places in the list and lieutenant.
SECRETS = [((GHOST, *OPEN, WRAITH), "A1"), ((*OPEN[:3], WRAITH, GHOST, *OPEN[3:]), "A9")]


def send(game, seat, offer, answer):
    try:
        game.act(seat, offer.id, answer, f"a{game.history.seq}")
    except Refusal as refusal:
        return refusal.rule, refusal.text
    return None


def started(scenario, mode, units, lieutenant):
    game = Game.create(find_scenario(scenario), "twin", bytes(32), 2, mode, "server", None)
    for name in "Keeper", "Other":
        game.take_seat(name)
    for seat, army in (KEEPER, replace(HARBOUR_GUARD, units=units)), (OTHER, RIDGE_COMPANY):
        assert send(game, seat, open_offers(game, seat)[0], {"army": gate.as_json(army)}) is None
    for seat, answer in (
        (KEEPER, {}),
        (OTHER, {}),
        (KEEPER, {"lieutenant": lieutenant}),
        (OTHER, {"lieutenant": "B2"}),
    ):
        assert send(game, seat, open_offers(game, seat)[0], answer) is None
    return game


def without_hashes(event):
    if isinstance(event, Sealed):
        return replace(event, digest="")
    return replace(event, salt="") if isinstance(event, Revealed) else event


def appearance(game, since, draft):
    """All that the other side and the spectators are sent, or can ask for."""
    history, menu = game.history, game.menu(OTHER)
    previews = [game.preview(OTHER, offer.id, draft) for offer in menu.offers[:3] if offer.previews]
    lines = [without_hashes(event) for event in history.events[since:]]
    views = view_of(history, "B"), view_of(history, None)
    return lines, views, menu, previews, game.shared_menu(KEEPER), game.awaited(), game.outlook()


def has_told(game):
    topics = {"A8", "A9", "lieutenant-of-A"}
    return game.ended or not topics <= set(game.history.table.sealed.values())


def common_choice(games, seat, random, draft):
    """Something that the seat could do in both games."""
    first, second = (open_offers(game, seat) for game in games)
    twins = [(one, other) for one in first for other in second if one.id == other.id]
    quiet = [
        pair for pair in twins if pair[0].kind not in ("inf.lieutenants-order", "inf.reveal", "inf.end-turn")
    ]
    one, other = random.choice(quiet if quiet and random.random() < 0.93 else twins[:1])
    dragged = games[0].preview(seat, one.id, draft).answer if one.previews else None
    if dragged and "route" in dragged:
        return one, dragged
    answers = [answer for answer in one.suggestions if answer in other.suggestions]
    return (one, random.choice(answers)) if answers else (twins[0][0], twins[0][0].suggestions[0])


@SCENARIOS
@BOTH_MODES
def test_two_games_that_differ_only_in_one_sides_secrets_look_the_same(scenario, mode):
    compared = 0
    for seed in range(4):
        random, since = Random(seed), 0
        games = [started(scenario, mode, *secrets) for secrets in SECRETS]
        while not any(has_told(game) for game in games):
            draft = Draft(target=(random.randrange(2000, 10000), random.randrange(5000, 7000)))
            assert appearance(games[0], since, draft) == appearance(games[1], since, draft)
            since, compared = games[0].history.seq, compared + 1
            seat = games[0].awaited()[0].seat
            offer, answer = common_choice(games, seat, random, draft)
            assert send(games[0], seat, offer, answer) == send(games[1], seat, offer, answer)
    assert compared >= 30


def midgame(mode):
    game = started("zombies", mode, *SECRETS[1])
    while game.history.table.turn < 2:
        seat = game.awaited()[0].seat
        offer = open_offers(game, seat)[0]
        assert send(game, seat, offer, offer.suggestions[0]) is None
    assert not has_told(game)
    return game


def tells(data):
    return any(word in data for word in (b"Ghost", b"Wraith", b'"lieutenant-of-A":', b'"lieutenant":"A9"'))


@BOTH_MODES
def test_h1_nothing_sent_on_joining_or_reloading_holds_a_secret(mode):
    game = Game(History(midgame(mode).history.lines))
    game.recover()
    history = game.history
    assert tells(encode(view_of(history, "A")))
    menus = [(menu.offers, menu.barred) for menu in (game.menu(OTHER), game.shared_menu(KEEPER))]
    sent = [view_of(history, "B"), view_of(history, None), menus, game.outlook()]
    assert not tells(encode(sent) + write_record(history.lines))
    assert "lieutenant" not in view_of(history, "B").pieces["A9"].conditions


@BOTH_MODES
def test_h2_no_step_back_shows_a_secret(mode):
    history = midgame(mode).history
    steps = [view_of(history, side, at) for at in range(1, history.seq + 1) for side in ("B", None)]
    assert not tells(encode(steps))


def test_an_adjustment_does_not_unmask_a_marker():
    game = midgame("screen")
    adjust = next(offer for offer in game.menu(OTHER).offers if offer.kind == "kernel.adjust")
    change = {"kind": "casualties", "piece": "A8", "wounds": 1}
    assert send(game, OTHER, adjust, {"change": change, "reason": "Just asking"}) is None
    assert not tells(write_record(game.history.lines))


def test_afterwards_the_record_proves_that_the_secrets_were_fixed_from_the_start():
    armies = [replace(HARBOUR_GUARD, units=SECRETS[0][0]), RIDGE_COMPANY]
    lines = read_record(
        write_record(Simulation(find_scenario("zombies"), mode="table", armies=armies).play().history.lines)
    )
    report = audit(lines)
    assert (report.ok, report.unchecked) == (True, [])
    last = max(line.seq for line in lines if b"Wraith" in line.data)
    forged = [*lines[: last - 1], Line(last, lines[last - 1].data.replace(b"Wraith", b"Wrauth"), None)]
    assert last in [problem.seq for problem in audit(forged).problems]


def test_bots_do_not_always_name_the_lists_own_lieutenant():
    games = (Simulation(find_scenario("zombies"), seed, mode="table").play(6) for seed in range(6))
    assert len({game.history.table.notes["lieutenant-of-A"] for game in games}) > 1
