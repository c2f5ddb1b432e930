"""Times an advance in the percentile game: `.venv/bin/python -m benchmarks.guilds`."""

from typing import TYPE_CHECKING
from uuid import uuid4

from benchmarks.advance import PARTY, YEAR, measure
from benchmarks.harness import temporary_site

if TYPE_CHECKING:
    from campaign.models import Member


def guild_party(size: int) -> "Member":
    """The DM of characters who each ply a trade, pay dues, teach, and take two lessons a day."""
    from calendar_app.presets import load_preset
    from campaign.models import User
    from campaign.people.services import start_campaign
    from characters.entry.services import enter
    from characters.operations.services import perform
    from rules.downtime.plans import Lesson, Plan, Trainer
    from rules.formats import paper

    calendar = load_preset("gregorian")
    campaign = start_campaign(
        User.objects.create(username=uuid4().hex),
        name="Benchmark",
        game="percentile",
        calendar=calendar.model_dump(mode="json"),
        day=calendar.default_day,
        key=uuid4(),
    )
    dm, system = campaign.members.get(), campaign.system
    state = paper.read_skills(system, "Hunting 10\nInstruction 30", system.average())
    for number in range(size):
        enter(dm, uuid4(), name=f"Member {number}", state=state, is_npc=True)
    members = list(campaign.characters.all())
    hired = Lesson(skill="climb", hours=2, trainer=Trainer(level=50, teaching=20, fee=1_00))
    terms = {"name": "Lodge", "skill": "Hunting", "share": 10}
    for student, teacher in zip(members, [*members[1:], members[0]], strict=True):
        perform(dm, uuid4(), character=student, key="join-guild", answers=terms)
        taught = Lesson(skill="hunting", hours=3, trainer=Trainer(character=teacher.pk))
        plan = Plan(town=(taught, hired), habits={"profit_lodge": 2})
        campaign.characters.filter(pk=student.pk).update(plan=plan.model_dump(mode="json"))
    return dm


def main() -> None:
    with temporary_site():
        print("Characters   Days  Seconds      MB  Queries")
        for size, days in ((PARTY, YEAR), (PARTY, 10 * YEAR)):
            result = measure(guild_party(size), days)
            print("{:10} {:6} {:8.2f} {:7.1f} {:8}".format(size, days, *result), flush=True)


if __name__ == "__main__":
    main()
