"""What a player or a spectator may take away.

Nothing gets in by default. Each row is found by its app's `access.py` and then built anew from
the columns named here, so a table or column that is added later stays out until it is named.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Model

from calendar_app.access import advances_of, visible_events
from calendar_app.models import Advance, Event, TimeOfDay
from campaign.games.access import shared_rules
from campaign.models import Action, Campaign, Member
from characters import access
from characters import models as sheets
from characters.models import Character, Entry, Roll, Status
from downtime.reports.access import party_reports, readable_reports
from downtime.reports.models import DiaryChunk, PartyReport, Report
from journal.access import visible_pages, visible_versions
from journal.models import Link, Page, Picture, Version
from journal.prose.access import visible_links, visible_pictures
from rules.checks.rolls import Attempt, Outcome
from rules.encounter.fight import Combatant, Fight
from rules.expressions.notation.terms import Result
from rules.records import Record
from table.checks import cards
from table.checks.recording import UNTOLD
from table.dicebox import cards as box_cards
from table.dicebox.access import visible_messages, visible_throws
from table.dicebox.models import Message, Throw
from table.encounters.access import Sight, encounters
from table.encounters.models import Encounter, Line, Participant, Phase, Step
from tenday.archive.selection import Selection, all_rows
from tenday.archive.trainers import with_trainers

M = TypeVar("M", bound=Model)
Copy = dict[type[Model], list[Any]]

NAME_ONLY = "Only the name came with this copy of the campaign"


def only(row: M, columns: str, **instead: Any) -> M:
    """A new row with some of another's columns. The rest are blank, or as given."""
    found = (row._meta.get_field(name) for name in columns.split())
    kept = {name: getattr(row, name) for name in (getattr(f, "attname", "") for f in found)}
    return type(row)(pk=row.pk, **kept | instead)


def _json(record: Record) -> dict[str, Any]:
    return record.model_dump(mode="json", exclude_defaults=True)


def for_player(member: Member) -> Selection:
    copy = _table(member) | _sheets(member) | _log(member) | _fights(member) | _journal(member)
    copy[Action] = _actions(member, copy)
    _add_names(member, copy)
    in_order = {model: sorted(rows, key=lambda row: row.pk) for model, rows in copy.items()}
    return Selection(member.campaign, "player", member.user_id, {**in_order})


def _table(member: Member) -> Copy:
    campaign = member.campaign
    settings = "name game day open_sheets physical_dice archived created_at calendar"
    event = "author title text day days repeats until past visibility is_reminder announced_at"
    times = TimeOfDay.objects.filter(action__campaign=campaign)
    return {
        Campaign: [only(campaign, settings, house_rules=shared_rules(campaign).stored)],
        Member: [only(each, "user role joined_at") for each in campaign.members.all()],
        Advance: [only(each, "action days undoes") for each in advances_of(campaign)],
        TimeOfDay: [only(each, "action finger") for each in times],
        Event: [only(each, event) for each in visible_events(member)],
        PartyReport: [
            only(each, "action place days miles", asked=each.days) for each in party_reports(member)
        ],
    }


def _sheets(member: Member) -> Copy:
    rows, readable = all_rows(member.campaign), access.readable_characters(member)
    is_open = {character.pk: character.pk for character in readable}
    reports = readable_reports(member)
    entry = "character action summary reason changes points money by_chance undoes"
    return {
        Character: [
            only(
                each,
                "owner name status data notes_shared created_at",
                notes=access.readable_notes(member, each),
                draft=each.draft if each.owner_id == member.user_id else None,
                plan=with_trainers(each.plan, is_open.get),
            )
            for each in readable
        ],
        sheets.Portrait: [
            only(each, "jpeg")
            for each in rows[sheets.Portrait].filter(character__in=access.known_characters(member))
        ],
        Entry: [only(each, entry) for each in rows[Entry].filter(character__in=readable)],
        Report: [only(each, "party_report character told") for each in reports],
        DiaryChunk: [
            only(each, "report first_day packed")
            for each in rows[DiaryChunk].filter(report__in=reports)
        ],
        sheets.Milestone: [
            only(each, "character action day skill level")
            for each in rows[sheets.Milestone].filter(character__in=readable)
        ],
    }


def _log(member: Member) -> Copy:
    rolls = (cards.card(member, roll) for roll in access.visible_rolls(member))
    throws = (box_cards.card(member, throw) for throw in visible_throws(member))
    return {
        Roll: [_roll(member, card) for card in rolls if not card.is_blind],
        Throw: [_throw(card, card.total) for card in throws if card.total is not None],
        Message: [only(each, "action text") for each in visible_messages(member)],
    }


