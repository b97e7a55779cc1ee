"""No dispute is won against the whole table on a coin flip, and no slip of a finger costs a game."""

from dataclasses import replace

import pytest

from schiri_events import proceedings as pro
from schiri_events.reasons import Answered, Measured, Rolled, Ruled
from schiri_rules import registry
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.kernel.dice import D6
from schiri_rules.kernel.engine.narration import sentence
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Rulebook
from tests.rules.kernel.toy import TOY, Show


@pytest.fixture(autouse=True)
def with_a_search(toys):
    """An action that names nobody but its own side, and that no die can win."""
    rules = Rulebook()

    @rules.performs(Show)
    async def search(ref, side, _):
        dice = ref.rule("toy.searchers", 1)
        if ref.rule("toy.found", (await ref.roll(dice * D6, "toy.found")).total > 6 * dice):
            ref.score(side, 100, "toy.score")

    registry.register(replace(TOY, rules=rules))


def vote(game, *votes):
    for seat, agree in votes:
        game.do(seat, "kernel.vote", agree=agree)


def outcome(game):
    settled = game.history.ledger.motions[-1].outcome
    return settled.carried, settled.method


def challenge_own_search(game):
    game.do(1, Show.kind)
    game.challenge(1, game.last(Ruled, rule="toy.found"), "correct", value=True)


@pytest.mark.parametrize("disputes", ["umpire", "vote", "roll-off"])
@pytest.mark.parametrize("agree", [True, False])
def test_the_other_players_vote_on_a_challenge_to_ones_own_search(evening, disputes, agree):
    game = evening(disputes=disputes)
    challenge_own_search(game)
    vote(game, (2, False))
    assert (game.latest(pro.Polled).method, game.awaited()) == ("vote", [2, 3, 4])
    vote(game, (3, agree), (4, agree))
    assert (outcome(game), game.table.total("A")) == ((agree, "vote"), 100 * agree)


@pytest.mark.parametrize(("players", "votes"), [(2, []), (3, [(2, False), (3, True)])])
def test_where_nobody_upholds_it_the_dice_stand(evening, players, votes):
    game = evening(players=players)
    challenge_own_search(game)
    vote(game, (2, False), *votes)
    assert (outcome(game), game.lines(Rolled, rule="kernel.roll-off")) == ((False, "dice-stand"), [])


@pytest.mark.parametrize(
    ("line", "remedy", "method"),
    [
        (Measured, {"kind": "correct", "value": False}, "roll-off"),
        (Ruled, {"kind": "reread", "setting": "needed", "value": 12}, "roll-off"),
        (Ruled, {"kind": "correct", "value": False}, "dice-stand"),
        (Measured, {"kind": "strike"}, "dice-stand"),
        (Ruled, {"kind": "adjust", "change": {"kind": "points", "side": "A", "points": -1}}, "dice-stand"),
    ],
)
def test_a_roll_off_settles_a_measurement_or_a_reading_and_never_reverses_dice(evening, line, remedy, method):
    game = evening(players=2, needed=2)
    hit = game.attack()
    game.challenge(2, hit if line is Ruled else game.last(Measured), **remedy)
    vote(game, (1, False))
    assert outcome(game)[1] == method


@pytest.mark.parametrize("agree", [True, False])
def test_an_umpire_who_arrives_during_a_vote_can_rule(evening, agree):
    game = evening()
    challenge_own_search(game)
    vote(game, (2, False))
    game.game.issue_link(0)
    vote(game, (0, agree))
    assert outcome(game) == (agree, "umpire")


def test_an_overturned_ruling_gives_the_dispute_as_its_reason(evening):
    game = evening(players=2)
    game.do(1, "kernel.adjust", change={"kind": "points", "side": "A", "points": 5}, reason="Bonus")
    game.challenge(2, game.last(Ruled, rule="kernel.adjust"), "correct", value=False)
    game.all_agree()
    told = sentence(game.latest(Ruled, rule="kernel.adjust"), catalogue(None, "en"), lambda _: None)
    assert told == "Adjustment: No, as a dispute has decided."


