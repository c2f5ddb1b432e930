from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from calendar_app.arithmetic import Calendar
from calendar_app.editor import drafts
from calendar_app.editor.change import Change, ruled_tags
from calendar_app.editor.forms import Editor, ImportCalendarForm
from calendar_app.editor.preview import Preview
from calendar_app.editor.sections import SECTIONS
from calendar_app.importers.imported import Imported
from calendar_app.presets import PRESETS, load_preset
from campaign.access import dm_only
from campaign.forms import submitted
from campaign.models import Member
from campaign.rendering import page
from rules.errors import Refusal


@dm_only
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    start = drafts.starting_point(request, campaign)
    if request.method != "POST":
        editor = Editor.showing(start.calendar, campaign.day)
        return _editor_page(request, member, start, editor, start.calendar)
    editor = Editor(request.POST, campaign.day)
    if editor.calendar and editor.is_valid():
        draft = start.moved_to(editor.calendar)
        try:
            Change(member, draft).require_days_in_range()
        except Refusal as refusal:
            editor.basics.add_error("today", refusal.message)
        else:
            drafts.keep(request, campaign, draft)
            return redirect("calendar:review", campaign.pk)
    return _editor_page(request, member, start, editor, editor.calendar)


@require_POST
@dm_only
def add_row(request: HttpRequest, member: Member) -> HttpResponse:
    if not (section := SECTIONS.get(request.POST.get("section", ""))):
        raise BadRequest("The editor has no such section.")
    editor = Editor(section.with_new_row(request.POST), member.campaign.day)
    editor.rows[section.key].forms[-1].usual_fields()[0].field.widget.attrs["autofocus"] = True
    start = drafts.starting_point(request, member.campaign)
    return _editor_page(request, member, start, editor, editor.calendar)


@require_POST
@dm_only
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    editor = Editor(request.POST, member.campaign.day)
    start = drafts.starting_point(request, member.campaign)
    return _editor_page(request, member, start, editor, editor.calendar)


@dm_only
def import_file(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    form = ImportCalendarForm(submitted(request), request.FILES or None)
    if form.is_valid():
        drafts.keep(request, campaign, drafts.placed(form.cleaned_data["file"], campaign))
        return redirect(reverse("calendar:edit", args=[campaign.pk], query={"start": "draft"}))
    return page(request, member, "calendar/editor/import.html", form=form)


def _editor_page(
    request: HttpRequest, member: Member, start: Imported, editor: Editor, shown: Calendar | None
) -> HttpResponse:
    """The whole page, or for the live preview only that part."""
    part = "preview" if request.headers.get("HX-Target") == "preview" else "edit"
    return page(
        request,
        member,
        f"calendar/editor/{part}.html",
        editor=editor,
        start=start,
        preview=shown and Preview(shown.date(member.campaign.day)),
        presets={key: load_preset(key).name for key in PRESETS},
        former=drafts.former_calendars(member.campaign),
        has_ruled_days=bool(ruled_tags(member.campaign)),
    )
