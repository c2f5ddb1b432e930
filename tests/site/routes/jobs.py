from campaign.jobs.models import Job, State
from tests.site.routes.roles import READ_ONLY, USERS, Route

# Whose job it is, and that it is missing for everyone else, is tested in tests/jobs.
ROUTES = {
    "jobs:progress": Route(USERS, get=(200, 404), **READ_ONLY),
    "jobs:download": Route(USERS, get=(200, 404), **READ_ONLY),
}


def props(table, scene):
    return {"job_id": Job.objects.create(owner=table.dm.user, state=State.DONE, file_name="a").pk}
