"""Who may see an encounter, and how much of it. What is hidden is a 404, and leaves no gap."""

from functools import cached_property
from typing import TypedDict

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, QuerySet
from django_stubs_ext import WithAnnotations

from campaign.models import Member
from campaign.policies import Forbidden, Hidden, RowPolicy
from characters import access
from rules.encounter import turns
from rules.encounter.fight import Combatant
from rules.operations.operation import FightOperation
from table.encounters.loading import LoadedEncounter
from table.encounters.models import ENCOUNTERS, Encounter, Line, Participant, Phase


class CombatantIds(TypedDict):
    own: list[str]
    deleted: list[str]


def encounters(member: Member) -> QuerySet[Encounter]:
    return member.campaign.encounters.filter(ENCOUNTERS.open_if_present(member))


def restorable_encounters(member: Member) -> QuerySet[Encounter]:
    """The encounters that a member may discard and restore, discarded or not."""
    found = Encounter.everything.filter(campaign=member.campaign)
    return found if member.is_dm else found.none()


def running(member: Member) -> WithAnnotations[Encounter, CombatantIds] | None:
    """The encounter under way. Every page needs it, so the same query fetches `CombatantIds`."""
    cast = Participant.objects.filter(encounter=OuterRef("pk")).values("combatant")
    own = cast.filter(character__owner=member.user_id, character__is_npc=False)
    deleted = cast.filter(character__deleted_at__isnull=False)
    found = encounters(member).filter(phase=Phase.RUNNING)
    return found.annotate(own=ArraySubquery(own), deleted=ArraySubquery(deleted)).first()


def has_turn(member: Member, encounter: WithAnnotations[Encounter, CombatantIds]) -> bool:
    """Whether the fight waits for one of a player's own characters."""
    if member.is_dm or not member.can_play:
        return False
    fight = encounter.fight
    left = tuple(each for each in fight.combatants if each.id not in encounter.deleted)
    turn = fight.but(combatants=left).turn(with_hidden=False)
    return turn is not None and turn.id in encounter.own


ENCOUNTER = RowPolicy(encounters, "That encounter has been discarded.")
RESTORABLE_ENCOUNTER = RowPolicy(restorable_encounters, "You can no longer restore {}.")


def own_combatant(member: Member, loaded: LoadedEncounter, who: str) -> Combatant:
    in_sight = loaded.scene.fight.order(with_hidden=member.is_dm)
    if not (found := next((each for each in in_sight if each.id == who), None)):
        raise Hidden("They have left the fight.")
    if not access.acts_for(member, loaded.characters.get(who)):
        raise Forbidden("You can act only for your own characters.")
    return found


def visible_lines(member: Member) -> QuerySet[Line]:
    """Lines from every campaign. The caller must narrow them to the member's `encounters`."""
    lines = Line.objects.select_related("step").defer("step__before")
    return lines if member.is_dm else lines.filter(secret=False)


class VisibleEncounter:
    """An encounter as one member may see it and act in it."""

    def __init__(self, member: Member, encounter: Encounter) -> None:
        self.loaded = loaded = LoadedEncounter(member.campaign, encounter)
        self.member, self.encounter = member, encounter
        self.scene, self.characters = loaded.scene, loaded.characters
        self.fight = loaded.scene.fight
        self.order = self.fight.order(with_hidden=member.is_dm)
        self.turn = self.fight.turn(with_hidden=member.is_dm)

    @classmethod
    def of(cls, member: Member, encounter_id: int) -> "VisibleEncounter":
        return cls(member, ENCOUNTER.get(member, encounter_id))

    @cached_property
    def readable(self) -> set[str]:
        """The combatants whose numbers are open to this member."""
        if self.member.is_dm:
            return {combatant.id for combatant in self.fight.combatants}
        return {who for who, c in self.characters.items() if access.can_read(self.member, c)}

    def controls(self, who: str) -> bool:
        """Whether to offer this member the means to act for a combatant."""
        is_own = access.acts_for(self.member, self.characters.get(who))
        return self.member.can_play and not self.fight.over and is_own

    def get_own(self, who: str) -> Combatant:
        return own_combatant(self.member, self.loaded, who)

    def moves(self, who: str) -> dict[str, FightOperation]:
        """The moves that this member may make for a combatant of theirs, whoever has the turn."""
        found = turns.moves(self.scene, who).items()
        return {key: move for key, move in found if move.is_open_to(dm=self.member.is_dm)}

    def lines(self) -> QuerySet[Line]:
        return visible_lines(self.member).filter(step__encounter=self.encounter).order_by("pk")
