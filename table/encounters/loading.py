"""Loading an encounter as the engine's `Scene`, and storing it again."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from campaign.events.outbox import tell
from campaign.models import Action, Campaign
from characters import ledger
from characters.models import Character, Roll, Status
from characters.npcs.services import show
from rules.encounter import roster, turns
from rules.encounter.fight import Fight
from rules.encounter.scene import Scene
from rules.errors import Refusal
from table.encounters.event_kinds import FIGHT_ROLL_MADE, PHASE_CHANGED, STEP_TAKEN
from table.encounters.models import Encounter, Line, Phase

OUT_OF_PLAY = "Gone"


def new_id() -> str:
    """A combatant id. It is random, because a gap in a sequence would reveal a hidden combatant."""
    return secrets.token_hex(6)


class LoadedEncounter:
    def __init__(self, campaign: Campaign, encounter: Encounter) -> None:
        self.encounter = encounter
        links = dict(encounter.participants.values_list("character", "combatant"))
        cast = Character.everyone.filter(pk__in=links).defer("draft", "plan", "notes", "dm_notes")
        self.characters = {links[character.pk]: character for character in cast}
        for character in self.characters.values():
            character.campaign = campaign
        sheets = {who: character.state for who, character in self.characters.items()}
        self.scene = Scene(campaign.system.encounters, encounter.fight, sheets, campaign.day)
        for who, character in self.characters.items():
            if character.deleted_at:
                self._dismiss(who, character)
            elif not character.in_play:
                self.scene.change(who, out=self.scene[who].out or OUT_OF_PLAY, casting=None)
        turns.settle(self.scene)
        self.summary, self.physical = "", False
        self.rolls: list[Roll] = []

    def _dismiss(self, who: str, deleted: Character) -> None:
        """Take a deleted character out of the scene.

        This is not saved until the next step, so a character who is restored before then is still
        in the fight.
        """
        if who not in self.scene.present:
            return
        if self.scene.fight.over or deleted.status == Status.PURGED:
            self.scene.change(who, gone=True, casting=None, timers={})
        else:
            roster.leave(self.scene, who)

    def admit(self, character: Character) -> str:
        """Link a character to the encounter and return their combatant id, new or earlier."""
        link, _ = self.encounter.participants.get_or_create(
            character=character, defaults={"combatant": new_id()}
        )
        self.characters[link.combatant] = character
        self.scene.sheets[link.combatant] = character.state
        return link.combatant

    def write_sheets(self, act: Action) -> None:
        scene = self.scene
        lines = [
            ledger.Update(self.characters[who], scene.sheets[who], "; ".join(summaries))
            for who, summaries in scene.written.items()
        ]
        ledger.record_all(act, lines)
        scene.written.clear()

    def show_npcs(self) -> None:
        """Mark NPCs who just came into sight as shown, unless they fight under another name."""
        before, now = (
            {(each.id, each.name) for each in fight.order(with_hidden=False) if fight.round}
            for fight in (self.encounter.fight, self.scene.fight)
        )
        show(*(each for who, each in self.characters.items() if (who, each.name) in now - before))

    def write_account(self, act: Action) -> None:
        step = self.encounter.steps.create(
            action=act, summary=self.summary, before=self.encounter.data, physical=self.physical
        )
        rolls = iter(self.rolls)
        lines = Line.objects.bulk_create(
            Line(
                step=step,
                round=told.round,
                secret=told.secret,
                data=told.model_dump(mode="json", exclude_defaults=True),
                roll=next(rolls) if told.with_roll else None,
            )
            for told in self.scene.account
        )
        tell(act, STEP_TAKEN, step)
        tell(act, FIGHT_ROLL_MADE, *(line for line in lines if line.told.verdict))


def store(act: Action, encounter: Encounter, fight: Fight) -> None:
    phase = Phase.OVER if fight.over else Phase.RUNNING if fight.round else Phase.PREPARED
    if phase == Phase.RUNNING != encounter.phase:
        if other := act.campaign.encounters.filter(phase=phase).first():
            raise Refusal(f"{other} is still under way. End it first.")
        if encounter.phase == Phase.PREPARED:
            encounter.day = act.day
    if phase != encounter.phase:
        tell(act, PHASE_CHANGED, encounter)
    encounter.phase, encounter.data = phase, fight.model_dump(mode="json", exclude_defaults=True)
    encounter.save()


@contextmanager
def one_step(act: Action, encounter: Encounter) -> Iterator[LoadedEncounter]:
    """Load an encounter, and save the block's changes to its scene as one `Step`."""
    loaded = LoadedEncounter(act.campaign, encounter)
    if loaded.scene.fight.over:
        raise Refusal("That fight is over.")
    yield loaded
    turns.settle(loaded.scene)
    loaded.write_sheets(act)
    loaded.write_account(act)
    loaded.show_npcs()
    store(act, loaded.encounter, loaded.scene.fight)
