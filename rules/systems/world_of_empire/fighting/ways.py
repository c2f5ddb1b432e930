"""Every way in which a character can fight: each weapon at hand, and each skill that lacks one."""

from collections.abc import Iterator
from dataclasses import replace

from rules.catalogue.rulebook import SkillRef
from rules.character.figures import Figures
from rules.names import plain
from rules.sheet.fighting import Fighting, Way
from rules.systems.world_of_empire import gear
from rules.systems.world_of_empire.fighting import mastery
from rules.systems.world_of_empire.fighting.numbers import FightingNumbers, Parts, Style
from rules.systems.world_of_empire.gear import (
    CATEGORIES,
    NOLI,
    NUMBERS,
    QUICK_SWORD,
    Gear,
    usual_gear,
)
from rules.values import Part

UNTRAINED = Style("Untrained")
SHIELD_STYLE = "weapon_and_shield"
ON_SPEED = {"coordination": "speed"}
ON_MIGHT = {"coordination": "might", "speed": "might"}
NOLI_PARRY = {
    "attack": Part("Parrying", -1),
    "defense": Part("Parrying", 6, "4 for the parry, and 2 for the noli"),
}


def crossover(level: int) -> int:
    """Half a level, for another weapon category. The text rounds this up: 3 serves as 2."""
    return (level + 1) // 2


def _best(*styles: Style | None) -> Style:
    return max(filter(None, styles), key=lambda style: style.worth, default=UNTRAINED)


