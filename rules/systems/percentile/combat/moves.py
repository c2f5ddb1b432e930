"""The moves of a fight: attack, defend and rally, and the DM's entry of damage and numbers."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules.catalogue.held import MAX_LEVEL, HeldSkill
from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Effect
from rules.character.state import Condition, State
from rules.checks.procedure import MODIFIER
from rules.checks.rolls import Attempt
from rules.encounter import roster
from rules.encounter.account import AccountDetail
from rules.encounter.fighter import Fighter
from rules.encounter.scene import all_hits
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation, Preview
from rules.systems.percentile.combat.fighter import DEFENCES, PercentileFighter, attack_skills
from rules.systems.percentile.injuries import MOST_DAMAGE, injured
from rules.systems.percentile.rolling.aided import Aided
from rules.systems.percentile.rolling.check import Ending, PercentileCheck
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.skills.persuading import MARGIN_A_COMBAT_POINT
from rules.systems.percentile.skills.weapons import GUARD, GUARDS, Strike, guards_of
from rules.values import Part, percent, unsigned, value

RALLIED, THE_FIGHT = "rallied", "this fight"
USUAL_DEFENCES = (0, 25, 50, 75)
FOE_SKILLS = {"attack": "melee_weapons", "dodge": "dodge", "shield": "shield"}
"""A quick foe's skills, by the key of the input that gives each rating."""
DAMAGE = (
    Input("damage", "Damage", "number", 0, "0 for no harm", low=0, high=MOST_DAMAGE),
    Input("name", "The injury", help="Such as Cut to the arm"),
    Input("out", "It puts them out of the fight", "switch"),
)


def _guesses(check: PercentileCheck) -> dict[str, Fraction]:
    own = check.own.aided
    usual = {n: Aided(replace(own.test, target=value("Defence", n))) for n in USUAL_DEFENCES}
    return {f"Defence {n}%": check.contest.chance(own, answer) for n, answer in usual.items()}


def settle(
    fighter: Fighter, end: Ending, text: str, verdict: str, target: str = "", summary: str = ""
) -> None:
    """Add a test's dice to the fight's account, and write its gains to the sheets."""
    about = (fighter.who, target) if target else (fighter.who,)
    details = [
        AccountDetail(
            whose=(fighter.who if throw.side == "actor" else target,),
            text=f"{throw.label}: {stage.verdict.lower()}",
            throw=throw,
        )
        for stage in end.stages
        for throw in stage.throws
    ]
    details += (
        AccountDetail(whose=about if told in end.telling else (fighter.who,), text=told.rstrip("."))
        for told in end.consequences
    )
    result = "success" if end.won else "failure"
    fighter.scene.tell(text, *about, verdict=verdict, result=result, details=tuple(details))
    for who, sheet in zip(about, (end.actor, end.other), strict=False):
        if sheet and sheet.difference:
            fighter.scene.write(who, sheet.state, summary or "An exact roll in a fight")


def chance_of(check: PercentileCheck, aim: str) -> Preview:
    """The preview of an unopposed test of one die."""
    return Preview(check.terms, {aim: check.odds().success}, dice=(check.own.aided.test.sides,))


class Attack:
    """A supplement adds to `inputs`, `situation` and `aftermath`, or changes the `guard`."""

    def __init__(self, fighter: PercentileFighter) -> None:
        self.fighter, self.scene, self.book = fighter, fighter.scene, fighter.book

    def operation(self) -> FightOperation:
        return Operation(
            "attack",
            "Attack",
            self.strike,
            LazyInputs(self.inputs),
            button="Roll",
            forecast=self.forecast,
            needs_turn=True,
            targeted=True,
            rolls=True,
            prominent=True,
        )

    def inputs(self) -> list[Input]:
        fighter = self.fighter
        weapons = {r.id: f"{r.name} {unsigned(fighter.percent(r.id))}%" for r in fighter.weapons}
        unaware = Input("unaware", "They are unaware, and do not defend", "switch")
        return [
            Input.choice("weapon", "With", weapons),
            *([unaware] if self.book.is_on("attacks_are_answered") else []),
            MODIFIER,
        ]

    def situation(self, answers: Answers, target: str) -> Iterable[Part]:
        """What else bears on the attacker's chance. Their player sees all of it."""
        return ()

    def guard(self, answers: Answers, defender: PercentileFighter) -> str:
        """The key of the defence that opposes the attack, or "" if none does."""
        helpless = answers.get("unaware") or defender.combatant.out
        return defender.guard if self.book.is_on("attacks_are_answered") and not helpless else ""

    def aftermath(self, end: Ending, target: str) -> None:
        if end.won:
            self.scene.mark(target, hits=self.scene[target].mark("hits") + 1)

    def check(self, answers: Answers, target: str) -> PercentileCheck:
        defender = PercentileFighter(self.scene, target)
        guard, what = self.guard(answers, defender), f"skill:{answers['weapon']}"
        strike = Strike(
            self.scene.game, self.fighter.as_actor, what, self.situation(answers, target)
        )
        given = {MODIFIER.key: answers[MODIFIER.key], f"{GUARD}_{guard}": True}
        return strike.check(
            Attempt(what=what, opposed=bool(guard), answers=given), defender.as_actor
        )

    def forecast(self, answers: Answers, target: str) -> Preview:
        check = self.check(answers, target)
        own, theirs = check.own.aided, check.answer.aided.test if check.answer else None
        terms = f"d{own.test.sides}, at or under {unsigned(check.rating.total)}"
        return Preview(
            terms + (", by more than their defence" if theirs else ""),
            {"to hit": check.odds().success},
            f"Their {theirs.label} is {unsigned(theirs.target.total)}%" if theirs else "",
            _guesses(check) if theirs else {"no defence": own.chance},
            (own.test.sides,),
        )

    def strike(self, context: Context) -> None:
        fighter, target = self.fighter, context.target
        end = self.check(context.answers, target).ending(context.dice)
        verdict = "Hit" if end.won else "Stopped" if end.theirs else "Miss"
        settle(fighter, end, f"{fighter.name} attacks {self.scene[target].name}", verdict, target)
        self.scene.change(fighter.who, target=target)
        self.aftermath(end, target)


