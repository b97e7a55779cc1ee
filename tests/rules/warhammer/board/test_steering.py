"""Aiming a wheel, and where an advance must end."""

from random import Random

from schiri_events.values import INCH
from schiri_rules.geometry.bearings import QUARTER_TURN, advance
from schiri_rules.warhammer.board.gaits import march
from schiri_rules.warhammer.board.routes import Course
from schiri_rules.warhammer.board.steering import aim
from tests.rules.warhammer.field import at, stage, troops


def test_a_point_half_a_width_ahead_and_far_to_one_side_takes_a_quarter_turn():
    # After that wheel, the middle of the front lies half the width ahead of the corner that stood still.
    assert aim(4000, 600, 500, 100)[0] == QUARTER_TURN
    assert aim(-4000, 600, 500, 100)[0] == -QUARTER_TURN


def test_no_advance_beyond_a_dead_end_is_legal():
    random, tried = Random(2), 0
    for _ in range(40):
        unit = troops("A1", at(random.uniform(20, 28), random.uniform(3, 6), random.uniform(0, 360)))
        table = stage(unit, troops("A2", at(24, 11))).table
        course = Course(table, unit, march(table, unit))
        if (end := course.dead_end(unit.pose, 8 * INCH)) < 8 * INCH:
            tried += 1
            for length in range(int(end) + 1, int(end) + 6):
                assert course.follow([advance(unit.pose, length)]).barred
    assert tried > 10
