"""Sifting out, by their boxes, the units and terrain that are too far away to matter."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from .shapes import Shape


class Shaped(Protocol):
    @property
    def shape(self) -> Shape: ...


S = TypeVar("S", bound=Shaped)


def close_to(things: Iterable[S], shape: Shape, reach: float = 0) -> list[S]:
    """Those whose boxes are within reach of the shape's."""
    left, right = shape.left - reach, shape.right + reach
    bottom, top = shape.bottom - reach, shape.top + reach
    return [
        thing
        for thing in things
        if (s := thing.shape).bottom <= top and s.top >= bottom and s.left <= right and s.right >= left
    ]
