from campaign.models import Campaign, Member, Role, User

NOBODY = 0
"""The id of no user. None would not do: it matches whatever has lost its author."""


def onlooker(campaign: Campaign) -> Member:
    """A member who is never saved and owns nothing, and so sees just what everyone may."""
    return Member(campaign=campaign, user=User(pk=NOBODY), role=Role.SPECTATOR)
