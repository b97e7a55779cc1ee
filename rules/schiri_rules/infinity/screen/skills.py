"""The skills that a model may declare now, as offers."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import ClassVar

from msgspec.structs import replace

from schiri_events.values import INCH, Answer, Piece, Pose, RuleId, Text
from schiri_rules.geometry.bearings import advance
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at, off_trail, point_of, unit
from schiri_rules.kernel.forms import Choice, Choices, Field, Number, Route, Spot
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.rulebook import Situation

from .. import settings
from ..board.contact import apart, radius
from ..board.scene import Scene
from ..board.walking import Walker
from ..happenings import Harming, ObjectiveSkill, ObjectiveSkills
from ..names import Effort, Rule, Skill, State
from ..troops.order import Order
from ..troops.troopers import (
    are_hostile,
    can_hack,
    has,
    has_structure,
    is_conscious,
    is_immobilised,
    is_locked,
    is_machine,
    is_marker,
    is_wired,
)
from ..troops.vocabulary import Trait, Weapon
from ..troops.weapons import ARMS, Ammo, blades, grenades, guns
from . import moving
from .aros import may_discover, may_harm, suitability
from .bans import ban_on

EFFORTS: dict[str, Effort] = {
    **dict.fromkeys((Skill.MOVE, Skill.CLIMB, Skill.JUMP, Skill.RUSH), Effort.MOVEMENT),
    **dict.fromkeys((Skill.GO_PRONE, Skill.GET_UP, Skill.DISCOVER), Effort.MOVEMENT),
    **dict.fromkeys((Skill.SHOOT, Skill.THROW, Skill.FIGHT, Skill.DODGE), Effort.SHORT),
    **dict.fromkeys((Skill.HACK, Skill.HEAL, Skill.REPAIR), Effort.SHORT),
    **dict.fromkeys((Skill.LOB, Skill.HIDE), Effort.LONG),
}
_WHEN_IMPETUOUS = frozenset(
    (Skill.RUSH, Skill.CLIMB, Skill.JUMP, Skill.SHOOT, Skill.THROW, Skill.FIGHT, Skill.DODGE)
)
_WHEN_ENGAGED = frozenset((Skill.FIGHT, Skill.DODGE))
_WHEN_IMMOBILISED = frozenset((Skill.DISCOVER,))
_ATTACKS = frozenset((Skill.SHOOT, Skill.FIGHT, Skill.HACK))


def burst_of(situation: Situation, order: Order, weapon: str) -> int:
    burst = ARMS[weapon].burst
    halved = order.is_coordinated and settings.COORDINATED_BURST.of(situation.table)
    return (burst + 1) // 2 if halved else burst


def is_second_move(order: Order, piece: Piece) -> bool:
    return any(deed.piece == piece.id and deed.skill in (Skill.MOVE, Skill.RUSH) for deed in order.deeds)


class Skills:
    """The skills of one member of the open order."""

    def __init__(self, situation: Situation, order: Order, piece: Piece) -> None:
        self.situation, self.table, self.order, self.piece = situation, situation.table, order, piece
        self.scene = Scene(situation.table)
        self.trail = order.trail(self.table, piece.id)
        self.locked, self.immobilised = is_locked(self.table, piece), is_immobilised(piece)

    def ban(self, skill: str, effort: Effort) -> RuleId | None:
        if not self.order.has_room_for(effort):
            return Rule.SKILLS
        if self.order.skill not in ("", skill):
            return Rule.COORDINATED
        if self.order.impetuous and skill not in _WHEN_IMPETUOUS:
            return Rule.IMPETUOUS
        if self.immobilised and skill not in _WHEN_IMMOBILISED:
            return Rule.IMMOBILISED
        return Rule.CLOSE_COMBAT if self.locked and skill not in _WHEN_ENGAGED else None

    def reaches(self, other: Piece, reach: int) -> bool:
        if other.pose is None:
            return False
        if reach:
            return round(off_trail(self.trail, at(other.pose))) <= reach
        return self.scene.touch(self.piece, other)

    def objective_skills(self) -> list[ObjectiveSkill]:
        return self.situation.consult(ObjectiveSkills([self.piece], self.reaches)).found

    def listed(self) -> Iterator[Offer | Barred]:
        """The skills on offer, and those greyed out. For a marker, only a scenario's bans grey one out."""
        private = is_marker(self.piece)
        for entry in (*self._on_objectives(), *self._own()):
            if ban := ban_on(self.situation, self.piece.id, entry.kind):
                yield Barred(entry.kind, ban, self.piece.id)
            elif isinstance(entry, Offer):
                yield replace(entry, private=private)
            elif not private:
                yield entry

    def _on_objectives(self) -> Iterator[Offer | Barred]:
        piece, found = self.piece, sorted(self.objective_skills(), key=lambda use: (use.skill, use.target))
        for skill, uses in groupby(found, key=lambda use: use.skill):
            verdicts = [(use, use.bans[piece.id] or self.ban(skill, use.effort(piece))) for use in uses]
            first, first_ban = verdicts[0]
            if targets := [use.target for use, ban in verdicts if not ban]:
                yield self._aimed(skill, targets, first.rule)
            else:
                yield Barred(skill, first_ban or first.rule, piece.id, {"target": first.target})

    def _own(self) -> Iterator[Offer | Barred]:
        for skill, make in self._makers.items():
            if ban := self.ban(skill, EFFORTS[skill]):
                if skill in (Skill.MOVE, Skill.SHOOT) and not (self.order.impetuous and skill == Skill.MOVE):
                    yield Barred(skill, ban, self.piece.id)
            elif entry := make(self, skill):
                yield entry

    def _offer(self, skill: str, rule: RuleId, answers: Sequence[Answer] = ({},), *fields: Field) -> Offer:
        return Offer(skill, list(answers), self.piece.id, fields, rule=rule)

    def _aimed(self, skill: str, targets: Sequence[str], rule: RuleId) -> Offer:
        offer = self._offer(skill, rule, [{"target": target} for target in targets])
        offer.labels = tuple(Text("inf.piece", {"piece": target}) for target in targets)
        return offer

    def _any(self, skill: str, pieces: Sequence[Piece], rule: RuleId) -> Offer | None:
        return self._aimed(skill, [piece.id for piece in pieces], rule) if pieces else None

    def _foes(self, pieces: Sequence[Piece]) -> list[Piece]:
        """The enemies among the pieces, nearest first. A coordinated order keeps to its first target."""
        first = {deed.target for deed in self.order.deeds if deed.skill in _ATTACKS}
        foes = [p for p in pieces if p.pose and are_hostile(self.piece, p) and (not first or p.id in first)]
        return sorted(foes, key=lambda foe: (not is_conscious(foe), apart(self.piece, foe)))

    def _in_sight(self) -> list[Piece]:
        return self._foes([self.table.pieces[name] for name in self.order.in_sight.get(self.piece.id, ())])

    def _move(self, skill: str) -> Offer | None:
        if self.order.impetuous and skill == Skill.MOVE:
            return None
        pose = pose_of(self.piece)
        routes: dict[str, Sequence[Pose]] = {"inf.choice.stay": [pose]}
        reach = moving.allowance(self.table, self.piece, skill, is_second_move(self.order, self.piece))
        if skill == Skill.MOVE and Walker(self.scene, self.piece).can_walk(
            ahead := [advance(pose, reach - 1)]
        ):
            routes = {"inf.choice.ahead": ahead, **routes} if reach else routes
        answers = [moving.answer_for(route) for route in routes.values()]
        offer = self._offer(skill, moving.rule_of(self.piece, skill), answers, Route(moving.ROUTE))
        offer.labels = tuple(Text(label) for label in routes)
        return offer

    def _leap(self, skill: str) -> Offer | None:
        """A climb or a jump. It is offered only near solid scenery, where it does what a move cannot."""
        reach = moving.allowance(self.table, self.piece, skill) + radius(self.piece)
        spot = at(pose_of(self.piece))
        near = any(block.gap(spot) < reach for block in self.scene.solid.round(spot, reach))
        return self._move(skill) if near and State.PRONE not in self.piece.conditions else None

    def _rush(self, skill: str) -> Offer | None:
        return self._offer(skill, Rule.IMPETUOUS) if self.order.impetuous else None

    def _posture(self, skill: str) -> Offer | Barred | None:
        if (State.PRONE in self.piece.conditions) != (skill == Skill.GET_UP):
            return None
        return None if is_machine(self.piece) else self._offer(skill, Rule.PRONE)

    def _discover(self, skill: str) -> Offer | Barred | None:
        markers = [foe for foe in self._in_sight() if is_marker(foe)]
        sought = {d.target for d in self.order.deeds if (d.piece, d.skill) == (self.piece.id, skill)}
        fresh = [m for m in markers if m.id not in sought and may_discover(self.situation, self.piece, m)]
        if markers and not fresh:
            return Barred(skill, Rule.CAMOUFLAGE, self.piece.id)
        return self._any(skill, fresh, Rule.CAMOUFLAGE)

    def _shoot(self, skill: str) -> Offer | Barred | None:
        piece, seen = self.piece, self._in_sight()
        if not (weapons := guns(piece)):
            return None
        shots = []
        for foe in seen:
            usable = [weapon for weapon in weapons if may_harm(self.situation, piece, foe, ARMS[weapon].ammo)]
            distance = off_trail(self.trail, at(pose_of(foe)))
            if usable:
                shots.append(
                    (foe.id, max(usable, key=lambda weapon: suitability(self.scene, weapon, distance)))
                )
        if not shots:
            return Barred(skill, self._why_no_target(seen), piece.id)
        most = 1 if self.order.is_coordinated else max(ARMS[weapon].burst for weapon in weapons)
        fields: list[Field] = [
            Choice("weapon", tuple(weapons), default=shots[0][1]),
            Choices("targets", tuple(name for name, _ in shots), 1, most),
        ]
        if most > 1 and len(shots) > 1:
            fields.append(Number("first", 1, most, optional=True))
        answers = [{"weapon": weapon, "targets": [name]} for name, weapon in shots]
        offer = self._offer(skill, Rule.LOF, answers, *fields)
        offer.labels = tuple(Text("inf.aro.shoot", {"target": name, "weapon": gun}) for name, gun in shots)
        return offer

    def _why_no_target(self, seen: Sequence[Piece]) -> RuleId:
        if not seen:
            return Rule.LOF
        return self.situation.forbidden(Harming(self.piece.side, seen[0], Ammo.NORMAL)) or Rule.CAMOUFLAGE

    def _throw(self, skill: str) -> Offer | None:
        weapons = [w for w in grenades(self.piece) if skill == Skill.LOB or w == Weapon.SMOKE_GRENADES]
        if not weapons:
            return None
        pose = pose_of(self.piece)
        centre = complex(self.table.width, self.table.depth) / 2
        spot = point_of(at(pose) + unit(centre - at(pose)) * 4 * INCH) if skill == Skill.LOB else pose.point
        fields = Choice("weapon", tuple(weapons), default=weapons[0]), Spot("spot")
        rule = Rule.SPECULATIVE if skill == Skill.LOB else Rule.SMOKE
        offer = self._offer(skill, rule, [{"weapon": weapons[0], "spot": list(spot)}], *fields)
        offer.labels = (Text("inf.choice.ahead" if skill == Skill.LOB else "inf.choice.at-feet"),)
        return offer

    def _fight(self, skill: str) -> Offer | None:
        weapons = blades(self.piece)
        foes = self._foes(self._touching(friends=False)) if weapons else []
        foes = [foe for foe in foes if may_harm(self.situation, self.piece, foe, ARMS[weapons[0]].ammo)]
        return self._any(skill, foes, Rule.CLOSE_COMBAT)

    def _dodge(self, skill: str) -> Offer:
        return self._offer(skill, Rule.DODGE)

    def _hack(self, skill: str) -> Offer | None:
        if not can_hack(self.piece):
            return None
        near = [p for p in self.scene.bodies if p.side and self.reaches(p, settings.ZONE_OF_CONTROL)]
        return self._any(
            skill, [p for p in self._foes(near) if not is_marker(p) and is_wired(p)], Rule.HACKER
        )

    def _touching(self, friends: bool) -> list[Piece]:
        piece = self.piece
        others = [p for p in self.scene.bodies if (p.side == piece.side) == friends and p.id != piece.id]
        return [other for other in others if self.scene.touch(piece, other)]

    def _heal(self, skill: str) -> Offer | None:
        if not has(self.piece, Trait.DOCTOR):
            return None
        patients = [p for p in self._touching(friends=True) if not is_conscious(p) and not has_structure(p)]
        return self._any(skill, patients, Rule.DOCTOR)

    def _repair(self, skill: str) -> Offer | None:
        if not has(self.piece, Trait.ENGINEER):
            return None
        faulty = [
            other
            for other in self._touching(friends=True)
            if (has_structure(other) and other.wounds) or (is_conscious(other) and _is_jammed(other))
        ]
        itself = [self.piece] if State.DISABLED in self.piece.conditions else []
        return self._any(skill, faulty + itself, Rule.ENGINEER)

    def _hide(self, skill: str) -> Offer | Barred | None:
        piece = self.piece
        if is_marker(piece) or not has(piece, Trait.CAMOUFLAGE):
            return None
        burnt = State.SCORCHED in piece.conditions or State.UNMASKED in piece.conditions
        foes = (
            foe for foe in self.scene.bodies if foe.side and are_hostile(piece, foe) and is_conscious(foe)
        )
        if burnt or any(self.scene.sees(foe, piece, self.trail) for foe in foes):
            return Barred(skill, Rule.CAMOUFLAGE, piece.id)
        return self._offer(skill, Rule.CAMOUFLAGE)

    _makers: ClassVar[dict[Skill, Callable[["Skills", str], Offer | Barred | None]]] = {
        Skill.MOVE: _move,
        Skill.FIGHT: _fight,
        Skill.SHOOT: _shoot,
        Skill.RUSH: _rush,
        Skill.HEAL: _heal,
        Skill.REPAIR: _repair,
        Skill.HACK: _hack,
        Skill.DISCOVER: _discover,
        Skill.DODGE: _dodge,
        Skill.THROW: _throw,
        Skill.LOB: _throw,
        Skill.GO_PRONE: _posture,
        Skill.GET_UP: _posture,
        Skill.CLIMB: _leap,
        Skill.JUMP: _leap,
        Skill.HIDE: _hide,
    }


def _is_jammed(piece: Piece) -> bool:
    return State.GLUED in piece.conditions or State.DISABLED in piece.conditions
