from campaign.quotas import Quota
from journal.models import Picture, Version

PICTURES = Quota("pictures", 100, Picture, ("content",), author="uploader")
VERSIONS = Quota(
    "saved versions of pages",
    25,
    Version,
    ("text", "dm_text"),
    author="action__actor",
    campaign="action__campaign",
)
