"""A campaign that has been played for ten years, on a site of a thousand."""

from itertools import cycle, islice
from random import Random
from uuid import uuid4

from django.db import connection
from django.db.models import Model, QuerySet

from calendar_app.models import Event
from campaign.events import outbox
from campaign.models import Action, Campaign, Member, Role, User
from characters.belongings.services import transfer
from characters.creation.services import generate
from characters.entry.services import assign
from characters.models import Character, Entry, Roll
from characters.points.services import award
from downtime.reports.models import PartyReport
from downtime.reports.services import mark_read
from journal.models import Page
from table.dicebox.models import Message, Throw
from tenday.demo import PEOPLE, calls, encounters, special_rolls, table_talk
from tenday.demo.journal import fill_journal
from tenday.demo.world_of_empire import Story

CAMPAIGNS = 1_000
CHARACTERS, PLAYERS, RETIRED = 50, 8, 10
DAYS = 3_650
ROLLS, ENTRIES, THROWS, MESSAGES = 100_000, 100_000, 10_000, 10_000
ADVANCES, PAGES, EVENTS = 120, 500, 200

REPEAT = """
    WITH original AS (
        SELECT row.*, actor_id, kind AS act_kind,
            row_number() OVER (ORDER BY row.id) - 1 AS place, count(*) OVER () AS among
        FROM {table} row JOIN campaign_action act ON act.id = action_id
        WHERE row.id = ANY(%(originals)s)
    ), copy AS MATERIALIZED (
        SELECT original.*, n, nextval('campaign_action_id_seq') AS act
        FROM generate_series(0, %(count)s - 1) n JOIN original ON place = mod(n, among) ORDER BY n
    ), acts AS (
        INSERT INTO campaign_action (id, campaign_id, actor_id, kind, key, day, created_at)
        SELECT act, %(campaign)s, actor_id, act_kind, gen_random_uuid(),
            %(first_day)s + n::bigint * %(days)s / %(count)s, now()
        FROM copy
    )
    INSERT INTO {table} (action_id, {columns}) SELECT act, {columns} FROM copy ORDER BY n
"""


