"""Every event that a record may hold, and their JSON form."""

from typing import TYPE_CHECKING, Union

import msgspec

from . import outcomes, proceedings, reasons
from .outcomes import Event

EVENT_TYPES: tuple[type[Event], ...] = tuple(
    kind
    for module in (outcomes, reasons, proceedings)
    for kind in vars(module).values()
    if isinstance(kind, type)
    and issubclass(kind, Event)
    and kind.__module__ == module.__name__
    and kind not in (Event, reasons.Input)
)

if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = Union[EVENT_TYPES]  # noqa: UP007

encode = msgspec.json.Encoder().encode
decode_event = msgspec.json.Decoder(AnyEvent).decode


FLOW_TYPES = frozenset(
    [
        kind
        for kind in EVENT_TYPES
        if kind.__module__ != proceedings.__name__ and kind is not reasons.Requested
    ]
    + [proceedings.Sealed, proceedings.Revealed]
)


def is_flow(event: Event) -> bool:
    """Whether a line belongs to an action. All others may come between an action's lines."""
    return type(event) in FLOW_TYPES and not (type(event) is reasons.Rolled and event.motion is not None)


def type_of(event: Event) -> str:
    return str(event.__struct_config__.tag)
