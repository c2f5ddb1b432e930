from calendar_app.editor.change import Change
from calendar_app.importers.imported import Imported
from calendar_app.models import Event, Visibility
from campaign.actions import action
from campaign.models import Action
from rules.errors import Refusal


@action("change_calendar")
def change_calendar(act: Action, *, draft: Imported, seen: str) -> None:
    """`seen` is the fingerprint of the change that the DM was shown."""
    campaign = act.campaign
    change = Change(campaign.members.get(user=act.actor_id), draft)
    if seen != change.fingerprint:
        raise Refusal("The date or the calendar has just changed. Check again what will move.")
    change.require_room()
    Event.objects.bulk_create(
        Event(
            campaign=campaign,
            author=act.actor,
            visibility=Visibility.DM if event.hidden else Visibility.PUBLIC,
            **event.model_dump(exclude={"hidden"}),
        )
        for event in change.arrivals
    )
    campaign.calendar = draft.calendar.model_dump(mode="json")
    campaign.save(update_fields=["calendar"])
