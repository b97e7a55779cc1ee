"""Sifting out, by their boxes, the units and terrain that are too far away to matter."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Protocol, TypeVar

from .shapes import Shape


class Shaped(Protocol):
    @property
    def shape(self) -> Shape: ...


T = TypeVar("T")
S = TypeVar("S", bound=Shaped)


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


_SHAPE = attrgetter("shape")