def _roll(member: Member, card: cards.Card) -> Roll:
    """As its card shows it. Only a player's own roll keeps what it takes to try it again."""
    roll = card.roll
    is_own = card.whole and roll.character.owner_id == member.user_id
    attempt = Attempt(
        what=roll.attempt.what,
        opposed=roll.attempt.opposed,
        number=roll.attempt.number,
        answers=roll.attempt.answers if is_own else {},
    )
    outcome = Outcome(
        title=roll.outcome.title,
        result=roll.outcome.result,
        unresisted=roll.outcome.unresisted,
        headline=card.headline,
        stages=tuple(stage for stage in card.stages if stage.throws),
        consequences=card.consequences,
        retry=roll.outcome.retry if is_own else "",
    )
    return only(
        roll,
        "action character opponent retry_of note audience physical physical_defence",
        asked=attempt.model_dump(mode="json"),
        rolled=outcome.model_dump(mode="json"),
        chance=roll.chance if card.whole else 1.0,
    )


def _throw(card: box_cards.ThrowCard, total: int) -> Throw:
    result = card.result or Result(total=total, pieces=(), label=card.title)
    return only(
        card.throw,
        "action character audience physical",
        expression=card.throw.expression if card.result else card.title,
        named=result.named,
        rolled=result.model_dump(mode="json"),
    )


def _fights(member: Member) -> Copy:
    copy: Copy = {Encounter: [], Participant: [], Step: [], Line: []}
    for encounter in encounters(member):
        for row in _account(Sight(member, encounter)):
            copy[type(row)].append(row)
    return copy


def _account(sight: Sight) -> Iterator[Model]:
    """A fight as a finished story. Without the foes' numbers it could not go on."""
    cast = [c for c in sight.fight.combatants if c.id in sight.readable and not c.unseen]
    named = tuple(Combatant(id=c.id, name=c.name, side=c.side) for c in cast)
    fight = _json(Fight(round=sight.fight.round, over=True, combatants=named))
    yield only(sight.encounter, "name day", phase=Phase.OVER, data=fight)
    for each in sight.encounter.participants.filter(combatant__in=[c.id for c in cast]):
        yield only(each, "encounter character combatant")
    steps = {}
    for line in sight.lines():
        if told := line.told.as_read_by(sight.readable):
            steps[line.step_id] = only(line.step, "encounter action physical", before=fight)
            yield only(line, "step round secret roll", data=_json(told))
    yield from steps.values()


def _journal(member: Member) -> Copy:
    """Each page with its latest version alone."""
    rows, pages = all_rows(member.campaign), visible_pages(member)
    latest = visible_versions(member).order_by("page", "-pk").distinct("page")
    chosen = rows[Page.readers.through].filter(page__in=pages, user=member.user_id)
    page = "author kind title text day visibility drafted_at created_at updated_at"
    link = "page name to_page to_character to_day to_picture"
    return {
        Page: [only(each, page) for each in pages],
        Page.readers.through: [only(each, "page user") for each in chosen],
        Version: [only(each, "page action kind title text day visibility") for each in latest],
        Picture: [
            only(each, "uploader token content created_at") for each in visible_pictures(member)
        ],
        Link: [only(each, link) for each in visible_links(member).filter(dropped=False)],
    }


def _actions(member: Member, copy: Copy) -> list[Action]:
    """Those that a copied row hangs from. One that a history leaves untold keeps its secret."""
    hanging = [row for rows in copy.values() for row in rows if hasattr(row, "action_id")]
    needed = {row.action_id for row in hanging}
    told = {row.action_id for row in hanging if getattr(row, "summary", "") != UNTOLD}
    return [
        only(each, "actor day created_at", kind=each.kind if each.pk in told else "untold")
        for each in member.campaign.actions.filter(pk__in=needed)
    ]


def _add_names(member: Member, copy: Copy) -> None:
    """Someone whose sheet is closed comes as a retired character with nothing but a name."""
    campaign = member.campaign
    known = set(access.known_characters(member).values_list("pk", flat=True))
    named = {row.character_id for row in (*copy[Roll], *copy[Throw])}
    named |= {roll.opponent_id for roll in copy[Roll]}
    closed = (known | named) - {None, *(character.pk for character in copy[Character])}
    if not closed:
        return
    began = campaign.created_at
    act = Action(pk=0, kind="name_only", day=campaign.day, created_at=began)
    copy[Action].append(act)
    for each in Character.everyone.filter(pk__in=closed):
        if each.deleted_at and not each.is_npc:
            copy[Character].append(
                only(each, "name deleted_at", status=Status.PURGED, created_at=began)
            )
            continue
        columns = "name is_npc owner" if each.pk in known else "name is_npc"
        copy[Character].append(only(each, columns, status=Status.RETIRED, created_at=began))
        copy[Entry].append(Entry(pk=-each.pk, character=each, action=act, summary=NAME_ONLY))
