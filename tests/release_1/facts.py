"""What a campaign means to its people, in plain values that hold no id."""

from hashlib import sha256

from characters.models import Character, Portrait


def _digest(content):
    return sha256(content).hexdigest()[:16]


def _numbers(character):
    sheet = character.sheet
    return {
        "points": character.state.points,
        "money": character.state.money,
        "entries": character.entries.count(),
        "stats": {key: line.value.total for key, line in sheet.stats.items()},
        "ratings": {line.ref.id: line.rating.total for line in sheet.skills if line.rating},
    }


def facts_of(campaign):
    characters = Character.everyone.filter(campaign=campaign).exclude(status="draft")
    portraits = Portrait.objects.filter(character__campaign=campaign)
    return {
        "name": campaign.name,
        "game": campaign.game,
        "day": campaign.day,
        "roles": [member.role for member in campaign.members.order_by("pk")],
        "characters": {each.name: _numbers(each) for each in characters.order_by("pk")},
        "portraits": {each.character.name: _digest(each.jpeg) for each in portraits},
        "pictures": [_digest(each.content) for each in campaign.pictures.order_by("pk")],
        "pages": {page.title: _digest(page.text.encode()) for page in campaign.pages.all()},
        "fights": {each.name: each.fight.round for each in campaign.encounters.all()},
    }