class Armoury:
    def __init__(self, figures: Figures) -> None:
        self.figures, self.calculator = figures, FightingNumbers(figures)
        self.weapons = gear.in_use(figures.state, "weapon")
        self.one_handed = [weapon for weapon in self.weapons if weapon.text("grip") == "one"]
        self.off_hand = next((w for w in self.weapons if w.text("grip") == "off"), None)
        shields = gear.in_use(figures.state, "shield")
        self.shield = max(shields, key=lambda shield: shield.number("defense"), default=None)

    def _way(
        self,
        name: str,
        style: Style,
        weapon: Gear,
        *more: Parts,
        note: str = "",
        shot: SkillRef | None = None,
    ) -> Way:
        numbers = self.calculator.numbers(style, [weapon.parts, *more], shot)
        strange = "" if gear.is_normal(self.figures.state, weapon) else "Not the normal weapon"
        return Way(
            f"{weapon.id}-{plain(name)}".lstrip("-"),
            name,
            style.name,
            numbers,
            mastery.damage(self.figures, weapon),
            tuple(filter(None, (strange, note, *mastery.notes(self.figures, weapon)))),
            self.calculator.when(numbers, shot),
            item=weapon.id,
            skill=weapon.text("skill"),
        )

    def _weapon_style(self, weapon: Gear) -> Style:
        """Its own skill, or another category's at half level if that is better."""
        own = weapon.text("skill")
        styles = [self.calculator.style(own, weapon)]
        for key, name in CATEGORIES.items():
            if own in CATEGORIES and key != own and (level := self.figures.level_in(key)):
                note = f"Half of {name} {level}, rounded up"
                styles.append(self.calculator.style_at(own, crossover(level), note))
        return _best(*styles)

    def _alone(self, weapon: Gear) -> Way:
        """Weapon and Shield still helps the attack when there is no shield."""
        style = self._weapon_style(weapon)
        if weapon in self.one_handed and (shielded := self.calculator.style(SHIELD_STYLE, weapon)):
            style = _best(style, replace(shielded, parts={"attack": shielded.parts["attack"]}))
        return self._way(weapon.name, style, weapon)

    def _with_shield(self) -> Iterator[Way]:
        trained = self.figures.level_in(SHIELD_STYLE) is not None
        shield = self.shield or (Gear("shield") if trained else None)
        if not shield:
            return
        for weapon in self.one_handed or [Gear.standing_for("Weapon", SHIELD_STYLE)]:
            style = _best(self.calculator.style(SHIELD_STYLE, weapon), self._weapon_style(weapon))
            yield self._way(f"{weapon.name} and {shield.name}", style, weapon, shield.parts)

    def _two_weapons(self) -> Iterator[Way]:
        second = self.off_hand or Gear("second weapon")
        parry = self.figures.rulebook.part("Parrying", "parry_bonus")
        for weapon in self.one_handed or [Gear.standing_for("Weapon", "two_weapons")]:
            if style := self.calculator.style("two_weapons", weapon):
                guard = {"defense": parry}, {"defense": second.parts["defense"]}
                yield self._way(f"{weapon.name} and {second.name}", style, weapon, *guard)

    def _imperial(self, skill_key: str, usual: str) -> Iterator[tuple[Gear, Style, str]]:
        quick = [
            weapon
            for weapon in self.weapons
            if weapon.text("skill") == "weapon_sword" and weapon.number("initiative") >= QUICK_SWORD
        ]
        note = "" if quick else f"Needs a sword with Initiative +{QUICK_SWORD} or better"
        for sword in quick or [Gear.standing_for(usual, "weapon_sword")]:
            if style := self.calculator.style(skill_key, sword):
                yield sword, replace(style, swaps=ON_SPEED), note

    def _fencing(self) -> Iterator[Way]:
        for sword, style, note in self._imperial("imperial_swordsmanship", "Sword"):
            yield self._way(sword.name, style, sword, note=note)

    def _dragoon(self) -> Iterator[Way]:
        level = self.figures.level_in("imperial_two_weapons")
        if level is None:
            return
        noli = self.off_hand or NOLI
        for tegir, style, note in self._imperial("imperial_two_weapons", "Tegir"):
            thrust = "1 Exhaustion; on 1–2 of a d6, a noli thrust for 1 more"
            yield self._way(f"{tegir.name}, noli parrying", style, tegir, NOLI_PARRY, note=thrust)
            yield self._way(f"{tegir.name} attack", style, tegir, note=note)
            yield self._way(
                f"{noli.name} after the {tegir.name}",
                style,
                replace(noli, answers=noli.answers | {"defense": 0}),
                {"defense": tegir.parts["defense"]},
                note="2 Exhaustion for both attacks",
            )
        name = f"{self.figures.rulebook.skills['imperial_two_weapons'].name} {level}"
        parts = dict.fromkeys(NUMBERS, Part(name, level, "1 a level, without the tegir"))
        plain_style = Style(name, level, parts, ON_SPEED)
        yield self._way(f"{noli.name} alone", plain_style, noli, note="1 Exhaustion")

    def _armed(self) -> Iterator[Way]:
        at_hand = {weapon.text("skill") for weapon in self.weapons}
        lacking = [
            Gear.standing_for(name, key)
            for key, name in gear.MELEE.items()
            if key in self.figures.skills and key not in at_hand
        ]
        return map(self._alone, [*self.weapons, *lacking])

    def _missiles(self) -> Iterator[Way]:
        figures = self.figures
        shots = [
            (weapon, mastery.shooting_skill(figures, weapon))
            for weapon in gear.in_use(figures.state, "missile")
        ]
        at_hand = {ref.id for _, ref in shots}
        for id_, held in sorted(figures.skills.items()):
            key, subject = held.ref.skill.key, held.ref.subject
            if key in gear.MISSILES and id_ not in at_hand:
                shots.append(
                    (Gear.standing_for(f"{gear.MISSILES[key]} {subject}".strip(), key), held.ref)
                )
        for weapon, ref in shots:
            level = figures.level(ref)
            style = UNTRAINED if level is None else Style(f"{ref.name} {level}", level)
            yield self._way(weapon.name, style, weapon, shot=ref)

    def _unarmed(self) -> Iterator[Way]:
        """Anyone can throw a punch."""
        calculator = self.calculator
        yield self._alone(Gear.standing_for("Punch", "unarmed_fist"))
        if "unarmed_kick" in self.figures.skills:
            yield self._alone(Gear.standing_for("Kick", "unarmed_kick"))
        for id_, held in sorted(self.figures.skills.items()):
            if {"unarmed", "fighting_style"} <= set(held.ref.skill.tags):
                name, style = held.ref.name, calculator.style_at(id_, held.level)
                yield self._way(
                    name, style, Gear.standing_for(name, id_), note="Every blow is aimed"
                )
        if grappling := calculator.style("close_combat"):
            style = replace(grappling, swaps=ON_MIGHT)
            yield self._way("Grappling", style, Gear.standing_for("Grappling", "close_combat"))

    def __iter__(self) -> Iterator[Way]:
        yield from self._dragoon()
        yield from self._fencing()
        yield from self._two_weapons()
        yield from self._with_shield()
        yield from self._armed()
        yield from self._missiles()
        yield from self._unarmed()


def fighting(figures: Figures) -> Fighting:
    ways: dict[str, Way] = {}
    for way in Armoury(figures):
        key = way.key
        while key in ways:
            key += "-"
        ways[key] = replace(way, key=key)
    plain_items = (item for item in figures.state.items.values() if not item.kind)
    uncounted = sorted(item.name for item in plain_items if usual_gear(figures.rulebook, item))
    return Fighting(NUMBERS, list(ways.values()), uncounted)
