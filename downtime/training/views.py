from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaign.access import members_only, players_only
from campaign.forms import ActionForm, submitted
from campaign.models import Member
from campaign.rendering import done, page, refused
from characters import access
from characters.models import Character
from characters.plans import lessons_of, plan_of, version
from downtime.training import forms, services, teaching
from downtime.training.growth import Growth
from downtime.training.planner import Planner
from rules.downtime.plans import PLACES, Place


def _place(typed: str) -> Place:
    for place in PLACES:
        if place == typed:
            return place
    raise Http404


def _with_lessons(member: Member, character_id: int) -> Character:
    """The member's own character, or a 404 if the game has no lessons."""
    if not member.campaign.system.downtime.has_lessons:
        raise Http404
    return access.OWN_CHARACTER.get(member, character_id)


def _planner_url(character: Character, place: str) -> str:
    return reverse("characters:training", args=[character.campaign_id, character.pk, place])


@members_only
def planner(request: HttpRequest, member: Member, character_id: int, place: str) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    context = {
        "character": character,
        "planner": Planner(member, character, _place(place)),
        "places": PLACES,
        "plays": access.controls(member, character) and character.in_play,
    }
    return page(request, member, "training/planner.html", **context)


@members_only
def growth(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    template = "training/growth.html#chart" if HtmxDetails(request) else "training/growth.html"
    return page(request, member, template, character=character, growth=Growth(character))


@players_only
def add_lesson(request: HttpRequest, member: Member, character_id: int, place: str) -> HttpResponse:
    character, where = _with_lessons(member, character_id), _place(place)
    form = forms.LessonForm(submitted(request), member, character)
    if form.is_valid():
        with form.showing_refusals():
            services.add_lesson(
                member, form.key, character=character, place=where, lesson=form.lesson
            )
            return done(request, _planner_url(character, place), f"{form.ref.name} added.")
    return page(request, member, "training/lesson.html", form=form, where=PLACES[where])


def _lesson_missing(request: HttpRequest, character: Character, place: str) -> HttpResponse:
    """Go back to the plan. A plain GET, such as a live page's reload, gets no message."""
    is_asked = request.method == "POST" or HtmxDetails(request)
    return done(request, _planner_url(character, place), services.NOT_PLANNED if is_asked else "")


@players_only
def change_lesson(
    request: HttpRequest, member: Member, character_id: int, place: str, skill_id: str
) -> HttpResponse:
    character, where = _with_lessons(member, character_id), _place(place)
    if not (before := lessons_of(character, where).get(skill_id)):
        return _lesson_missing(request, character, place)
    form = forms.LessonForm(submitted(request), member, character, before)
    if form.is_valid():
        with form.showing_refusals():
            seen = form.cleaned_data["seen"]
            services.change_lesson(
                member, form.key, character=character, place=where, lesson=form.lesson, seen=seen
            )
            return done(request, _planner_url(character, place), "Saved.")
        form.data = request.POST.dict() | {"seen": version(before)}
    context = {"form": form, "where": PLACES[where], "place": place}
    return page(request, member, "training/lesson.html", **context)


@require_POST
@players_only
def move_lesson(
    request: HttpRequest, member: Member, character_id: int, place: str, skill_id: str
) -> HttpResponse:
    character, where = _with_lessons(member, character_id), _place(place)
    form = forms.MoveLessonForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            by = form.cleaned_data["by"]
            services.move_lesson(
                member, form.key, character=character, place=where, skill_id=skill_id, by=by
            )
            return done(request, _planner_url(character, place))
    return refused(request, member, form)


@require_POST
@players_only
def remove_lesson(
    request: HttpRequest, member: Member, character_id: int, place: str, skill_id: str
) -> HttpResponse:
    character, where = _with_lessons(member, character_id), _place(place)
    form = ActionForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.remove_lesson(
                member, form.key, character=character, place=where, skill_id=skill_id
            )
            return done(request, _planner_url(character, place), "Lesson removed.")
    return refused(request, member, form)


@players_only
def answer_pupil(
    request: HttpRequest,
    member: Member,
    character_id: int,
    place: str,
    pupil_id: int,
    skill_id: str,
) -> HttpResponse:
    teacher, where = _with_lessons(member, character_id), _place(place)
    lessons = {
        (each.teacher.pk, each.place, each.pupil.pk, each.ref.id): each
        for each in teaching.in_campaign(member.campaign)
    }
    if not (asked := lessons.get((teacher.pk, where, pupil_id, skill_id))):
        return _lesson_missing(request, teacher, place)
    offered = asked.hours if asked.needs_answer else asked.trainer.agreed or asked.hours
    form = forms.AnswerPupilForm(submitted(request), initial={"hours": offered})
    if form.is_valid():
        with form.showing_refusals():
            hours = form.cleaned_data["hours"]
            services.answer_pupil(
                member,
                form.key,
                teacher=teacher,
                pupil=asked.pupil,
                place=where,
                skill_id=skill_id,
                hours=hours,
            )
            return done(request, _planner_url(teacher, place), "Agreed." if hours else "Declined.")
    context = {
        "teaching": asked,
        "pupil": teaching.name_for(member, asked.pupil),
        "own_hours": sum(lesson.hours for lesson in plan_of(teacher).at(where)),
    }
    return page(request, member, "training/answer.html", form=form, **context)


@players_only
def copy_to_road(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = _with_lessons(member, character_id)
    form = ActionForm(submitted(request))
    if form.is_valid():
        with form.showing_refusals():
            services.copy_to_road(member, form.key, character=character)
            return done(request, _planner_url(character, "road"), "Copied to the road.")
    return page(request, member, "training/copy.html", form=form, plan=plan_of(character))


@players_only
def habits(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.OWN_CHARACTER.get(member, character_id)
    form = forms.HabitsForm(submitted(request), character)
    if form.is_valid():
        with form.showing_refusals():
            services.set_habits(member, form.key, character=character, answers=form.answers)
            return done(request, _planner_url(character, "town"), "Saved.")
    return page(request, member, "training/habits.html", form=form)
