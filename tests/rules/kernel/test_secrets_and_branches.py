import pytest

from schiri_events import proceedings as pro
from schiri_events.chain import Line
from schiri_events.reasons import Rolled
from schiri_projections.history import History
from schiri_projections.view import view_of
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Refusal


def plans(game, at=None):
    return [view_of(game.history, side, at).notes.get("plan-A") for side in ("A", "B", None)]


def test_h1_h2_a_secret_reaches_only_its_side_until_it_is_revealed(evening):
    game = evening()
    game.do(1, "toy.hide", word="south")
    hidden = game.history.seq
    game.restart()
    assert plans(game) == ["south", None, None]
    assert not any(b"south" in line.data for line in game.history.lines)
    game.do(1, "toy.show")
    assert plans(game) == ["south"] * 3
    assert plans(game, hidden) == ["south", None, None]


def test_the_end_reveals_every_secret_even_one_that_was_taken_back(evening):
    game = evening()
    game.do(1, "toy.hide", word="south")
    game.do(1, "kernel.take-back")
    game.do(1, "toy.hide", word="north")
    running = audit(game.record())
    assert running.ok and len(running.unchecked) == 4 and running.unchecked_from == running.unchecked[0]
    game.finish()
    finished = audit(game.record())
    assert (finished.unchecked, finished.unchecked_from) == ([], None)
    assert view_of(History(game.record()), None).notes == {"plan-A": "north"}


def test_a_running_record_without_its_secrets_only_replays(evening):
    game = evening()
    game.do(1, "toy.hide")
    first, *rest = game.record()
    moved = Game(History([Line(1, first.data, bytes(32)), *rest]))
    moved.recover()
    with pytest.raises(Refusal, match="replay-only"):
        moved.act(1, game.offer(1, "toy.pass").id, {}, "on")


def test_a_record_goes_on_under_a_new_key_and_says_so(evening):
    game = evening()
    game.attack()
    first, *rest = game.record()
    game.game = Game(History([Line(1, first.data, bytes(32)), *rest]))
    game.game.recover()
    game.attack(1, "A2")
    assert [note.seq for note in audit(game.record()).notes] == game.lines(pro.DiceCommitted, replaces=True)


def test_a_branch_names_its_origin_and_has_open_seats_and_fresh_dice(evening):
    game = evening()
    point = game.do(1, "toy.attack", "A1", target="B1")
    game.do(2, "toy.duck")
    link = game.latest(Rolled).link
    game.finish()
    game.game = game.game.branch(point, "other", b"n" * 32)
    view = view_of(game.history, None)
    assert (view.game, view.origin, [p.taken for p in view.players]) == ("other", "game", [False] * 4)
    assert b"k" * 32 not in [line.secret for line in game.history.lines]
    game.game.take_seat("New", seat=2)
    game.restart()
    game.do(2, "toy.duck")
    assert game.latest(Rolled).link not in (link, None)


def test_a_branch_from_the_end_starts_before_the_last_action(evening):
    game = evening()
    game.finish()
    game.game = game.game.branch(game.history.seq, "other", b"n" * 32)
    assert (game.game.ended, game.awaited()) == (False, [4])


def test_no_branch_tells_a_running_games_secrets(evening):
    game = evening()
    game.do(1, "toy.hide")
    with pytest.raises(Refusal, match="secrets"):
        game.game.branch(game.history.seq, "other", b"n" * 32)