class Decade:
    """The demo's World of Empire campaign, played on. Its long lists are its own rows, repeated."""

    def __init__(self) -> None:
        logins = [*PEOPLE, *(f"player{number}" for number in range(5, PLAYERS + 1))]
        self.story = Story({login: User.objects.create(username=login) for login in logins})
        self.story.play()
        for chapter in (encounters, special_rolls, table_talk, calls):
            chapter.play(self.story)
        self.dm, self.campaign = self.story.dm, self.story.dm.campaign
        self.player, self.character = self.story.cast["lira"]
        self.campaign.refresh_from_db()
        fill_journal(self.campaign)
        self.first_day, self.random = self.campaign.day, Random(10)  # noqa: S311
        self._recruit()
        self._originals = self._worth_repeating()
        self._add_neighbours()
        self._days_passed = 0

    def _recruit(self) -> None:
        """Give every player a character, retire some more, and leave the rest as NPCs."""
        story, cast = self.story, self.campaign.characters
        idle = [seat.user for seat in story.seats.values() if not seat.user.characters.exists()]
        packages = cycle(story.system.rulebook.packages)
        for number in range(CHARACTERS - cast.count()):
            name = f"Wanderer {number}"
            generate(self.dm, uuid4(), name=name, package=next(packages), dice=story.dice)
            if number < len(idle) + RETIRED:
                retired = number >= len(idle)
                owner = self.player.user if retired else idle[number]
                who = cast.get(name=name)
                assign(self.dm, uuid4(), character=who, owner=owner, is_npc=False, retired=retired)

    def _worth_repeating(self) -> dict[type[Model], list[int]]:
        """Each character's ledger lines add up to nothing, so that `verify` still passes."""
        mark = Entry.objects.latest("pk").pk
        for who in self.party:
            award(self.dm, uuid4(), characters=[who], points=3, reason="An evening's play")
            given = who.entries.latest("pk")
            lost = self.campaign.actions.create(kind="correct", key=uuid4(), day=self.first_day)
            who.entries.create(action=lost, summary="Corrected", points=-given.points)
            Character.objects.filter(pk=who.pk).update(data=who.data)
            for amount in (12_00, -12_00):
                transfer(self.dm, uuid4(), character=who, amount=amount, reason="Ferry fares")
        found: dict[type[Model], QuerySet] = {
            Roll: self.campaign.rolls.filter(retry_of=None),
            Entry: Entry.objects.filter(pk__gt=mark),
            Throw: self.campaign.throws.all(),
            Message: self.campaign.messages.all(),
        }
        return {model: list(rows.values_list("pk", flat=True)) for model, rows in found.items()}

    @property
    def party(self) -> list[Character]:
        return list(self.campaign.characters.filter(is_npc=False, status="playing").order_by("pk"))

    def _add_neighbours(self) -> None:
        """Each of the other campaigns has a DM, four characters and a hundred rolls."""
        ours, others = self.campaign, range(CAMPAIGNS - 1)
        campaigns = Campaign.objects.bulk_create(
            Campaign(name=f"Campaign {n}", game=ours.game, calendar=ours.calendar, day=ours.day)
            for n in others
        )
        users = User.objects.bulk_create(User(username=f"dm{n}") for n in others)
        Member.objects.bulk_create(
            Member(campaign=campaign, user=user, role=Role.DM)
            for campaign, user in zip(campaigns, users, strict=True)
        )
        cast = Character.objects.bulk_create(
            Character(campaign=campaign, name=f"Hero {n}", status="playing")
            for campaign in campaigns
            for n in range(4)
        )
        acts = Action.objects.bulk_create(
            Action(campaign=who.campaign, kind="roll", key=uuid4(), day=ours.day) for who in cast
        )
        with connection.cursor() as cursor:
            columns = _columns(Roll, "campaign", "character", "opponent")
            cursor.execute(
                f"""INSERT INTO characters_roll (action_id, campaign_id, character_id, {columns})
                SELECT theirs.*, {columns} FROM generate_series(1, 25), characters_roll,
                    unnest(%s::bigint[], %s::bigint[], %s::bigint[]) theirs WHERE id = %s""",  # noqa: S608
                [
                    [act.pk for act in acts],
                    [who.campaign_id for who in cast],
                    [who.pk for who in cast],
                    self._originals[Roll][0],
                ],
            )

    def add_history(self, times: int) -> None:
        """Add so many times the history of ten years. The first call also lets the years pass."""
        stride = 1 if self._days_passed else -(-DAYS // ADVANCES)
        for _ in range(times * ADVANCES):
            self.story.advance(stride, "town")
            self._days_passed += stride
        self.campaign.refresh_from_db()
        latest = PartyReport.objects.filter(action__campaign=self.campaign).order_by("-pk")[1]
        for member in self.campaign.members.all():
            mark_read(member, uuid4(), through=latest)
        self._write(times)
        counts = {Entry: ENTRIES, Throw: THROWS, Message: MESSAGES, Roll: ROLLS}
        for model, count in counts.items():
            self._repeat(model, times * count)
        outbox.fill([*Campaign.objects.values_list("pk", flat=True)])
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")

    def _write(self, times: int) -> None:
        """Pages of any day, and events of the years that are over."""
        common = {"campaign": self.campaign, "author": self.dm.user}
        written = self.campaign.pages.order_by("pk").values("kind", "title", "text", "visibility")
        Page.objects.bulk_create(
            Page(**page, **common, day=self.random.randrange(self.first_day, self.campaign.day))
            for page in islice(cycle(list(written)), times * PAGES)
        )
        days = range(self.first_day, self.first_day + DAYS - 365 * (times > 1))
        Event.objects.bulk_create(
            Event(title=f"Market day {n}", day=self.random.choice(days), **common)
            for n in range(times * EVENTS)
        )

    def _repeat(self, model: type[Model], count: int) -> None:
        originals = self._originals[model]
        sizes = {
            "originals": originals,
            "count": -(-count // len(originals)) * len(originals),
            "campaign": self.campaign.pk,
            "first_day": self.first_day,
            "days": self._days_passed,
        }
        with connection.cursor() as cursor:
            table = model._meta.db_table
            cursor.execute(REPEAT.format(table=table, columns=_columns(model)), sizes)


def _columns(model: type[Model], *without: str) -> str:
    skipped = {"id", "action", *without}
    return ", ".join(str(field.column) for field in model._meta.fields if field.name not in skipped)
