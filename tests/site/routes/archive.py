from campaign.accounts.absent_users import create_absent_user
from campaign.models import Role
from tests.site.routes.roles import DM, MEMBERS, PLAYERS, READ_ONLY, USERS, Route

ROUTES = {
    "archive:import": Route(USERS),
    "archive:export": Route(MEMBERS),
    "archive:private_pages": Route(PLAYERS),
    "archive:absent_members": Route(DM, **READ_ONLY),
    "archive:hand_over": Route(DM),
}


def props(table, scene):
    return {
        "absent_id": table.campaign.members.create(
            user=create_absent_user("Asha"), role=Role.PLAYER
        ).pk
    }
