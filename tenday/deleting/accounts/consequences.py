from django.db.models import Count, Q

from campaign.models import Campaign, Role, User


class Consequences:
    """What stands in the way of deleting an account, and the campaigns that would go with it."""

    def __init__(self, user: User) -> None:
        run = Campaign.everything.filter(
            pk__in=user.memberships.filter(role=Role.DM).values("campaign")
        )
        # A stand-in from an import holds a seat, but can neither play nor run anything.
        real = Q(members__user__is_active=True)
        counted = run.annotate(
            seats=Count("members", filter=real),
            dms=Count("members", filter=real & Q(members__role=Role.DM)),
        )
        run_alone = list(counted.filter(dms=1).order_by("name", "pk"))
        self.needing_a_dm = [each for each in run_alone if each.seats > 1 and not each.deleted_at]
        self.lost = [each for each in run_alone if each not in self.needing_a_dm]
        """Nobody would be left to open or restore these."""
        others = User.objects.filter(is_active=True).exclude(pk=user.pk)
        self.needs_an_owner = user.is_owner and others.exists()

    @property
    def is_blocked(self) -> bool:
        return bool(self.needing_a_dm or self.needs_an_owner)
