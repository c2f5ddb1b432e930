from campaign.audience import only_for
from campaign.events.kinds import RowChanged
from campaign.models import Member

REPORTS_READ = RowChanged("reports.read", Member.objects.all(), only_for("user"))
