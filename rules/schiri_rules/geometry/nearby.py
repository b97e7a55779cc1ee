"""Sifting out, by their boxes, the units and terrain that are too far away to matter."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Protocol, TypeVar

from .bearings import Vector
from .frames import Box
from .shapes import Shape


class Shaped(Protocol):
    @property
    def shape(self) -> Shape: ...


T = TypeVar("T")
P = TypeVar("P", bound=Shape)
S = TypeVar("S", bound=Shaped)
_SHAPE = attrgetter("shape")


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


def swept_box(box: Box, way: Vector, length: float) -> Box:
    """The box round all that a box passes over."""
    left, bottom, right, top = box
    dx, dy = way[0] * length, way[1] * length
    return left + min(dx, 0), bottom + min(dy, 0), right + max(dx, 0), top + max(dy, 0)


def in_box(box: Box, shape: Shape, margin: float = 0) -> bool:
    """Whether the shape's own box reaches into a box, or into a margin round it."""
    left, bottom, right, top = box
    return (
        shape.left < right + margin
        and shape.right > left - margin
        and shape.bottom < top + margin
        and shape.top > bottom - margin
    )