def _rallied(fighter: PercentileFighter, margin: int) -> Condition:
    bonus = margin // MARGIN_A_COMBAT_POINT
    targets = tuple(f"skill:{key}" for key in (*attack_skills(fighter.book), *DEFENCES))
    return Condition(
        name="Rallied",
        effects=(Effect(targets=targets, amount=bonus),) if bonus else (),
        note=f"+{margin} morale" + (f", +{bonus} in combat" if bonus else ""),
        lasts=THE_FIGHT,
        ends=fighter.scene.today + 1,
    )


def rally(fighter: PercentileFighter) -> FightOperation:
    def check(answers: Answers) -> PercentileCheck:
        attempt = Attempt(what="skill:leadership", answers=dict(answers))
        return SkillTest(fighter.scene.game, fighter.as_actor, attempt.what).check(attempt, None)

    def effect(context: Context) -> None:
        end = check(context.answers).ending(context.dice)
        rallied = _rallied(fighter, end.margin)
        if end.margin:
            end.say(rallied.note)
        verdict = "Rallied" if end.margin else "No effect"
        settle(fighter, end, f"{fighter.name} calls on their side", verdict)
        for who in fighter.side if end.margin else ():
            fighter.scene.put(who, RALLIED, rallied, f"{rallied.name}: {rallied.note}")

    return Operation(
        "rally",
        "Rally",
        effect,
        [MODIFIER],
        intro="Test Leadership. A tenth of the margin is added to the combat rolls of everyone on "
        "this side until the fight ends. A later rally replaces it.",
        button="Roll",
        forecast=lambda answers, _: chance_of(check(answers), "to rally"),
        needs_turn=True,
        rolls=True,
    )


def defend(fighter: PercentileFighter) -> FightOperation:
    def inputs() -> list[Input]:
        names = {
            key: f"{guard.name} ({percent(fighter.defence(key).chance)} to pass)"
            for key, guard in guards_of(fighter.roller).items()
        }
        return [Input.choice(GUARD, "With", names, fighter.guard)]

    def effect(context: Context) -> None:
        scene, way = fighter.scene, context.answers[GUARD]
        scene.change(fighter.who, way=way)
        scene.tell(f"{fighter.name} defends with {GUARDS[way].name}", fighter.who, private=True)

    return Operation(
        "defend",
        "Defence",
        effect,
        LazyInputs(inputs),
        intro="How to answer attacks from now on. Tenday rolls it for you.",
        button="Use it",
    )


def foe_inputs(book: Rulebook) -> list[Input]:
    usual, agility = min(book.number("stranger_chance"), MAX_LEVEL), book.stats["agility"]
    return [
        Input("attack", "Attack %", "number", usual, low=0, high=MAX_LEVEL),
        Input("dodge", "Dodge %", "number", usual, low=0, high=MAX_LEVEL),
        Input("shield", "Shield %", "number", 0, "0 without one", low=0, high=MAX_LEVEL),
        Input(
            "agility",
            "Agility",
            "number",
            agility.usual,
            "For the order, by a house rule",
            low=1,
            high=MAX_LEVEL,
        ),
    ]


def numbered(state: State, answers: Answers) -> State:
    for key, skill in FOE_SKILLS.items():
        state = state.put("skills", skill, HeldSkill(level=answers[key]) if answers[key] else None)
    return state.put("stats", "agility", answers["agility"])


def correct(fighter: PercentileFighter) -> FightOperation:
    scene, state = fighter.scene, fighter.state

    def inputs() -> list[Input]:
        was = {key: state.level_in(skill) or 0 for key, skill in FOE_SKILLS.items()}
        was["agility"] = state.stats["agility"]
        return [replace(q, default=was[q.key]) for q in foe_inputs(fighter.book)]

    def effect(context: Context) -> None:
        scene.write(fighter.who, numbered(state, context.answers), "Corrected")
        scene.tell(f"{fighter.name}: corrected by the DM", fighter.who, private=True)

    return Operation("correct", "Correct the numbers", effect, LazyInputs(inputs), dm_only=True)


def _enter_damage(fighter: PercentileFighter, context: Context) -> None:
    scene, who, answers = fighter.scene, fighter.who, context.answers
    scene.mark(who, hits=0 if answers.get("all_hits", True) else fighter.mark("hits") - 1)
    if answers["damage"]:
        change = injured(fighter.state, answers["name"], answers["damage"], scene.today)
        scene.write(who, change.state, change.summary)
        scene.tell(f"{fighter.name} is hurt", who, figures=change.summary)
    elif not answers["out"]:
        scene.tell(f"{fighter.name} takes no harm", who)
    if answers["out"]:
        roster.put_out(scene, who, "Down")


def damage(fighter: PercentileFighter) -> FightOperation:
    hits = fighter.mark("hits")
    return Operation(
        "damage",
        "Damage",
        partial(_enter_damage, fighter),
        [*DAMAGE, *all_hits(hits)],
        intro="The text has no damage for weapons and no hit points, so you say what a blow does.",
        button="Enter it",
        dm_only=True,
        prominent=bool(hits),
    )
