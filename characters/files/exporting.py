from campaign.games.access import shared_rules
from campaign.models import Member
from characters.access import readable_notes
from characters.models import Character, Portrait
from characters.plans import plan_of
from rules.formats.character_file import LoadedCharacter, write_character
from rules.formats.typed_stats import is_essential


def is_exportable(character: Character) -> bool:
    """A draft that was left in the builder may lack the stats that a file must have."""
    book, stats = character.campaign.system.rulebook, character.data.get("stats", {})
    essential = (stat for stat in book.rolled_stats if is_essential(book, stat))
    return not character.in_builder and all(stat.key in stats for stat in essential)


def has_character_as_trainer(character: Character) -> bool:
    """Whether a lesson is taught by another character, whom a file cannot take along."""
    plan = plan_of(character)
    trainers = (lesson.trainer for lesson in (*plan.town, *plan.road))
    return any(trainer and trainer.character is not None for trainer in trainers)


def file_of(member: Member, character: Character, *, with_dm_notes: bool = True) -> str:
    """A character's JSON file, with only what the member can see on the sheet."""
    campaign = character.campaign
    portrait = Portrait.objects.filter(character=character).first()
    whole = LoadedCharacter(
        campaign.system,
        character.name,
        character.state,
        readable_notes(member, character),
        plan_of(character),
        dm_notes=character.dm_notes if member.is_dm and with_dm_notes else "",
        house_rules=shared_rules(campaign).stored,
        portrait=bytes(portrait.jpeg) if portrait else b"",
    )
    return write_character(whole, today=campaign.day)
