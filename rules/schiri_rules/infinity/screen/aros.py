"""Who may react to an order, and with what. All reacting sides are asked at once."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from schiri_events.values import Answer, Figure, Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at, off_trail
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Question
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Situation

from .. import settings
from ..board.scene import Scene
from ..board.templates import flame_size
from ..board.trails import Track
from ..happenings import Dangers, Harming
from ..names import Inputs, Rule, Skill
from ..procedures.secrets import unmask
from ..troops.order import Deed, Order
from ..troops.troopers import can_hack, is_conscious, is_immobilised, is_locked, is_marker, is_wired
from ..troops.vocabulary import Weapon
from ..troops.weapons import ARMS, Ammo, blades, guns, range_modifier, working_weapons
from .bans import ban_on
from .chances import preview_odds

ARO = "inf.react"
PASS, HOLD = "pass", "hold"
_UNSEEN = (Skill.FACE, Skill.DISCOVER, PASS, HOLD)
"""The reactions that leave a marker a marker."""


def tried_to_discover(piece: PieceId, marker: PieceId) -> str:
    """The note that a model has tried to discover a marker in this turn."""
    return f"sought-{marker}-by-{piece}"


def may_discover(situation: Situation, piece: Piece, marker: Piece) -> bool:
    return is_marker(marker) and tried_to_discover(piece.id, marker.id) not in situation.table.notes


def may_harm(situation: Situation, piece: Piece, target: Piece, ammo: Ammo) -> bool:
    return not is_marker(target) and not situation.forbidden(Harming(piece.side, target, ammo))


def suitability(scene: Scene, weapon: str, distance: float) -> int:
    """How well a weapon suits a distance; negative if it cannot reach."""
    arms = ARMS[weapon]
    if arms.is_direct:
        return 100 if distance <= flame_size(scene.table, arms.template)[0] else -1
    modifier = range_modifier(arms.bands, round(distance))
    return -1 if modifier is None else (10 + modifier) * 3 + arms.burst * 2 + (arms.damage or 0)


def _is_attacked(order: Order, piece: Piece) -> bool:
    return any(piece.id in deed.targets for deed in order.deeds)


def _against(
    situation: Situation, scene: Scene, order: Order, piece: Piece, foe: Piece, track: Track
) -> list[Deed] | None:
    """A model's reactions to one member, the likeliest first; None if it does not qualify."""
    if is_locked(scene.table, piece):
        dodge = Deed(piece.id, Skill.DODGE)
        if foe.id not in piece.engaged:
            return [dodge] if _is_attacked(order, piece) else None
        usable = [weapon for weapon in blades(piece) if may_harm(situation, piece, foe, ARMS[weapon].ammo)]
        return [*(Deed(piece.id, Skill.FIGHT, (foe.id,), weapon) for weapon in usable[:1]), dodge]
    distance = off_trail(track.trail, at(pose_of(piece)))
    near, sees = round(distance) <= settings.ZONE_OF_CONTROL, scene.watches(piece, foe, track)
    if not (near or sees):
        return None
    dodge, face = Deed(piece.id, Skill.DODGE), Deed(piece.id, Skill.FACE, (foe.id,))
    deeds: list[Deed] = []
    hopeless: list[Deed] = []
    if sees:
        promises = {
            weapon: suitability(scene, weapon, distance)
            for weapon in guns(piece)
            if may_harm(situation, piece, foe, ARMS[weapon].ammo)
        }
        for weapon in sorted(promises, key=promises.__getitem__, reverse=True):
            shot = Deed(piece.id, Skill.SHOOT, (foe.id,), weapon)
            (deeds if promises[weapon] >= 0 else hopeless).append(shot)
        if may_discover(situation, piece, foe):
            deeds.append(Deed(piece.id, Skill.DISCOVER, (foe.id,)))
    if near and can_hack(piece) and is_wired(foe) and may_harm(situation, piece, foe, Ammo.HACKING):
        deeds.append(Deed(piece.id, Skill.HACK, (foe.id,)))
    if sees or settings.BLIND_DODGE.of(scene.table):
        deeds += [dodge, face] if (near and sees) or _is_attacked(order, piece) else [face, dodge]
    else:
        deeds.append(face)
    if sees and Weapon.SMOKE_GRENADES in working_weapons(piece):
        deeds.append(Deed(piece.id, Skill.THROW, (), Weapon.SMOKE_GRENADES, pose_of(piece).point))
    return deeds + hopeless


def _key(deed: Deed) -> str:
    return " ".join(part for part in (deed.skill.rpartition(".")[2], deed.weapon, deed.target) if part)


def _label(deed: Deed) -> Text:
    args: Inputs = {"weapon": deed.weapon, "target": deed.target}
    return Text(f"inf.aro.{deed.skill.rpartition('.')[2]}", {name: arg for name, arg in args.items() if arg})


def _choices(situation: Situation, order: Order) -> Iterator[tuple[Piece, dict[str, Deed]]]:
    """Each model that may react, with its reactions by their keys, the one proposed first."""
    scene = Scene(situation.table)
    members = [scene.table.pieces[name] for name in order.members if scene.table.pieces[name].pose]
    tracks = [(foe, Track(order.trail(scene.table, foe.id))) for foe in members]
    for piece in scene.bodies:
        if not (members and piece.side and piece.side != members[0].side) or piece.id in order.answered:
            continue
        if not is_conscious(piece) or is_immobilised(piece):
            continue
        qualified = [
            found for foe, track in tracks if (found := _against(situation, scene, order, piece, foe, track))
        ]
        if not qualified:
            continue
        qualified.sort(key=lambda found: found[0].skill not in (Skill.FIGHT, Skill.SHOOT))
        deeds = [deed for found in qualified for deed in found]
        idle = [Deed(piece.id, PASS)]
        if len(order.spent) == 1 and any(is_marker(member) for member in members):
            idle.insert(0, Deed(piece.id, HOLD))
        # A marker's first choice is to lie low, so the usual answer says nothing about its weapons.
        ranked = idle[::-1] + deeds if is_marker(piece) else deeds + idle
        yield piece, {_key(deed): deed for deed in ranked}


