"""`functools.cached_property` without the lock that it takes in Python 3.11."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    def __init__(self, function: Callable[[Any], T]) -> None:
        self.function, self.name, self.__doc__ = function, function.__name__, function.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = self.function(instance)
        setattr(instance, self.name, value)
        return value
