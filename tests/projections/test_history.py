import pytest
from msgspec import to_builtins

from schiri_events import outcomes as out
from schiri_events import proceedings as pro
from schiri_events.reasons import Acted, Rolled
from schiri_events.values import Piece, Pose, Profile
from schiri_projections.dice_stats import dice_stats
from schiri_projections.history import History
from schiri_projections.turn_index import turn_index
from schiri_projections.view import patch_between, view_of


@pytest.fixture
def history():
    history = History()
    history.append(pro.Created(1, "game", "toy", "toy", 1, "screen", "server", ("A", "B"), {}))
    history.append(pro.Started())
    for name in "A1", "B1":
        history.append(out.Entered(Piece(name, "unit", name[0], Profile(name), 5, pose=Pose(0, 0))))
    return history


def test_marks_expire_with_their_span(history):
    history.append(out.TurnBegan(1, "A"))
    for span in "phase", "turn", "round", None:
        history.append(out.ConditionGained("A1", str(span), until=span))
    left = []
    for event in out.PhaseBegan("next"), out.TurnBegan(1, "B"), out.TurnBegan(2, "A"):
        history.append(event)
        left.append(list(history.table.pieces["A1"].conditions))
    assert left == [["turn", "round", "None"], ["round", "None"], ["None"]]


def test_a_removed_piece_leaves_its_engagements(history):
    history.append(out.Engaged("A1", "B1"))
    assert history.table.pieces["B1"].engaged == ("A1",)
    history.append(out.Removed("A1", "slain"))
    assert (history.table.pieces["B1"].engaged, history.table.pieces_of("A")) == ((), [])


def test_any_line_of_a_long_game_with_rewinds_can_be_visited(history):
    heights = {history.seq: 0}
    for step in range(1, 900):
        if step % 100:
            heights[history.append(out.Moved("A1", (Pose(0, step),)))] = step
        else:
            back = history.seq - 30
            heights[history.append(pro.Rewound(back, "takeback"))] = heights[back]
    for folded in history, History(history.lines):
        assert {seq: view_of(folded, None, seq).pieces["A1"].pose.y for seq in heights} == heights


def test_rolling_back_forgets_lines_and_action_ids(history):
    point = history.savepoint()
    history.append(Acted(id="tap", seat=1, side="A", kind="step", entropy="noise"))
    history.append(out.Moved("A1", (Pose(0, 9),)))
    history.roll_back(point)
    fresh = History(history.lines)
    assert (history.action_ids, history.head, history.ledger, history.table) == (
        {},
        fresh.head,
        fresh.ledger,
        fresh.table,
    )


def test_a_patch_holds_only_what_changed(history):
    before = view_of(history, None)
    history.append(out.Moved("A1", (Pose(0, 9),)))
    history.append(out.Scored("B", 2, "toy.score", 1))
    patch = to_builtins(patch_between(before, view_of(history, None)))
    assert patch.keys() == {"pieces", "scores", "score_lines"}
    assert (patch["pieces"], patch["scores"]) == ({"A1": {"pose": (0, 9, 0)}}, {"A": 0, "B": 2})


def test_the_turn_index_leaves_out_what_was_undone(history):
    first = history.append(out.TurnBegan(1, "A"))
    history.append(out.TurnBegan(1, "B"))
    rewind = history.append(pro.Rewound(first, "takeback"))
    second, third = history.append(out.TurnBegan(1, "B")), history.append(out.TurnBegan(2, "A"))
    index = turn_index(history)
    assert [turn.seq for turn in index.turns] == [first, second, third]
    assert (index.rounds, index.turning_points) == ([first, third], [rewind])


def test_d2_each_die_is_counted_once_for_its_side(history):
    first = history.append(Rolled("toy.hit", 6, (1, 6, 6), "A", link="a"))
    history.append(Rolled("toy.hit", 6, (1, 6, 6, 2), "A", link="b", kept=3, kept_from=first))
    history.append(Rolled("toy.hit", 6, (3,), "B"))
    assert [(tally.side, tally.by_hand, tally.counts) for tally in dice_stats(history)] == [
        ("A", False, [1, 1, 0, 0, 0, 2]),
        ("B", True, [0, 0, 1, 0, 0, 0]),
    ]


def test_a_snapshot_lasts_until_a_piece_changes_and_a_copy_has_its_own(history):
    table = history.table
    before, twin = table.snapshot, table.copy()
    history.append(out.TurnBegan(1, "A"))
    assert table.snapshot is before
    history.append(out.Removed("A1", "slain"))
    twin.put(Piece("C1", "unit", "A", Profile("C1")))
    assert (before["A1"].removed, table.snapshot["A1"].removed) == (None, "slain")
    assert (list(table.snapshot), list(twin.snapshot)) == (["A1", "B1"], ["A1", "B1", "C1"])