def _chosen(choices: dict[PieceId, dict[str, Deed]], answer: Answer) -> list[Deed]:
    picked = (options.get(str(answer.get(name))) for name, options in choices.items())
    return [deed for deed in picked if deed]


def _barred(situation: Situation, deeds: Iterable[Deed]) -> Iterator[Barred]:
    """Each model's skills that a scenario forbids."""
    for piece, skill in dict.fromkeys((deed.piece, deed.skill) for deed in deeds):
        if ban := ban_on(situation, piece, skill):
            yield Barred(skill, ban, piece)


def _declared(deeds: Iterable[Deed], phrase: str) -> Iterator[Text]:
    """A sentence for those who do the same to the same target."""
    alike: dict[tuple[str, PieceId], list[PieceId]] = {}
    for deed in deeds:
        alike.setdefault((deed.skill, deed.target), []).append(deed.piece)
    for (skill, target), pieces in alike.items():
        args: Inputs = {"pieces": tuple(dict.fromkeys(pieces)), "skill": skill}
        yield Text(f"{phrase}-at", args | {"target": target}) if target else Text(phrase, args)


def _arrows(table: Table, deeds: Iterable[Deed]) -> Iterator[Figure]:
    for deed in deeds:
        ends = [table.pieces[name].pose for name in (deed.piece, deed.target) if name in table.pieces]
        if len(points := tuple(end.point for end in ends if end)) == 2:
            yield Figure("arrow", points, tone="bad")


def threats(situation: Situation, order: Order) -> Dangers:
    """What the order has drawn so far: the AROs, and what a scenario's own pieces will do."""
    figures, hints = _arrows(situation.table, order.reactions), _declared(order.reactions, "inf.hint.aro")
    dangers = Dangers(order, list(figures), list(hints))
    return (
        situation.consult(dangers) if order.spent and settings.PREMEASURING.of(situation.table) else dangers
    )


def _question(ref: Referee, order: Order, side: Side, every: dict[PieceId, dict[str, Deed]]) -> Question:
    choices = {
        name: {key: deed for key, deed in options.items() if not ban_on(ref, name, deed.skill)}
        for name, options in every.items()
    }
    usual = {name: next(iter(options)) for name, options in choices.items()}
    suggestions, labels = [usual], [Text("inf.aro.usual")]
    if set(usual.values()) != {PASS}:
        suggestions.append(dict.fromkeys(choices, PASS))
        labels.append(Text("inf.aro.none"))
    fields = tuple(
        Choice(
            name,
            tuple(options),
            tuple(map(_label, options.values())),
            label=Text("inf.piece", {"piece": name}),
            default=usual[name],
        )
        for name, options in choices.items()
    )

    def preview(draft: Draft) -> Preview:
        answer = usual | {deed.piece: _key(deed) for deed in _chosen(choices, draft.answer)}
        deeds = _chosen(choices, answer)
        return preview_odds(ref, replace(order, reactions=(*order.reactions, *deeds)), side, answer)

    ways = [tuple(pose.point for pose in order.trail(ref.table, name)) for name in order.members]
    barred = tuple(_barred(ref, (deed for options in every.values() for deed in options.values())))
    offer = Offer(
        ARO,
        list(suggestions),
        fields=fields,
        args={"target": order.members},
        labels=tuple(labels),
        rule=Rule.ARO,
        hints=(
            *_declared(order.deeds, "inf.hint.declared"),
            *(Text("inf.aro.barred", {"piece": b.subject, "skill": b.kind, "rule": b.rule}) for b in barred),
        ),
        figures=(*_arrows(ref.table, order.deeds), *(Figure("arrow", way) for way in ways if len(way) > 1)),
        private=any(is_marker(ref.table.pieces[name]) for name in choices),
    )
    return Question(side, offer, preview=preview, barred=barred)


async def gather(ref: Referee, order: Order) -> Order:
    """Asks for the AROs of the models that qualify and have not yet had their chance."""
    by_side: dict[Side, dict[PieceId, dict[str, Deed]]] = {}
    for piece, options in _choices(ref, order):
        if piece.side:
            by_side.setdefault(piece.side, {})[piece.id] = options
    if not by_side:
        return order
    answers = await ref.ask_all(_question(ref, order, side, choices) for side, choices in by_side.items())
    deeds = [deed for side, answer in answers.items() for deed in _chosen(by_side[side], answer)]
    reactions = [
        deed
        for deed in deeds
        if deed.skill not in (PASS, HOLD)
        if ref.rule(Rule.ARO, True, piece=deed.piece, skill=deed.skill, **deed.particulars)
    ]
    for deed in reactions:
        if deed.skill not in _UNSEEN:
            unmask(ref, deed.piece)
    return replace(
        order,
        reactions=(*order.reactions, *reactions),
        answered=(*order.answered, *(deed.piece for deed in deeds if deed.skill != HOLD)),
    )
