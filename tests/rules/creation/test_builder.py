"""The builder that games share, under the manual's tiny game with a package and two traits."""

from dataclasses import dataclass, field
from uuid import uuid4

import pytest

from characters.creation import services
from characters.models import Character
from rules.catalogue.catalogue import Catalogue
from rules.catalogue.rulebook import Rulebook, read_catalogue
from rules.character.state import State
from rules.creation.budget.builder import OPERATIONS
from rules.creation.builder import Circumstances
from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from rules.systems import GAMES, get_system
from tests.characters.pages import campaign_url, fresh, url, visit
from tests.factories import client_for
from tests.site.crawling import answer, filled_in, junk_for

BASIC = ("percentile", "the-game", "wildspace")
MORE = {
    "skills": [
        {"key": "song", "name": "Song", "group": "Above", "subject": {"label": "Tongue"}},
    ],
    "traits": [
        {
            "key": "keen",
            "name": "Keen",
            "kind": "positive",
            "costs": [2, 5],
            "effects": [{"targets": ["stat:wits"], "amount": "level"}],
        },
        {"key": "timid", "name": "Timid", "kind": "negative", "costs": [3]},
    ],
    "packages": [
        {
            "key": "miner",
            "name": "Miner",
            "price": 1,
            "minimums": {"wits": 4},
            "skills": ["delving", "song"],
        }
    ],
}


@dataclass
class Desk:
    system: object
    draft: dict = field(default_factory=dict)
    state: State = field(default_factory=State)

    def builder(self, *, by_dm=False):
        return self.system.builder(self.draft, self.state, Circumstances([], by_dm))

    def make(self, move, *faces, by_dm=False, **answers):
        work = self.builder(by_dm=by_dm).operation(move).perform(answers, FixedDice(*faces))
        self.draft, self.state = work.draft.model_dump(), work.log[-1].state

    @property
    def left(self):
        return self.builder().budgets[0].amount

    @property
    def levels(self):
        return {id_: held.level for id_, held in self.state.skills.items()}

    @property
    def blocking(self):
        return [problem.text for problem in self.builder().problems if problem.blocks]


def variant(game, **settings):
    data = read_catalogue(GAMES[game].data).model_dump()
    data |= {section: [*data[section], *entries] for section, entries in MORE.items()}
    data["settings"] = [s | {"value": settings.get(s["key"], s["value"])} for s in data["settings"]]
    return GAMES[game](Rulebook(Catalogue.model_validate(data)))


@pytest.fixture
def desk(lantern):
    """Wits 4 and 6 embers. Levels cost 2, then 4, and stop at 2."""
    desk = Desk(variant(lantern))
    desk.make("roll_stats", 3)
    return desk


def test_nothing_comes_before_the_stats(lantern):
    with pytest.raises(Refusal, match="Settle the stats first"):
        Desk(variant(lantern)).make("raise:delving")


def test_rolled_stats_are_final_but_for_a_dm_or_a_restart(desk):
    assert (desk.state.stats, desk.builder().report["Stats"]) == ({"wits": 4}, "Rolled here")
    for move in ("roll_stats", "type_stats"):
        with pytest.raises(Refusal):
            desk.make(move, 4)
    desk.make("type_stats", by_dm=True, wits=6)
    assert desk.builder().report["Stats"] == "Typed in"
    desk.make("restart")
    desk.make("roll_stats", 1)
    assert (desk.state.stats, desk.builder().report["Restarts"]) == ({"wits": 2}, "1")


def test_levels_are_bought_and_sold_at_their_prices(desk):
    assert desk.blocking == ["Spend your embers."]
    desk.make("set:delving", level=2)
    assert (desk.left, desk.blocking) == (0, [])
    desk.make("lower:delving")
    assert desk.left == 4
    desk.make("set:delving", level=0)
    assert (desk.left, desk.levels) == (6, {})


def test_a_level_is_sold_for_what_was_paid_though_the_price_has_changed(desk, lantern):
    desk.make("raise:delving")
    desk.system = variant(lantern, level_price="5")
    assert desk.left == 4
    desk.make("lower:delving")
    assert desk.left == 6


