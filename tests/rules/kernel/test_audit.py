import pytest

from schiri_events import dice
from schiri_events import outcomes as out
from schiri_events import proceedings as pro
from schiri_events.chain import Line
from schiri_events.reasons import Measured, Rolled, Ruled
from schiri_events.record_file import RecordError, read_record, write_record
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.game import starts_commit
from tests.rules import forgery
from tests.rules.forgery import rechained
from tests.rules.kernel.toy import Evening


@pytest.fixture
def game():
    game = Evening(needed=2, disputes="roll-off")
    game.game.issue_link(0)
    game.do(1, "toy.hide")
    game.do(1, "toy.step", "A1")
    game.do(1, "kernel.take-back")
    game.do(3, "kernel.chat", text="Grüße <b>")
    game.do(2, "kernel.adjust", change={"kind": "points", "side": "B", "points": 2}, reason="Bonus")
    game.attack()
    game.challenge(2, game.last(Measured), "correct", value=False)
    game.wait(180)
    game.attack(1, "A2")
    game.finish()
    return game


def rows(game):
    return forgery.rows(game.history.lines)


def altered(value):
    match value:
        case bool():
            return not value
        case int():
            return value + 1
        case str():
            return value[:-1] + ("a" if value[-1:] != "a" else "b")
    return None


def test_an_honest_record_verifies_also_after_windows_has_had_it(game):
    data = write_record(game.history.lines)
    windows = data.replace(b"\n", b"\r\n")
    for variant in data, b"\xef\xbb\xbf" + windows, windows.decode().encode("utf-16"), data.rstrip():
        report = audit(read_record(variant), game.history.head)
        assert (report.ok, report.notes, report.head) == (True, [], game.history.head)
    assert rechained(rows(game)) == game.record()


def test_one_changed_byte_is_named_at_its_line(game):
    seq, lines = game.last(Ruled, rule="toy.hit"), game.record()
    lines[seq - 1] = Line(seq, lines[seq - 1].data.replace(b'"needed":2', b'"needed":3', 1))
    assert {problem.seq for problem in audit(lines).problems} == {seq}


@pytest.mark.parametrize(
    ("kind", "field", "forge"),
    [
        (Rolled, "faces", lambda faces: [faces[0] % 6 + 1, *faces[1:]]),
        (Ruled, "verdict", altered),
        (out.Scored, "points", altered),
        (out.Ended, "winners", lambda _: ["D"]),
    ],
)
def test_d1_a_forged_die_verdict_or_score_is_named_at_its_line(game, kind, field, forge):
    assert game.lines(kind)
    for seq in game.lines(kind):
        events = rows(game)
        events[seq - 1][field] = forge(events[seq - 1][field])
        assert audit(rechained(events)).problems[0].seq == seq


def test_d1_a_removed_roll_is_named_with_or_without_a_new_chain(game):
    seq, events = game.last(Rolled, motion=None), rows(game)
    del events[seq - 1]
    assert audit(rechained(events)).problems[0].seq == seq
    cut = write_record(line for line in game.history.lines if line.seq != seq)
    assert audit(read_record(cut)).problems[0].seq == seq


def test_a_server_roll_cannot_be_passed_off_as_thrown_by_hand(game):
    seq, events = game.last(Rolled, motion=None), rows(game)
    del events[seq - 1]["link"]
    assert audit(rechained(events)).problems[0].seq == seq


def test_every_field_of_every_kind_of_event_is_guarded(game):
    """What follows from the rules is named at its line; what came from outside is caught by the head."""
    kinds = {type(event): seq for seq, event in enumerate(game.history.events, 1)}
    assert len(kinds) >= 30
    for kind, seq in kinds.items():
        event = game.history.events[seq - 1]
        from_outside = starts_commit(event) or kind in (pro.Created, pro.DiceCommitted)
        for field, value in rows(game)[seq - 1].items():
            if field in ("seq", "prev", "type") or altered(value) is None:
                continue
            events = rows(game)
            events[seq - 1][field] = altered(value)
            try:
                forged = rechained(events)
            except RecordError as error:
                assert error.seq == seq
                continue
            assert not audit(forged, game.history.head).ok, (kind, field)
            if kind in (pro.Sealed, pro.Revealed) and not from_outside:
                assert seq in [problem.seq for problem in audit(forged).problems], (kind, field)
            elif not from_outside:
                assert audit(forged).problems[0].seq == seq, (kind, field)