@pytest.mark.parametrize(("count", "is_taken"), [(400, True), (401, False), (10**9, False)])
def test_a_corrected_count_is_bounded(evening, count, is_taken):
    game = evening(players=2)
    game.do(1, Show.kind)
    line = game.last(Ruled, rule="toy.searchers")
    if is_taken:
        game.challenge(1, line, "correct", value=count)
        game.all_agree()
        assert len(game.latest(Rolled).faces) == count
    else:
        with pytest.raises(Refusal) as refusal:
            game.challenge(1, line, "correct", value=count)
        assert (refusal.value.text.key, refusal.value.text.args) == (
            "kernel.challenge.too-large",
            {"most": 400},
        )


def won_100_to_80(evening):
    game = evening(players=2, rounds=1)
    for side, points in ("A", 100), ("B", 80):
        game.do(1, "kernel.adjust", change={"kind": "points", "side": side, "points": points}, reason="Kills")
    game.finish()
    return game


@pytest.mark.parametrize(("more", "winners"), [(19, ("A",)), (20, ()), (21, ("B",))])
def test_a_verdict_that_changes_points_changes_the_winner_with_them(evening, more, winners):
    game = won_100_to_80(evening)
    game.do(2, "kernel.amend", verdict={"kind": "amend", "points": {"B": more}}, reason="Miscounted")
    vote(game, (1, True))
    assert (game.table.result.winners, len(game.table.result.amendments)) == (winners, 1)
    assert game.table.result.places == {19: (("A",), ("B",)), 20: (("A", "B"),), 21: (("B",), ("A",))}[more]


def test_points_do_not_undo_a_concession(evening):
    game = evening(players=2)
    game.do(2, "kernel.concede", confirm=True)
    game.do(2, "kernel.amend", verdict={"kind": "amend", "points": {"B": 50}}, reason="Miscounted")
    vote(game, (1, True))
    assert game.table.result.winners == ("A",)


@pytest.mark.parametrize("agree", [True, False])
def test_a_game_that_was_ended_by_mistake_goes_on_with_consent(evening, agree):
    game = won_100_to_80(evening)
    game.do(2, "kernel.take-back")
    assert game.game.ended
    vote(game, (1, agree))
    assert (game.game.ended, audit(game.record()).ended) == (not agree, not agree)
    if agree:
        assert game.awaited() == [2]
        game.do(2, "toy.step", "B1")
        game.finish()
    assert game.table.result.winners == ("A",)


def test_a_concession_in_the_middle_of_an_action_can_be_taken_back_secrets_and_all(evening):
    game = evening(players=2)
    game.do(1, "toy.hide")
    game.do(1, "toy.attack", "A1")
    game.do(1, "kernel.concede", confirm=True)
    game.do(2, "toy.duck")
    assert game.game.ended
    game.do(1, "kernel.take-back")
    vote(game, (2, True))
    game.restart()
    assert (game.game.ended, game.history.ledger.players[0].left, game.kinds(2)) == (
        False,
        False,
        {"toy.duck"},
    )
    game.finish()


def type_dice(evening, *faces):
    game = evening(dice="physical")
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(2, "toy.duck")
    game.do(1, "kernel.throw", faces=list(faces))
    return game


def test_mistyped_dice_are_mended_at_once_marked_and_open_to_challenge(evening):
    game = type_dice(evening, 1, 2)
    game.do(1, "kernel.mend-dice", faces=[6, 2])
    mended = game.last(Answered, kind="kernel.throw")
    assert (outcome(game), game.table.total("A")) == ((True, "unopposed"), 1)
    assert game.history.event(mended).corrects and game.faces()[-1] == (6, 2)
    assert "kernel.mend-dice" not in [offer.kind for offer in game.game.menu(1).offers]
    game.challenge(2, mended, "reanswer", answer={"faces": [1, 2]})
    game.all_agree()
    assert game.table.total("A") == 0


def test_dice_cannot_be_mended_alone_once_anything_has_followed(evening):
    game = type_dice(evening, 1, 2)
    offer = game.offer(1, "kernel.mend-dice")
    game.do(1, "toy.step", "A1")
    with pytest.raises(Refusal) as refusal:
        game.game.act(1, offer.id, {"faces": [6, 6]}, "too-late")
    assert refusal.value.rule == "kernel.stale"
