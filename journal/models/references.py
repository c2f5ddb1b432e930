"""What a page's text points to. The text holds no ids, so it reads the same on any site."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from campaign.models import NAME_LENGTH, Campaign, User
from characters.models import Character
from journal.models.pages import Page


class Link(models.Model):
    """What a `[[name]]` or a picture in a page's text means. It still does after a rename.

    A name has one row of its own, which holds its day if it reads as a date, and one more for each
    page or character that has borne it. A reader follows the oldest of those that they can see.
    """

    page = models.ForeignKey(Page, models.CASCADE, related_name="links")
    name = models.CharField(max_length=NAME_LENGTH, db_index=True, help_text="Folded.")
    in_dm_text = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False, help_text="Only earlier versions have it.")
    to_page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="backlinks")
    to_character = models.ForeignKey(
        Character, models.SET_NULL, null=True, related_name="backlinks"
    )
    to_day = models.IntegerField(null=True, db_index=True)
    to_picture = models.ForeignKey("Picture", models.CASCADE, null=True, related_name="links")

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    uploader = models.ForeignKey(User, models.SET_NULL, null=True, related_name="pictures")
    token = models.UUIDField(default=uuid4, help_text="How a page's text names it.")
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["campaign", "token"], name="one_picture_a_token"),
        )

    def __str__(self) -> str:
        return str(self.token)
