"""Who counts, and what hurts them."""

from typing import Annotated

from msgspec import Meta

from .values import Amount, Block, Count, Distance, one_of

Words = Annotated[tuple[Annotated[str, one_of("troops")], ...], Meta(max_length=12)]


class Who(Block, frozen=True, kw_only=True):
    """Which units or models a rule is about. With nothing said, all of them."""

    only: Words = ()
    needs: Words = ()
    never: Words = ()
    least_models: Count = 0
    least_strength: Count = 0
    least_points: Count = 0


ANYONE = Who()


class Harm(Block, frozen=True, kw_only=True):
    """Hits from a trap or a neutral piece."""

    hits: Amount = 1
    strength: Annotated[int, Meta(ge=1, le=20)] | None = None
    ammo: Annotated[str, one_of("ammo")] | None = None
    within: Distance = 0
    who: Who = ANYONE
