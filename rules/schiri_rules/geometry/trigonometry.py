"""Sines and angles that are the same to the last bit on every computer.

Those of `math` come from the system's maths library, and the last bit can decide a tie that a record holds.
These are worked out in whole numbers and rounded once, to the nearest float. Angles are in radians.

Rules may use `+ - * /`, `sqrt`, `hypot` and `dist` on floats, which no maths library takes part in. They
avoid `**` on floats, `sum` of floats (see `total`), and products, quotients and `abs` of complex numbers
(see `upright`).
"""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from itertools import accumulate, repeat
from math import copysign, factorial, floor, isqrt, pi, sqrt
from operator import add

_BITS = 160
_ONE = 1 << _BITS
"""A whole number n stands for n / _ONE."""
_SCALE = float(_ONE)
_QUARTER_TURN = 0x1921FB54442D18469898CC51701B839A252049C11
_TINY = 1e-9
"""Below this, an angle, its sine and its tangent are the same float."""
_MARKS = 16
_STEPS = 256
_STEP = _QUARTER_TURN // _STEPS
_SERIES = [(_ONE // factorial(n + 1), _ONE // factorial(n)) for n in range(10, -1, -2)]
"""The power series x - x³/3! + ... and 1 - x²/2! + ..., from their last terms to their first."""


def _fixed(value: float) -> int:
    return floor(value * _SCALE)


def _other_side(side: int) -> int:
    """Of a right triangle whose longest side is 1."""
    return isqrt(_ONE * _ONE - side * side)


def _of_small_angle(angle: int) -> tuple[int, int]:
    square, s, c = angle * angle >> _BITS, 0, 0
    for odd, even in _SERIES:
        s, c = odd - (s * square >> _BITS), even - (c * square >> _BITS)
    return s * angle >> _BITS, c


def _of_sum(one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
    """The sine and cosine of two angles together, from those of each."""
    (s, c), (other_s, other_c) = one, other
    return s * other_c + c * other_s >> _BITS, c * other_c - s * other_s >> _BITS


_OF_STEPS = list(accumulate(repeat(_of_small_angle(_STEP), _STEPS - 1), _of_sum, initial=(0, _ONE)))
"""A table of sines and cosines for a quarter turn."""


def _sine_and_cosine(angle: int) -> tuple[int, int]:
    steps = (angle + _STEP // 2) // _STEP
    s, c = _of_sum(_OF_STEPS[steps % _STEPS], _of_small_angle(angle - steps * _STEP))
    return ((s, c), (c, -s), (-s, -c), (-c, s))[steps // _STEPS % 4]


@lru_cache(maxsize=1 << 15)
def sine_and_cosine(angle: float) -> tuple[float, float]:
    if abs(angle) < _TINY:
        return angle + 0.0, 1.0
    s, c = _sine_and_cosine(_fixed(angle))
    return s / _SCALE, c / _SCALE


def sine(angle: float) -> float:
    return sine_and_cosine(angle)[0]


def cosine(angle: float) -> float:
    return sine_and_cosine(angle)[1]


def _refined(guess: float, y: int, x: int) -> float:
    """The angle of a point, from a guess that is near. Each of Newton's steps triples the correct digits."""
    angle = _fixed(guess)
    while True:
        s, c = _sine_and_cosine(angle)
        error = ((y * c - x * s) << _BITS) // (x * c + y * s)
        angle += error
        if abs(error) < _ONE >> 45:
            return angle / _ONE


@cache
def _angle_of_mark(mark: int) -> float:
    return _refined(mark / _MARKS, mark, _MARKS)


def rough_atan2(y: float, x: float) -> float:
    """A quick `atan2` for angles that get rounded. Its last bits may be off, but are so everywhere."""
    rise, run = abs(y), abs(x)
    slope = run / rise if rise > run else rise / run if run else 0.0
    mark = int(slope * _MARKS + 0.5)
    rest = (slope * _MARKS - mark) / (_MARKS + slope * mark)
    square = rest * rest
    series = 1 - square * (1 / 3 - square * (1 / 5 - square * (1 / 7 - square / 9)))
    angle = _angle_of_mark(mark) + rest * series
    if rise > run:
        angle = pi / 2 - angle
    return copysign(pi - angle if copysign(1.0, x) < 0 else angle, y)


def atan2(y: float, x: float) -> float:
    """The angle from the x axis to a point, anticlockwise, from -pi to pi."""
    guess = rough_atan2(y, x)
    if not y:
        return guess
    if abs(guess) < _TINY:
        return y / x
    (y_above, y_below), (x_above, x_below) = y.as_integer_ratio(), x.as_integer_ratio()
    return _refined(guess, y_above * x_below, x_above * y_below)


def asin(value: float) -> float:
    """The angle that has this sine."""
    if not -1 <= value <= 1:
        raise ValueError(f"No angle has the sine {value}")
    if abs(value) < _TINY:
        return float(value)
    side = _fixed(value)
    return _refined(rough_atan2(value, sqrt((1 - value) * (1 + value))), side, _other_side(side))


def total(values: Iterable[float]) -> float:
    """Added from first to last. What `sum` makes of floats depends on the version of Python."""
    return reduce(add, values, 0.0)
