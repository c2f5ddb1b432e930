from campaign.audience import FOR_DMS, FOR_EVERYONE
from campaign.events.kinds import RowChanged
from campaign.models import Campaign

_CAMPAIGNS = Campaign.everything.all()

CAMPAIGN_CHANGED = RowChanged("campaign.changed", _CAMPAIGNS, FOR_EVERYONE, "pk")
MEMBERS_CHANGED = RowChanged("members.changed", _CAMPAIGNS, FOR_EVERYONE, "pk")
ACCESS_CHANGED = RowChanged("access.changed", _CAMPAIGNS, FOR_EVERYONE, "pk", changes_readers=True)
"""`open_sheets` was toggled, or one user's rows were transferred to another."""
INVITATIONS_CHANGED = RowChanged("invitations.changed", _CAMPAIGNS, FOR_DMS, "pk")
RULES_CHANGED = RowChanged("rules.changed", _CAMPAIGNS, FOR_DMS, "pk")
"""For DMs, as a house rule may be a secret."""
