"""The quick test that terrain hides a whole unit changes no view."""

from random import Random

from schiri_events.values import CM, FULL_TURN, Base, Piece, Pose, Profile, Terrain
from schiri_projections.table import Table
from schiri_rules.warmaster.board import sight
from schiri_rules.warmaster.board.board import board_of
from schiri_rules.warmaster.board.formations import in_column, in_line
from schiri_rules.warmaster.names import UNIT, Rule

SIZE, BASE = 45 * CM, Base(4 * CM, 2 * CM)


def a_board(random):
    def pose():
        return Pose(random.randrange(SIZE), random.randrange(SIZE), random.randrange(FULL_TURN))

    table = Table(("A", "B"), {"crest-mutual": random.random() < 0.5}, SIZE, SIZE)
    for kind in "hill", "wood", "building":
        width, depth = (random.randrange(CM, 25 * CM) for _ in range(2))
        table.terrain[kind] = Terrain(kind, kind, pose(), width, depth, random.random() < 0.5)
    for number in range(4):
        stands = random.choice([in_line, in_column])(pose(), BASE, 3)
        profile = Profile("Unit", base=BASE)
        table.put(Piece(f"u{number}", UNIT, "AB"[number % 2], profile, 3, pose=stands[1], stands=stands))
    return board_of(table)


def test_every_view_is_the_one_that_trying_all_lines_gives(monkeypatch):
    boards = [a_board(Random(seed)) for seed in range(40)]
    pairs = [(board, one, foe) for board in boards for one in board.bodies for foe in board.enemies(one.side)]
    quickly = [sight.view_of(*pair) for pair in pairs]
    assert {view.hidden_by for view in quickly} >= {None, Rule.HILL_SIGHT, Rule.WOOD, Rule.TERRAIN}
    monkeypatch.setattr(sight._Between, "is_shut", False)
    assert quickly == [sight.view_of(*pair) for pair in pairs]