def test_the_cap_and_the_budget_hold_until_the_dm_waives_them(desk):
    with pytest.raises(Refusal, match="stop at level 2"):
        desk.make("set:delving", level=3)
    with pytest.raises(Refusal, match="Only the DM"):
        desk.make("waive:cap", reason="Please")
    desk.make("waive:cap", by_dm=True, reason="A veteran")
    with pytest.raises(Refusal, match="takes 12 embers, of 6 left"):
        desk.make("set:delving", level=3)
    desk.make("waive:budget", by_dm=True, reason="A veteran")
    desk.make("set:delving", level=3)
    assert (desk.left, desk.blocking) == (-6, [])


def test_a_skill_is_taken_once_for_each_subject(desk):
    desk.make("set:song", subject="Elvish")
    desk.make("set:song", subject="Orcish")
    with pytest.raises(Refusal, match="on the sheet already"):
        desk.make("set:song", subject=" ELVISH")
    assert desk.levels == {"song:elvish": 1, "song:orcish": 1}


def test_a_flaw_cannot_be_dropped_to_keep_its_points(desk):
    desk.make("take:timid")
    desk.make("take:keen", level="2")
    desk.make("raise:delving")
    assert (desk.left, desk.system.sheet(desk.state).skills[0].rating.total) == (2, 4 + 2 + 1)
    desk.make("drop:timid")
    assert desk.blocking == ["You have spent 1 more than you have."]


def test_a_package_gives_levels_that_cannot_be_sold(desk):
    desk.make("enrol:miner", subject_1="Dwarvish")
    desk.make("raise:delving")
    assert (desk.left, desk.levels) == (6 - 1 - 4, {"delving": 2, "song:dwarvish": 1})
    with pytest.raises(Refusal, match="comes with level 1"):
        desk.make("set:delving", level=0)
    desk.make("leave:miner")
    assert (desk.left, desk.levels) == (6, {})


def test_a_package_is_no_way_round_the_cap(desk):
    desk.make("take:timid")
    desk.make("set:delving", level=2)
    desk.make("enrol:miner", subject_1="Dwarvish")
    assert desk.levels["delving"] == 2
    assert desk.left == 6 + 3 - 1 - 4


def test_a_package_keeps_needing_its_stats(lantern):
    desk = Desk(variant(lantern))
    desk.make("roll_stats", 2)
    with pytest.raises(Refusal, match="Miner needs Wits 4"):
        desk.make("enrol:miner")
    desk.make("take:keen")
    desk.make("enrol:miner", subject_1="Dwarvish")
    desk.make("drop:keen")
    assert desk.blocking == ["Miner needs Wits 4."]


def test_an_npc_is_raised_to_suit_its_package(lantern):
    work = Desk(variant(lantern)).builder(by_dm=True).generate("miner", RandomDice(2))
    assert work.state.stats["wits"] >= 4
    assert "miner" in work.draft.packages


@pytest.mark.parametrize("game", BASIC)
@pytest.mark.parametrize("seed", range(5))
def test_a_generated_npc_is_legal_and_has_spent_its_points(game, seed):
    desk = Desk(get_system(game))
    work = desk.builder(by_dm=True).generate("", RandomDice(seed))
    desk.draft, desk.state = work.draft.model_dump(), work.state
    assert desk.blocking == []
    assert 0 <= desk.left <= desk.system.rulebook.number("starting_points") // 10


@pytest.mark.slow
@pytest.mark.parametrize("game", BASIC)
def test_every_step_opens_and_no_junk_is_a_server_error(table):
    visit(table.player, campaign_url("characters:start", table)).send(name="Pip")
    pip = Character.objects.get()
    steps = [url("build_step", pip, step) for step in ("stats", "background", "skills", "review")]
    assert {visit(table.player, step).status for step in steps} == {200}
    for move in ("roll_stats", "fill"):
        services.move(table.player, uuid4(), character=pip, move=move, dice=RandomDice(1))
    assert {visit(table.player, step).status for step in steps} == {200}

    sheet, client = fresh(pip).sheet, client_for(table.dm)
    moves = [
        *(f"{verb}:{sheet.skills[0].ref.id}" for verb in OPERATIONS if verb != "restart"),
        *(f"deed:{operation.key}" for operation in sheet.all_operations if operation.at_creation),
    ]
    for address in (url("build_move", pip, move) for move in moves):
        assert 500 not in {answer(client, address, d) for d in junk_for(filled_in(client, address))}
