"""Every member of a campaign may see how its date has moved, and nobody else."""

from django.shortcuts import get_object_or_404

from calendar_app.models import Advance, AdvanceQuerySet
from campaign.models import Campaign, Member


def advances_of(campaign: Campaign) -> AdvanceQuerySet:
    return Advance.objects.filter(action__campaign=campaign).newest_first()


def get_advance(member: Member, advance_id: int) -> Advance:
    return get_object_or_404(advances_of(member.campaign), pk=advance_id, undoes=None)
