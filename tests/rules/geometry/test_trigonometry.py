"""Our own trigonometry, against exact values and against decimal arithmetic of sixty digits."""

import math
from decimal import Decimal, localcontext
from random import Random

import pytest

from schiri_rules.geometry.bearings import RADIANS
from schiri_rules.geometry.trigonometry import asin, atan2, cosine, rough_atan2, sine, sine_and_cosine, total
from schiri_rules.geometry.upright import length_of, over, times


@pytest.fixture(autouse=True)
def sixty_digits():
    with localcontext(prec=60):
        yield


def series(angle):
    """The sine and cosine, by their power series."""
    term, sums = Decimal(1), [Decimal(0)] * 4
    for n in range(90):
        sums[n % 4] += term
        term *= angle / (n + 1)
    return sums[1] - sums[3], sums[0] - sums[2]


def is_nearest_float_to_angle_of(angle, y, x):
    """The point must lie between the rays that are half way to the neighbouring floats."""
    limits = [(Decimal(angle) + Decimal(math.nextafter(angle, end))) / 2 for end in (-9, 9)]
    before, after = [Decimal(y) * c - Decimal(x) * s for s, c in map(series, limits)]
    return before > 0 > after


def test_sines_and_cosines_are_the_nearest_floats():
    for facing in (*range(-36000, 36001, 1500), *Random(1).sample(range(36000), 500), 1e-4, 1e-8):
        angle = facing * RADIANS
        assert sine_and_cosine(angle) == tuple(map(float, series(Decimal(angle))))


def test_angles_are_the_nearest_floats():
    random = Random(2)
    for _ in range(200):
        y, x, share = random.uniform(-9000, 9000), random.randint(-9000, 9000), random.uniform(-1, 1)
        assert is_nearest_float_to_angle_of(atan2(y, x), y, x)
        assert is_nearest_float_to_angle_of(asin(share), share, (1 - Decimal(share) ** 2).sqrt())
        assert rough_atan2(y, x) == pytest.approx(atan2(y, x), rel=0, abs=1e-15)


@pytest.mark.parametrize("function", [atan2, rough_atan2])
def test_angles_on_the_axes_and_diagonals(function):
    points = (0, 0), (0, 2), (2, 2), (2, 0), (2, -2), (0, -2), (-0.0, -2), (-2, 0), (-2, 2)
    eighths = 0, 0, 1, 2, 3, 4, -4, -2, -1
    assert [function(*point) for point in points] == [n * math.pi / 4 for n in eighths]


def test_the_ends_of_the_ranges():
    assert (sine(0), cosine(0), sine(math.pi / 2), cosine(math.pi)) == (0, 1, 1, -1)
    assert (asin(0), asin(1), asin(-1), asin(1e-30)) == (0, math.pi / 2, -math.pi / 2, 1e-30)
    assert (atan2(1e-300, 1), atan2(1e-300, -1), atan2(1, 1e-300)) == (1e-300, math.pi, math.pi / 2)
    with pytest.raises(ValueError, match="No angle has the sine"):
        asin(1.001)


def test_pythons_own_hypot_and_dist_give_the_nearest_floats():
    random = Random(3)
    for _ in range(3000):
        x, y = random.uniform(-9000, 9000), random.randint(-9000, 9000)
        exact = float((Decimal(x) ** 2 + y * y).sqrt())
        assert math.hypot(x, y) == math.dist((0, 0), (x, y)) == exact


def test_a_total_rounds_after_each_step():
    assert total([1e16, 1.0, -1e16]) == 0


def test_spots_multiply_and_divide_as_complex_numbers():
    assert (length_of(3 - 4j), times(1 + 2j, 3 + 4j)) == (5, -5 + 10j)
    assert (over(-5 + 10j, 3 + 4j), over(-2 + 11j, 4 + 3j)) == (1 + 2j, 1 + 2j)
