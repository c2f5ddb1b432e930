"""The pages of a day, for that day's page in the calendar."""

from itertools import islice

from calendar_app.chronicle import LONGEST_PASSAGE, Passage, chronicler
from campaign.models import Member
from journal.timeline import sources
from journal.timeline.moments import Window


@chronicler
def pages(member: Member, day: int) -> Passage:
    written = islice(sources.pages(member, Window(day, day)), LONGEST_PASSAGE + 1)
    return Passage("In the journal", "timeline/of_day.html", [each.page for each in written])
