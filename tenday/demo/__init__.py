"""Campaigns that have been played for a while, made through the same services as real ones."""

from django.db import transaction

from campaign.models import User
from tenday.demo import calls, encounters, manners, percentile, table_talk, the_game, wildspace
from tenday.demo.story import Story

PEOPLE = {
    "dm": "Morgan",
    "player1": "Asha",
    "player2": "Ben",
    "player3": "Chiara",
    "player4": "Dev",
    "outsider": "Olive",
}


@transaction.atomic
def ensure_demo(password: str) -> None:
    """Build the demo unless it is there, and give all its people this password."""
    users, is_new = {}, not User.objects.filter(username="dm").exists()
    for username, name in PEOPLE.items():
        user, _ = User.objects.get_or_create(username=username, defaults={"display_name": name})
        # A new hash, even of the same password, would log everyone out at each restart.
        if not user.check_password(password):
            user.set_password(password)
            user.save(update_fields=["password"])
        users[username] = user
    if is_new:
        story = Story(users)
        story.play()
        for chapter in (encounters, manners, table_talk, calls):
            chapter.play(story)
        percentile.play(users)
        wildspace.play(users)
        the_game.play(users)
