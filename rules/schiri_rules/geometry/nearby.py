"""Sifting out, by their boxes, the units and terrain that are too far away to matter."""

from bisect import bisect, bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate
from operator import attrgetter
from typing import Protocol, TypeVar

from msgspec import Struct

from schiri_projections.lazy import lazy

from .bearings import Vector
from .frames import Box
from .shapes import Shape


class Boxed(Protocol):
    left: float
    bottom: float
    right: float
    top: float


class Bounds(Struct):
    left: float
    bottom: float
    right: float
    top: float


class Shaped(Protocol):
    @property
    def shape(self) -> Shape: ...


T = TypeVar("T")
P = TypeVar("P", bound=Shape)
S = TypeVar("S", bound=Shaped)
B = TypeVar("B", bound=Boxed)
_SHAPE = attrgetter("shape")
_FEW = 24
"""Up to so many, a look at each is quicker than sorting them."""
_EDGES = [attrgetter(edge) for edge in ("left", "bottom", "right", "top")]


def near(things: Iterable[T], shape: Shape, reach: float, shape_of: Callable[[T], Shape]) -> list[T]:
    """All that are within reach of a shape, and some that are a little further."""
    left, right = shape.left - reach, shape.right + reach
    bottom, top = shape.bottom - reach, shape.top + reach
    return [
        thing
        for thing in things
        if (s := shape_of(thing)).bottom <= top and s.top >= bottom and s.left <= right and s.right >= left
    ]


def close_to(things: Iterable[S], shape: Shape, reach: float = 0) -> list[S]:
    """`near`, for things that have a `shape`."""
    return near(things, shape, reach, _SHAPE)


def patches_near(patch: Shape, reach: float, patches: Iterable[P]) -> list[P]:
    """`near`, for the shapes themselves."""
    return near(patches, patch, reach, lambda other: other)


def box_round_both(a: Boxed, b: Boxed) -> Box:
    return (
        b.left if b.left < a.left else a.left,
        b.bottom if b.bottom < a.bottom else a.bottom,
        b.right if b.right > a.right else a.right,
        b.top if b.top > a.top else a.top,
    )


def box_round_all(boxes: Sequence[Boxed]) -> Boxed:
    return reduce(lambda a, b: Bounds(*box_round_both(a, b)), boxes)


def swept_box(box: Box, way: Vector, length: float) -> Box:
    """The box round all that a box passes over."""
    left, bottom, right, top = box
    dx, dy = way[0] * length, way[1] * length
    left, right = (left + dx, right) if dx < 0.0 else (left, right + dx)
    return (left, bottom + dy, right, top) if dy < 0.0 else (left, bottom, right, top + dy)


def in_box(box: Box, shape: Shape, margin: float = 0) -> bool:
    """Whether the shape's own box reaches into a box, or into a margin round it."""
    left, bottom, right, top = box
    return (
        shape.left < right + margin
        and shape.right > left - margin
        and shape.bottom < top + margin
        and shape.top > bottom - margin
    )


def all_in_box(box: Box, things: list[tuple[P, T]], margin: float = 0) -> list[tuple[P, T]]:
    """`in_box`, for shapes that each come with something else."""
    left, bottom, right, top = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
    return [
        thing
        for thing in things
        if (s := thing[0]).left < right and s.right > left and s.bottom < top and s.top > bottom
    ]


class _Edges:
    """One edge of many boxes, in order. A set of boxes is a number with one bit for each."""

    def __init__(self, places: Sequence[float]) -> None:
        order = sorted(range(len(places)), key=places.__getitem__)
        self.places = sorted(places)
        self.first = [0, *accumulate([1 << number for number in order])]
        """For each count, the set of that many boxes whose edges come first."""


class Index(list[T]):
    """A list that finds what lies in a box without a look at the rest. It must not be changed."""

    def __init__(self, things: Iterable[T], box_of: Callable[[T], Boxed]) -> None:
        super().__init__(things)
        self._box_of = box_of

    @lazy
    def _boxed(self) -> list[tuple[T, Boxed]]:
        return list(zip(self, map(self._box_of, self), strict=True))

    @lazy
    def _edges(self) -> list[_Edges]:
        boxes = [box for _, box in self._boxed]
        return [_Edges(list(map(edge, boxes))) for edge in _EDGES]

    def in_box(self, left: float, bottom: float, right: float, top: float) -> list[T]:
        """Those whose boxes touch or overlap this one, in the order of the list."""
        found = []
        if len(self) <= _FEW:
            for thing, box in self._boxed:
                if box.bottom <= top and box.top >= bottom and box.left <= right and box.right >= left:
                    found.append(thing)
            return found
        lefts, bottoms, rights, tops = self._edges
        begun = lefts.first[bisect(lefts.places, right)] & bottoms.first[bisect(bottoms.places, top)]
        ended = rights.first[bisect_left(rights.places, left)] | tops.first[bisect_left(tops.places, bottom)]
        bits = begun & ~ended
        while bits:
            number = bits.bit_length() - 1
            found.append(self[number])
            bits ^= 1 << number
        found.reverse()
        return found

    def near(self, shape: Boxed, reach: float = 0) -> list[T]:
        """All that are within reach of a shape, and some that are a little further."""
        return self.in_box(shape.left - reach, shape.bottom - reach, shape.right + reach, shape.top + reach)

    def along(self, start: Vector, end: Vector, reach: float = 0) -> list[T]:
        """`near`, for a line or a point."""
        (left, bottom), (right, top) = start, end
        if left > right:
            left, right = right, left
        if bottom > top:
            bottom, top = top, bottom
        return self.in_box(left - reach, bottom - reach, right + reach, top + reach)


def index_of(things: Iterable[S]) -> Index[S]:
    """For things that have a `shape`."""
    return Index(things, _SHAPE)


def boxes(things: Iterable[B]) -> Index[B]:
    """For the shapes themselves."""
    return Index(things, lambda thing: thing)
