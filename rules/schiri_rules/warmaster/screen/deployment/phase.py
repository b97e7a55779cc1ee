"""Setting the armies down, unit by unit or all at once."""

from collections.abc import Iterator
from contextlib import suppress
from types import SimpleNamespace
from typing import ClassVar

from schiri_events.outcomes import Deployed, Removed
from schiri_events.values import CM, Figure, Piece, PieceId, Pose, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import zone_shape
from schiri_rules.kernel.forms import Choice, Route
from schiri_rules.kernel.hooks import Deploying
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ...board.board import board_of
from ...board.formations import Formation
from ...mends import DEPLOYS_IN_LOTS
from ...names import UNIT, Fate, Phase, Rule
from ...procedures.setup import DEPLOYS_FIRST, OPEN_BATTLE, deployment_rule
from ...troops.pieces import units_of
from ..movement.steering import aimed, as_answer, checked_poses
from .sites import FORMS, Site, facing_in, usual_poses

rules = Rulebook()

_PATH = Route("path", optional=True)
_UNIT_FIELDS = (_PATH, Choice("formation", tuple(FORMS), optional=True, default=Formation.LINE))
_ANYWHERE = (Text("wm.find-a-place"),)
_GRID = 2 * CM
AT_ONE_TAP = 20
"""The most pieces that are set down at once, so that one game's search for room holds up no other."""
_OUTSIDE_COUNTS, _CROWD = 7, 60
"""A piece counts for more if its zone is full, and once more for every so many units on the table."""


class Deploy(Action, frozen=True):
    kind: ClassVar[str] = "wm.deploy-piece"
    piece: PieceId
    path: tuple[Pose, ...] = ()
    formation: str = Formation.LINE


class DeployRest(Action, frozen=True):
    kind: ClassVar[str] = "wm.deploy-rest"


def _waiting(table: Table, side: Side) -> list[Piece]:
    """A side's pieces that are not yet deployed, the units before the characters."""
    return sorted([piece for piece in table.pieces_of(side) if not piece.pose], key=lambda p: p.kind != UNIT)


def deploying_side(table: Table) -> Side | None:
    waiting = {side: _waiting(table, side) for side in table.sides}
    sides = [side for side in table.sides if waiting[side]]
    if table.notes.get(DEPLOYS_FIRST) in sides:
        return str(table.notes[DEPLOYS_FIRST])
    sides = [side for side in sides if waiting[side][0].kind == UNIT] or sides
    if len(sides) < 2:
        return sides[0] if sides else None
    return min(sides, key=lambda side: _precedence(table, side, waiting[side][0].kind))


def _precedence(table: Table, side: Side, kind: str) -> tuple[int, int]:
    """The side that has set down fewer goes next; among equals, the one with more units."""
    placed = [piece for piece in table.pieces_of(side) if piece.pose and piece.kind == kind]
    return len(placed), -len(units_of(table, side))


def _ban_everywhere(situation: Situation, piece: PieceId) -> RuleId | None:
    """The rule of a ban on deploying a piece that holds without a look at where it would stand."""
    for rule, ban in situation.rules.bans.get(Deploying, ()):
        with suppress(AttributeError):
            if ban(situation.table, SimpleNamespace(piece=piece)):
                return rule
    return None


@rules.offers
def deployment_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    if table.phase != Phase.DEPLOYMENT or deploying_side(table) != side:
        return
    waiting = _waiting(table, side)
    hints = (Text("wm.deploy-in-lots", {"most": AT_ONE_TAP}),) if len(waiting) > AT_ONE_TAP else ()
    yield Offer(DeployRest.kind, [{}], rule=Rule.DEPLOY, hints=hints)
    bans = {piece.id: _ban_everywhere(situation, piece.id) for piece in waiting}
    kind = next((piece.kind for piece in waiting if not bans[piece.id]), None)
    for piece in waiting:
        if bans[piece.id] or piece.kind != kind:
            yield Barred(Deploy.kind, bans[piece.id] or Rule.DEPLOY, piece.id)
        else:
            fields = _UNIT_FIELDS if kind == UNIT else (_PATH,)
            yield Offer(Deploy.kind, [{}], piece.id, fields, labels=_ANYWHERE, rule=deployment_rule(table))


def _set_down(ref: Referee, site: Site, pose: Pose) -> None:
    ref.rule(deployment_rule(ref.table), True, unit=site.piece.id)
    ref.record(Deployed(site.piece.id, pose, site.stands(pose)))


def _find_a_place(ref: Referee, piece: Piece, usual: Pose, formation: str) -> bool:
    """Deploys a piece near its usual place, or near the zone if that is full. True if it stands in the zone.

    It stays out of the battle if it is banned, or if the whole table is full.
    """
    ban = _ban_everywhere(ref, piece.id)
    rings = max(ref.table.width, ref.table.depth) // _GRID
    for anywhere in () if ban else (False, True):
        for form in dict.fromkeys((formation, *FORMS)):
            site = Site(ref, piece, form)
            if pose := site.nearest(usual, _GRID, rings, anywhere):
                _set_down(ref, site, pose)
                return not anywhere
    ref.rule(ban or Rule.DEPLOY, False, unit=piece.id)
    ref.record(Removed(piece.id, Fate.OFF_TABLE))
    return False


@rules.performs(Deploy)
async def deploy(ref: Referee, side: Side, action: Deploy) -> None:
    piece = ref.table.pieces[action.piece]
    if not action.path:
        _find_a_place(ref, piece, usual_poses(ref.table, owner(piece))[piece.id], action.formation)
        return
    site, pose = Site(ref, piece, action.formation), checked_poses(ref.table, action.path)[-1]
    site.check(pose)
    _set_down(ref, site, pose)


@rules.performs(DeployRest)
async def deploy_rest(ref: Referee, side: Side, action: DeployRest) -> None:
    placed, usual = 0, usual_poses(ref.table, side)
    for piece in _waiting(ref.table, side):
        placed += 1 if _find_a_place(ref, piece, usual[piece.id], Formation.LINE) else _OUTSIDE_COUNTS
        if ref.table.pieces[piece.id].removed:
            usual = usual_poses(ref.table, side)
        placed += len(board_of(ref.table).bodies) // _CROWD
        if placed >= AT_ONE_TAP and DEPLOYS_IN_LOTS.in_force(ref.table):
            return


@rules.previews(Deploy)
def preview_place(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    formation = str(draft.answer.get("formation") or Formation.LINE)
    site = Site(situation, situation.table.pieces[str(piece)], formation)
    figures = (Figure("area", zone_shape(site.zone).outline(), tone="good"),)
    if draft.target is None:
        return Preview(figures=figures)
    wanted = aimed(situation.table, draft, Pose(0, 0, facing_in(situation.table, site.zone)))
    try:
        site.check(wanted)
    except Refusal as refusal:
        pose, hints, rule = site.nearest(wanted, CM // 2, 7), (refusal.text,), refusal.rule
        if pose is None:
            return Preview(
                None, (Ghost(site.piece.id, wanted, site.stands(wanted)),), figures, hints=hints, rule=rule
            )
        wanted = pose
    wanted = site.drawn_to_neighbour(wanted)
    answer = as_answer(path=[wanted]) | ({"formation": formation} if site.piece.kind == UNIT else {})
    return Preview(answer, (Ghost(site.piece.id, wanted, site.stands(wanted)),), figures)


@rules.due_in(Phase.DEPLOYMENT)
def all_deployed(situation: Situation) -> Task | None:
    table = situation.table
    return None if any(_waiting(table, side) for side in table.sides) else Task(OPEN_BATTLE)
