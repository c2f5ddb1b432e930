"""Taking, awarding, merging and discarding epithets, and exchanging their renown for XP."""

from collections.abc import Iterator

from rules.character.state import MAX_POINTS, State
from rules.errors import Refusal
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.systems.the_game.epithets import OWN_NAME, Epithet, best_known, renown_points

POINTS_PER_XP = 5
LARGEST_AWARD = 1000


def _options(epithets: list[Epithet]) -> list[Option]:
    return [Option(epithet.id, epithet.name, f"{epithet.points} RP") for epithet in epithets]


class RenownOperations:
    def __init__(self, state: State) -> None:
        self.state = state
        self.known = best_known(state)
        self.by_id = {epithet.id: epithet for epithet in self.known}

    def __iter__(self) -> Iterator[SheetOperation]:
        yield self.awarding()
        undecided = len(self.known) < 2 and not any(epithet.points for epithet in self.known)
        yield self.choosing() if undecided else self.taking()
        if convertible := [e for e in self.known if e.points >= POINTS_PER_XP and not e.asked]:
            yield self.converting(convertible)
        if len(self.known) > 1:
            yield self.retiring()

    def _which(self, among: list[Epithet], label: str = "Epithet") -> Input:
        return Input("epithet", label, "choice", among[0].id, options=_options(among))

    def choosing(self) -> SheetOperation:
        """A lone epithet can be changed until it has renown."""

        def effect(context: Context) -> SheetChange:
            state = self.known[0].taken_from(self.state) if self.known else self.state
            new = Epithet(name=context.answers["name"] or OWN_NAME)
            return SheetChange(f"Epithet: {new.name}", "", new.put_in(state))

        help_ = "Such as “the Bold” or “daughter of Ymma”. Leave it empty to go by your own name."
        initial = self.known[0].name if self.known else None
        question = Input("name", "Epithet", "line", initial, help_)
        label = "Change epithet" if self.known else "Choose an epithet"
        intro = "Renown gathers on the name that people tell stories about."
        return Operation(
            "epithet", label, effect, [question], title="Epithet", intro=intro, at_creation=True
        )

    def taking(self) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            new = Epithet(name=context.answers["name"])
            if new.id in self.by_id:
                raise Refusal("That epithet is already on the sheet.", field="name")
            return SheetChange(f"New epithet: {new.name}", "", new.put_in(self.state))

        intro = "It starts with no renown. Only the DM can merge or discard it later."
        return Operation(
            "new-epithet",
            "New epithet",
            effect,
            [Input("name", "Epithet", required=True)],
            intro=intro,
        )

    def awarding(self) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            answers, points = context.answers, context.answers["points"]
            named = Epithet(name=answers["name"] or OWN_NAME)
            id_ = named.id if answers["name"] else answers.get("epithet", "")
            before = self.by_id.get(id_, named)
            if not points and id_ in self.by_id:
                raise Refusal("Give a number other than 0.", field="points")
            if before.points + points < 0:
                has = renown_points(before.points)
                raise Refusal(f"“{before.name}” has only {has}.", field="points")
            after = before.gaining(points)
            summary = f"{'Lost' if points < 0 else 'Earned'} {renown_points(abs(points))}"
            detail = f"{answers['reason'].rstrip('.')}. " if answers["reason"] else ""
            return SheetChange(
                summary, detail + after.change_from(before), after.put_in(self.state)
            )

        inputs = [
            Input(
                "points",
                "Renown Points",
                "number",
                1,
                low=-LARGEST_AWARD,
                high=LARGEST_AWARD,
                required=True,
            ),
            *([self._which(self.known, "For")] if self.known else []),
            Input("name", "Or for a new epithet", help="Welcome or not."),
            Input("reason", "The deed"),
        ]
        return Operation("renown", "Award renown", effect, inputs, button="Award", dm_only=True)

    def retiring(self) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            old, into = self.by_id[context.answers["epithet"]], context.answers["into"]
            state = old.taken_from(self.state)
            if into == old.id:
                raise Refusal("An epithet cannot be merged into itself.", field="into")
            if (before := self.by_id.get(into)) is None:
                return SheetChange(
                    f"Discarded “{old.name}”", f"{renown_points(old.points)} lost", state
                )
            after = before.gaining(old.points)
            summary = f"Merged “{old.name}” into “{after.name}”"
            return SheetChange(summary, after.change_from(before), after.put_in(state))

        fates = [Option(epithet.id, f"Merge it into “{epithet.name}”") for epithet in self.known]
        # "no-one" cannot clash with an epithet's id, which never has a hyphen.
        fates.append(Option("no-one", "Discard it", "Its renown is lost."))
        inputs = [
            self._which(self.known[::-1], "The epithet to give up"),
            Input("into", "What becomes of it", "choice", fates[0].value, options=fates),
        ]
        title = "Merge or discard an epithet"
        return Operation(
            "merge-epithets", "Merge or discard", effect, inputs, title=title, dm_only=True
        )

    def _converted(self, before: Epithet, xp: int) -> SheetChange:
        if (cost := xp * POINTS_PER_XP) > before.points:
            raise Refusal(f"“{before.name}” has only {renown_points(before.points)}.")
        if self.state.points + xp > MAX_POINTS:
            raise Refusal(f"A sheet can hold at most {MAX_POINTS:,} XP.")
        after = before.gaining(-cost).but(asked=0)
        state = after.put_in(self.state).but(points=self.state.points + xp)
        return SheetChange(
            f"Turned {renown_points(cost)} into {xp} XP", after.change_from(before), state
        )

    def converting(self, among: list[Epithet]) -> SheetOperation:
        """Exchange renown for XP. A DM does it at once, and a player only requests it."""

        def effect(context: Context) -> SheetChange:
            epithet, xp = self.by_id[context.answers["epithet"]], context.answers["xp"]
            if xp > (most := epithet.points // POINTS_PER_XP):
                raise Refusal(f"“{epithet.name}” has enough for {most} XP.", field="xp")
            if context.by_dm:
                return self._converted(epithet, xp)
            summary = f"Asked the DM to turn {renown_points(xp * POINTS_PER_XP)} into {xp} XP"
            return SheetChange(summary, "", epithet.but(asked=xp).put_in(self.state))

        return Operation(
            "convert-renown",
            "Turn into XP",
            effect,
            [
                self._which(among, "From"),
                Input("xp", "XP", "number", 1, low=1, high=MAX_POINTS, required=True),
            ],
            title="Turn renown into XP",
            intro=f"Each XP costs {POINTS_PER_XP} Renown Points. "
            "A player’s request waits for the DM.",
            warning="The character gives up all claim to those deeds.",
            button="Turn into XP",
        )

    def answering(self, epithet: Epithet) -> SheetOperation:
        cost = renown_points(epithet.asked * POINTS_PER_XP)

        def effect(context: Context) -> SheetChange:
            if context.answers["answer"] == "approve":
                return self._converted(epithet, epithet.asked)
            state = epithet.but(asked=0).put_in(self.state)
            return SheetChange(f"Not allowed to turn {cost} into XP", "", state)

        options = [Option("approve", "Approve"), Option("decline", "Decline", "Too many saw it.")]
        return Operation(
            f"answer:{epithet.id}",
            "Answer",
            effect,
            [Input("answer", "Your answer", "choice", "approve", options=options)],
            title="Turn renown into XP?",
            intro=f"The player wants {epithet.asked} XP for {cost} of “{epithet.name}”.",
            quote=str(epithet.asked),
            dm_only=True,
        )