def test_an_added_score_is_named(game):
    events = rows(game)
    seq = game.last(out.Scored) + 1
    events.insert(seq - 1, events[seq - 2])
    assert audit(rechained(events)).problems[0].seq == seq


def test_the_head_catches_a_cut_or_swapped_record(game):
    boundary = game.last(out.TurnBegan)
    assert audit(game.record()[:boundary]).ok
    assert not audit(game.record()[:boundary], game.history.head).ok
    assert not audit(Evening().record(), game.history.head).ok
    assert audit(game.history.lines[: game.last(Rolled)]).cut_off


def test_a_finished_game_cannot_hide_behind_a_secret_that_it_never_tells(game):
    events = rows(game)
    events[game.last(Ruled, rule="toy.hit") - 1]["verdict"] = False
    assert not audit(rechained([event for event in events if event["type"] != "revealed"])).ok


def test_a_rules_version_that_never_was_excuses_nothing(game):
    events = rows(game)
    events[0]["rules"] = 0
    assert not audit(rechained(events)).ok


@pytest.mark.parametrize(
    ("damage", "seq", "cause"),
    [
        (lambda data: b"", 0, "empty"),
        (lambda data: data[:60], 1, "cut off"),
        (lambda data: data.replace(b'"format":1', b'"format":3'), 1, "Update Schiri"),
        (lambda data: data.replace(b"dice-committed", b"dice-forgotten", 1), 2, "not an event"),
        (lambda data: data.replace(b'"anchor":"', b'"anchor":"\xff', 1), 2, "not JSON"),
        (
            lambda data: data.replace(b'"links"', b'"x":' + b"[" * 5000 + b"]" * 5000 + b',"links"', 1),
            2,
            "nested",
        ),
        (lambda data: data.replace(b'"anchor":"', b'"anchor":"' + b"a" * 2**20, 1), 2, "longer than"),
    ],
)
def test_a_damaged_record_names_the_line_and_the_cause(game, damage, seq, cause):
    with pytest.raises(RecordError, match=cause) as raised:
        read_record(damage(write_record(game.history.lines)))
    assert raised.value.seq == seq


def test_dice_go_on_when_a_chain_runs_out(monkeypatch):
    monkeypatch.setattr(dice, "LINKS", 2)
    monkeypatch.setattr("schiri_rules.kernel.engine.journal.LINKS", 2)
    game = Evening(players=2, needed=13, rounds=9, key=b"s")
    for _ in range(3):
        game.attack(1, "A1")
        game.attack(1, "A2")
        game.do(1, "toy.pass")
        game.do(2, "toy.pass")
        game.restart()
    assert (len(game.lines(pro.DiceCommitted)), game.problems()) == (4, [])


def test_a_newer_rules_version_is_named_as_that_and_excuses_nothing(game):
    events = rows(game)
    events[0]["rules"] = 99
    assert audit(rechained(events)).ok
    events[game.last(out.Scored) - 1]["points"] = 999
    report = audit(rechained(events))
    assert (report.ok, report.rules_differ, report.problems[0].seq) == (False, True, game.last(out.Scored))
    assert "update" in report.problems[0].message


def test_dice_are_checked_even_where_secrets_leave_the_rulings_unchecked():
    game = Evening()
    game.do(1, "toy.hide")
    game.attack()
    events, seq = rows(game), game.last(Rolled)
    del events[seq - 1]["link"]
    assert [problem.seq for problem in audit(rechained(events)).problems] == [seq]


def test_a_seal_for_which_there_was_no_occasion_is_named():
    events = [*rows(Evening()), {"type": "sealed", "side": "B", "digest": "0" * 64, "id": "made-up"}]
    assert [problem.seq for problem in audit(rechained(events)).problems] == [len(events)]
