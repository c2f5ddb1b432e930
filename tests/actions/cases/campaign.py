from campaign.games.house_rules.services import save_rules
from campaign.models import Role
from campaign.people import services as people
from rules.catalogue.house_rules import HouseRules
from tests.actions.expected import ANY_MEMBER, DM, Case
from tests.actions.scene import do


def invitation(s):
    do(people.invite, s.dm)
    return {"invitation": s.campaign.invitations.get()}


def second_dm(s):
    s.seat(Role.DM)
    return {}


def deleted(s):
    do(people.delete_campaign, s.dm)
    return {}


def house_rule(s):
    return {"rules": HouseRules(stats={"presence": "1"}), "seen": HouseRules().fingerprint}


CASES = [
    Case(people.invite, DM),
    Case(people.revoke, DM, invitation),
    Case(people.change_role, DM, lambda s: {"member": s.player, "role": Role.DM}),
    Case(people.remove_member, DM, lambda s: {"member": s.other}),
    Case(people.leave, ANY_MEMBER, second_dm, when_archived=True),
    Case(people.configure, DM, lambda s: {"physical_dice": True}),
    Case(people.archive, DM),
    Case(people.reopen, DM, when_archived=True),
    Case(people.delete_campaign, DM, when_archived=True),
    Case(people.restore_campaign, DM, deleted, when_archived=True),
    Case(save_rules, DM, house_rule),
]
