from campaign.accounts.absent_users import create_absent_user
from campaign.models import Role
from tenday.archive.handing_over import hand_over
from tests.actions.expected import DM, Case


def kept_place(s):
    absent = s.campaign.members.create(user=create_absent_user("Asha"), role=Role.PLAYER)
    return {"absent": absent, "heir": s.player}


CASES = [Case(hand_over, DM, kept_place)]
