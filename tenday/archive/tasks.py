"""Export and import as jobs."""

from io import BytesIO

from django.urls import reverse
from django.utils import timezone

from campaign.jobs.models import Job
from campaign.jobs.tasks import File, Link, Progress
from tenday.archive.exporting import export_as
from tenday.archive.importing import import_campaign
from tenday.archive.seats import absent_members


def export(job: Job, progress: Progress, time_zone: str) -> File:
    file = BytesIO()
    exported = export_as(job.member, file, progress)
    said = exported.warning or "The archive is ready. Any Tenday site can import it."
    with timezone.override(time_zone):
        return File(exported.file_name, "application/zip", file.getvalue(), said)


def bring_in(job: Job, progress: Progress) -> Link:
    campaign = import_campaign(BytesIO(job.upload), job.owner, progress)
    said = f"{campaign} is here, and you are its DM."
    if absent_members(campaign).exists():
        return Link(reverse("archive:seats", args=[campaign.pk]), "Bring your players", said)
    return Link(campaign.get_absolute_url(), "Open the campaign", said)
