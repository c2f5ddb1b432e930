"""The people of a campaign, and the work of theirs that is timed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle
from uuid import uuid4

from django.urls import reverse

from benchmarks.harness import Answer, Server, Visitor
from campaign.models import Member, User
from characters.models import Character
from characters.points.services import award

PAGE, PDF, SAME_PDF = 5, 150, 3
"""The most that each may cost, in floors."""
POINTS = 2_000


@dataclass(frozen=True)
class Work:
    name: str
    once: Callable[[], float]
    """Does it, and gives the milliseconds."""
    most: int = PAGE
    runs: int = 31
    page: tuple[User, str] | None = None


class Player(Visitor):
    def __init__(self, server: Server, character: Character) -> None:
        assert character.owner
        super().__init__(server, character.owner)
        self.character = character
        lines = (line for line in character.sheet.skills if line.rating and not line.step.obstacle)
        self.ref = max(lines, key=lambda line: line.step.price.total).ref

    def address(self, route: str, *more: object) -> str:
        return reverse(route, args=[self.character.campaign_id, self.character.pk, *more])

    def roll(self) -> Answer:
        form = {"once": uuid4(), "difficulty": 15, "audience": "public"}
        answer = self.post(self.address("rolls:roll", "skill:climbing"), form, expect=200)
        assert b'class="headline"' in answer.content, "The roll was refused."
        return answer

    def throw(self) -> Answer:
        form = {"once": uuid4(), "expression": "2d6 + 3", "audience": "public"}
        return self.post(
            reverse("dicebox:roll", args=[self.character.campaign_id]), form, expect=200
        )

    def say(self) -> Answer:
        form = {"once": uuid4(), "text": "Who has the lantern?"}
        return self.post(reverse("dicebox:say", args=[self.character.campaign_id]), form)

    def quote(self) -> dict[str, object]:
        """The hidden fields of the purchase's form."""
        who = Character.objects.select_related("campaign").get(pk=self.character.pk)
        [line] = who.campaign.system.skill_lines(who.state, [self.ref])
        return {"level": line.step.level, "due": line.step.due}

    def buy(self) -> Answer:
        form = {"once": uuid4(), "points": 1, **self.quote()}
        return self.post(self.address("characters:spend", self.ref.id), form)


class Table:
    def __init__(self, server: Server, dm: Member, party: Sequence[Character]) -> None:
        award(dm, uuid4(), characters=party, points=POINTS, reason="For the benchmark")
        self.server, self.campaign_id, self.dm = server, dm.campaign_id, Visitor(server, dm.user)
        self.players = [Player(server, character) for character in party]
        self.player, *others = self.players
        self.newcomer = Visitor(server, User.objects.create(username=uuid4().hex))
        self.sheet = self.player.address("characters:sheet")
        operations = [Player.roll] * 5 + [Player.throw] + [Player.roll] * 5 + [Player.say]
        self._turns = zip(cycle(others), cycle(operations))

    def address(self, route: str) -> str:
        return reverse(route, args=[self.campaign_id])

    def _page(self, name: str, visitor: Visitor, path: str) -> Work:
        """Open pages fetch themselves whenever someone acts, so someone acts before each fetch."""

        def once() -> float:
            someone, operation = next(self._turns)
            operation(someone)
            return visitor.get(path).milliseconds

        return Work(name, once, page=(visitor.user, path))

    def _after_a_purchase(self, path: str) -> Callable[[], float]:
        return lambda: self.player.buy() and self.player.get(path).milliseconds

    def works(self) -> list[Work]:
        player, pdf = self.player, self.player.address("characters:pdf")
        return [
            self._page("Sheet", player, self.sheet),
            self._page("Campaign home", player, self.address("campaign_home")),
            self._page("Campaign home, for the DM", self.dm, self.address("campaign_home")),
            self._page("Calendar", self.dm, self.address("calendar:year")),
            self._page("Log", player, self.address("rolls:log")),
            self._page("DM screen", self.dm, self.address("screen:index")),
            Work("A roll, with its result", lambda: player.roll().milliseconds),
            Work("A purchase", lambda: player.buy().milliseconds),
            Work("Sheet, after a purchase", self._after_a_purchase(self.sheet)),
            Work("PDF sheet, changed", self._after_a_purchase(pdf), most=PDF, runs=11),
            Work("PDF sheet, unchanged", lambda: player.get(pdf).milliseconds, most=SAME_PDF),
        ]
