"""Writing, changing, revealing and deleting pages."""

from collections.abc import Iterable

from campaign.actions import action
from campaign.models import Action, Member, User
from journal import access
from journal.models import Kind, Page, Visibility
from journal.pages.content import Audience, Content
from rules.errors import Refusal


@action("write_page")
def write(
    act: Action,
    *,
    title: str,
    kind: str = Kind.NOTE,
    day: int | None = None,
    text: str = "",
    dm_text: str = "",
    visibility: str = Visibility.EVERYONE,
    readers: Iterable[User] = (),
) -> None:
    """The new page is `act.versions.get().page`."""
    member = _writer(act)
    if kind == Kind.HANDOUT and not member.is_dm:
        raise Refusal(access.HANDOUTS_ARE_THE_DMS, field="kind")
    audience = Audience(visibility, frozenset(user.pk for user in readers))
    content = Content(title, kind, day, text, dm_text if member.is_dm else "", audience)
    page = Page(campaign=act.campaign, author=act.actor, created_at=act.created_at)
    _store(act, member, page, content)


def _writer(act: Action) -> Member:
    member = act.campaign.members.get(user=act.actor_id)
    if not member.can_play:
        raise Refusal("Spectators can read the journal, but not write in it.")
    return member


def _store(
    act: Action, member: Member, page: Page, content: Content, *, only_dm_text: bool = False
) -> None:
    for name, value in content.columns.items():
        setattr(page, name, value)
    if not only_dm_text:
        page.updated_at = act.created_at
    page.save()
    version = page.versions.create(action=act, only_dm_text=only_dm_text, **content.columns)
    for row in (page, version):
        row.readers.set(content.audience.readers)
