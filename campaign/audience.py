"""Who may know of a roll, a call, a page, a calendar event or an event of the outbox."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from django import forms
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.lookups import DataContains
from django.db import models
from django.db.models import Case, Func, Q, Value, When

from campaign.models import Member, User


class Audience(models.TextChoices):
    """From the narrowest to the widest."""

    AUTHOR = "author", "Only me"
    DM = "dm", "The DM"
    CHOSEN = "chosen", "Chosen members and the DM"
    EVERYONE = "everyone", "Everyone"

    def admits(self, member: Member, *, is_named: bool) -> bool:
        """Whether a member is in this audience. `is_named`: they wrote the row or were chosen."""
        match self:
            case Audience.AUTHOR:
                return is_named and not member.is_previewed
            case Audience.DM:
                return member.is_dm
            case Audience.CHOSEN:
                return is_named or member.is_dm
        return True


@dataclass(frozen=True, slots=True)
class Readership:
    """An audience, with the ids of the users who were chosen for it."""

    audience: Audience = Audience.EVERYONE
    users: frozenset[int] = frozenset()

    @classmethod
    def of(cls, audience: str, users: Iterable[User]) -> Self:
        """`users` are ignored unless the audience is `CHOSEN`."""
        counted = users if audience == Audience.CHOSEN else ()
        return cls(Audience(audience), frozenset(user.pk for user in counted))

    def is_wider(self, other: Self) -> bool:
        """Whether this readership includes anyone whom `other` leaves out."""
        if self.audience == other.audience:
            return not self.users <= other.users
        return Audience.values.index(self.audience) > Audience.values.index(other.audience)


class Users(Func):
    """An array of ids, from expressions that each give a user's id, an array of them, or null."""

    template = "array_remove(ARRAY[]::bigint[] || %(expressions)s, NULL)"
    arg_joiner = " || "
    output_field = ArrayField(models.BigIntegerField())


def user(who: Any, *, when: Q) -> Case:
    """For `Users`: a lookup or a subquery that counts only on some rows."""
    return Case(When(when, then=who))


@dataclass(frozen=True, slots=True)
class Secrecy:
    """Who may know of each row of one table."""

    public: Q
    """The rows that are for everyone. The rest are for DMs, unless they are `private`."""
    chosen: Users | None = None
    """The other users who may know of a row."""
    private: Q | None = None
    """The rows that are for their `author` alone, and hidden even from DMs."""
    author: str = "author"
    present: Q = field(default_factory=Q)
    """The rows that have not been deleted. Nobody knows of the rest."""

    def open_to(self, member: Member) -> Q:
        return self.present & self.open_if_present(member)

    def open_if_present(self, member: Member) -> Q:
        if member.is_dm:
            shared = ~self.private if self.private else Q()
        elif self.chosen:
            shared = self.public | Q(DataContains(self.chosen, Users(Value(member.user_id))))
        else:
            shared = self.public
        if not self.private or member.is_previewed:
            return shared
        return shared | Q(self.private, **{self.author: member.user_id})

    @property
    def audience(self) -> Case:
        """Each row's audience in SQL. With `readers`, it must agree with `open_if_present`."""
        private = [When(self.private, then=Value(Audience.AUTHOR))] if self.private else []
        public = When(self.public, then=Value(Audience.EVERYONE))
        rest = Audience.CHOSEN if self.chosen else Audience.DM
        return Case(*private, public, default=Value(rest))

    @property
    def readers(self) -> Case:
        nobody = Users(Value(None, models.BigIntegerField()))
        private = [When(self.private, then=Users(self.author))] if self.private else []
        return Case(*private, When(self.public, then=nobody), default=self.chosen or nobody)


_ALL_ROWS = Q(pk__isnull=False)
FOR_EVERYONE = Secrecy(public=_ALL_ROWS)
FOR_DMS = Secrecy(public=~_ALL_ROWS)


def only_for(author: str) -> Secrecy:
    return Secrecy(public=~_ALL_ROWS, private=_ALL_ROWS, author=author)


class AudienceField(models.CharField[str, Audience]):
    """An `Audience` column. `words` maps an audience to the value stored for it, if different."""

    def __init__(self, *args: Any, words: Mapping[Any, str] | None = None, **kwargs: Any) -> None:
        self.words = dict(words or {})
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        words = {str(audience): word for audience, word in self.words.items()}
        return name, path, args, kwargs | ({"words": words} if words else {})

    def check(self, **kwargs: Any) -> list[Any]:
        # E009 checks `max_length` against the choices, but the column stores `words` instead.
        return [error for error in super().check(**kwargs) if error.id != "fields.E009"]

    def get_prep_value(self, value: Any) -> Any:
        return value and str(self.words.get(value, value))

    def to_python(self, value: Any) -> Any:
        return value and Audience(_meaning(value, self.words))

    def from_db_value(self, value: str | None, *_: Any) -> Any:
        return self.to_python(value)


class AudienceChoice(forms.ChoiceField):
    """Radio buttons for the audiences in `labels`. `words` is the model field's mapping."""

    widget = forms.RadioSelect

    def __init__(self, labels: Mapping[Any, str], words: Mapping[Any, str], **kwargs: Any) -> None:
        self.words = words
        choices = {self.prepare_value(audience): label for audience, label in labels.items()}
        super().__init__(choices=choices, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return self.words.get(value, value)

    def clean(self, value: Any) -> Any:
        return _meaning(super().clean(value), self.words)


def _meaning(word: str, words: Mapping[Any, str]) -> str:
    return next((audience for audience, own in words.items() if own == word), word)
