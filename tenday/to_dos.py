"""What waits for a member, for the campaign's home page."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.text import capfirst

from campaign.models import Member
from characters.models import Character, Status
from characters.plans import is_unplanned
from downtime.training import teaching
from rules.values import counted
from table.calls.access import RosterWithCalls, popping_up
from tenday.archive.handing_over import absent_members


@dataclass(frozen=True, slots=True)
class ToDo:
    text: str
    button: str
    url: str
    in_panel: bool = False


def to_dos(member: Member, roster: RosterWithCalls) -> Iterator[ToDo]:
    campaign = member.campaign
    if not member.can_play:
        return
    for roll_request in popping_up(member) if roster.anyone_is_called else ():
        url = reverse("calls:answer", args=[campaign.pk, roll_request.pk])
        text = f"{roll_request.character} has a roll to make: {roll_request.title}."
        yield ToDo(text, "Answer", url, in_panel=True)
    if member.is_dm and not roster.party and campaign.members.count() == 1:
        url = reverse("people:members", args=[campaign.pk])
        yield ToDo("Send your players an invitation link.", "Invite", url)
    keeps_places = roster.anyone_is_absent and absent_members(campaign).exists()
    if member.is_dm and keeps_places:
        url = reverse("archive:absent_members", args=[campaign.pk])
        yield ToDo("Some places are still kept for people who are not here.", "Bring them", url)
    for character in roster.to_approve:
        yield ToDo(f"{character} waits for your approval.", "Review", character.get_absolute_url())
    if not member.is_dm and not roster.mine:
        url = reverse("characters:start", args=[campaign.pk])
        text = "You have no character in this campaign yet."
        if keeps_places:
            text += " If you had one before it moved here, the DM will hand it to you."
            text += " Bring in your private pages under Export."
        yield ToDo(text, "Create one", url)
        url = reverse("characters:enter", args=[campaign.pk])
        yield ToDo("Or is there one on paper already?", "Enter one", url)
    for character in roster.mine:
        yield from _to_dos_of(character)
    if campaign.system.downtime.has_lessons:
        yield from _lessons_to_settle(member)


def _lessons_to_settle(member: Member) -> Iterator[ToDo]:
    def is_mine(character: Character) -> bool:
        return member.is_dm if character.is_npc else character.owner_id == member.user_id

    for each in teaching.in_campaign(member.campaign):
        pupil, teacher = (teaching.name_for(member, one) for one in (each.pupil, each.teacher))
        lessons = f"{counted(each.hours, 'hour')} a day of {each.ref.name} {each.where}"
        if is_mine(each.teacher) and each.needs_answer:
            verb = "asks" if each.trainer.is_asked else "counts on"
            text = capfirst(f"{pupil} {verb} {teacher} to teach {lessons}.")
            yield ToDo(text, "Answer", each.url, in_panel=True)
        elif is_mine(each.pupil) and not each.needs_answer and each.given < each.hours:
            args = [member.campaign_id, each.pupil.pk, each.place]
            text = capfirst(f"{teacher} gives {each.given or 'none'} of {pupil}’s {lessons}.")
            yield ToDo(text, "Plan", reverse("characters:training", args=args))


def _to_dos_of(character: Character) -> Iterator[ToDo]:
    url = character.get_absolute_url()
    if character.status == Status.DRAFT:
        url = reverse("characters:build", args=[character.campaign_id, character.pk])
        yield ToDo(f"{character} is not finished yet.", "Carry on", url)
    elif character.status == Status.RETURNED:
        yield ToDo(f"The DM has returned {character}.", "See why", url)
    elif character.in_play and (points := character.sheet.state.points):
        yield ToDo(f"{character} has {points} to spend on skills.", "Spend", url)
    if character.in_play and is_unplanned(character):
        url = reverse("characters:training", args=[character.campaign_id, character.pk, "town"])
        yield ToDo(f"{character} has no training plan for the days ahead.", "Plan", url)
