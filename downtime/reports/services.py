from campaign.actions import action
from campaign.events.outbox import tell
from campaign.models import Action
from campaign.policies import PLAYERS
from downtime.event_kinds import REPORTS_READ
from downtime.reports.access import PARTY_REPORT
from downtime.reports.models import PartyReport, ReadMarker


@action("read_reports", PLAYERS, through=PARTY_REPORT)
def mark_read(act: Action, *, through: PartyReport) -> None:
    """Take the reports of an advance, and of all before it, off the actor's home page."""
    member = act.member
    if not ReadMarker.objects.filter(member=member, party_report__gte=through.pk).exists():
        ReadMarker.objects.update_or_create(member=member, defaults={"party_report": through})
    tell(act, REPORTS_READ, member)
