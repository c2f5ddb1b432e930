"""The pages of a day, for that day's page in the calendar."""

from itertools import islice

from calendar_app.day_sections import MAX_ROWS, DaySection
from campaign.models import Member
from journal.timeline import sources
from journal.timeline.moments import Window


def pages(member: Member, day: int) -> DaySection:
    written = islice(sources.pages(member, Window(day, day)), MAX_ROWS + 1)
    return DaySection("In the journal", "timeline/of_day.html", [each.page for each in written])
