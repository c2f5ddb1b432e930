"""After an import: the places that stand-ins keep, and handing them over."""

from django.db.models import ForeignKey, QuerySet

from campaign.actions import action
from campaign.models import Action, Campaign, Member, User
from characters import ledger
from downtime.reports.models import ReadMarker
from rules.errors import Refusal
from tenday.archive.tables import TABLES


def absent_members(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(user__is_active=False).select_related("user").order_by("pk")


def possible_heirs(dm: Member) -> QuerySet[Member]:
    """Not the DM, who could otherwise read any player's private pages."""
    present = dm.campaign.members.filter(user__is_active=True).exclude(pk=dm.pk)
    return present.select_related("user").order_by("pk")


@action("hand_over")
def hand_over(act: Action, *, absent: Member, heir: Member) -> None:
    """Whatever names the stand-in in this campaign names the heir instead, and the seat goes."""
    if not ledger.by_dm(act):
        raise Refusal("Only a DM can hand over a place.")
    campaign = act.campaign
    if not (place := absent_members(campaign).filter(pk=absent.pk).first()):
        raise Refusal(f"{absent}’s place has already been handed over.")
    heirs = possible_heirs(campaign.members.get(user=act.actor_id))
    if not (taker := heirs.filter(pk=heir.pk).first()):
        raise Refusal(f"{heir} cannot take this place. Choose someone else.", field="heir")
    if place.is_dm and not taker.is_dm:
        raise Refusal(f"{place} was a DM. First make {taker} a DM, under People.", field="heir")
    _rename(campaign, place.user, taker.user)
    if not ReadMarker.objects.filter(member=taker).exists():
        ReadMarker.objects.filter(member=place).update(member=taker)
    campaign.members.filter(pk=taker.pk).update(joined_at=min(place.joined_at, taker.joined_at))
    place.delete()


def _rename(campaign: Campaign, stand_in: User, heir: User) -> None:
    for table in TABLES:
        rows, meta = table.rows_of(campaign), table.model._meta
        for column in meta.fields if table.model is not Member else ():
            if isinstance(column, ForeignKey) and column.related_model is User:
                if meta.auto_created:
                    # Both may be among a page's readers, where nobody can be twice.
                    [read] = set(table.columns) - {column.name}
                    shared = rows.filter(user=heir).values(read)
                    rows.filter(user=stand_in, **{f"{read}__in": shared}).delete()
                rows.filter(**{column.name: stand_in}).update(**{column.name: heir})
