"""Dates in a campaign's own calendar."""

from django import template

from calendar_app import clock
from calendar_app.arithmetic import WorldDate
from campaign.models import Campaign

register = template.Library()
register.filter("today", clock.today)
register.filter("upcoming", clock.upcoming)


@register.filter
def on_day(campaign: Campaign, day: int) -> WorldDate:
    return clock.calendar_of(campaign).date(day)
