from django.utils.text import slugify

from campaign.models import Campaign

# File systems take 255 bytes, and a letter may need four.
LONGEST_NAME = 50


def file_name(campaign: Campaign, what: str) -> str:
    return slugify(f"{campaign.name[:LONGEST_NAME]} {what}", allow_unicode=True) + ".pdf"
