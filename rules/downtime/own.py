"""One of the GM's own activities, in the shape of a built-in one."""

from functools import lru_cache
from typing import Any, ClassVar

from msgspec import Struct, defstruct, structs

from rules.classes import CharacterClass
from rules.dice import Choices, Dice
from rules.downtime.activity import Activity, Cost, Doer, Outcome, Quote, doing_of
from rules.procedures import forms, mentions
from rules.procedures.definitions import ActivityDefinition
from rules.procedures.parsing import parse_formula
from rules.procedures.program import Program
from rules.procedures.running import cost_of, days_of, run, why_not
from rules.procedures.situation import Situation, Subject
from rules.procedures.summary import summarise
from rules.procedures.syntax import LogicNode, Node
from rules.refusal import Objections, Refused, objection

KEY = "own:{}".format
CLASS_WORDS = frozenset({"class", "kin", "fights", "thieves", "casts"})


class OwnTerms(Struct, frozen=True):
    """All that an order needs of the house rules, so that it can keep them."""

    definition: ActivityDefinition
    program: Program


def _all_of(formula: Node) -> list[Node]:
    joined = isinstance(formula, LogicNode) and formula.word == "and"
    return [term for part in formula.parts for term in _all_of(part)] if joined else [formula]


class OwnActivity(Activity[Any], frozen=True):
    terms: ClassVar[OwnTerms]

    @property
    def program(self) -> Program:
        return self.terms.program

    @property
    def _asks(self) -> forms.Asks:
        return self.terms.definition.asks

    def _situation(self, plan: Any, doer: Doer, *, check_items: bool = False) -> Situation:
        assert doer.situation and doer.situation.subject
        names = {} if plan is None else forms.names_of(self._asks, plan, doer.items if check_items else None)
        subject = structs.replace(doer.situation.subject, level=doer.level)
        return structs.replace(doer.situation, names=names, subject=subject)

    @property
    def _conditions(self) -> list[str]:
        """All of which must hold."""
        who = self.program.who
        return [who[term.start : term.end] for term in _all_of(parse_formula(who))] if who.strip() else []

    def suits(self, calling: CharacterClass | None) -> bool:
        """As far as the class alone decides it."""
        who = " and ".join(term for term in self._conditions if mentions.words_of(term) <= CLASS_WORDS)
        if self.secret or calling is None or not who:
            return not self.secret
        switches = {name: getattr(calling, name) for name in ("fights", "thieves", "casts")}
        subject = Subject("", class_name=calling.name, kin=calling.kin.value, **switches)
        return why_not(structs.replace(self.program, who=who, why_not=""), Situation(subject)) is None

    def _who(self, program: Program, plan: Any, doer: Doer) -> Objections:
        try:
            reason = why_not(program, self._situation(plan, doer))
        except Refused as refused:
            yield refused.refusal
        else:
            yield objection("who", reason) if reason else None

    @property
    def _who_needs_answers(self) -> bool:
        named = mentions.words_of(self.program.who)
        return any(ask.name.lower() in named or f"{{{ask.name.lower()}" in self.program.why_not for ask in self._asks)

    def who_may(self, doer: Doer) -> Objections:
        """As far as no answer could change it: a fighter writes no scroll, whatever its level."""
        asked = {ask.name.lower() for ask in self._asks}
        if not self._who_needs_answers:
            yield from self._who(self.program, None, doer)
        elif not any(f"{{{name}" in self.program.why_not for name in asked):
            who = " and ".join(term for term in self._conditions if asked.isdisjoint(mentions.words_of(term)))
            yield from self._who(structs.replace(self.program, who=who), None, doer)

    def check(self, plan: Any, doer: Doer) -> Objections:
        try:
            situation = self._situation(plan, doer, check_items=True)
            cost_of(self.program, situation)
            days_of(self.program, situation)
        except Refused as refused:
            yield refused.refusal
        if self._who_needs_answers and not any(self.who_may(doer)):
            yield from self._who(self.program, plan, doer)

    def occupies(self, plan: Any) -> bool:
        return self.terms.definition.occupies

    def read_plan(self, text: str) -> Any:
        return forms.read_answers(self._asks, text)

    def first_plan(self, doer: Doer) -> Any:
        return forms.first_answers(self._asks, doer.items)

    def choices(self, doer: Doer) -> Choices:
        return forms.ask_choices(self._asks, doer.items)

    def doing(self, plan: Any) -> str:
        return doing_of(self.title)

    def days(self, plan: Any, doer: Doer) -> int:
        """An order that `check` refuses still has to be drawn."""
        try:
            return days_of(self.program, self._situation(plan, doer))
        except Refused:
            return 1

    def cost(self, plan: Any, doer: Doer) -> Cost:
        try:
            return Cost(cost_of(self.program, self._situation(plan, doer)))
        except Refused:
            return Cost()

    def quote(self, plan: Any, doer: Doer) -> Quote:
        return Quote(self.terms.definition.about, trial=(self.program, self._situation(plan, doer)))

    def resolve(self, plan: Any, doer: Doer, dice: Dice) -> Outcome:
        ran = run(self.program, self._situation(plan, doer, check_items=True), dice)
        summary = summarise(f"{self.title} for {doer.name}", self.program, ran)
        return Outcome(ran.result, summary.text, summary.effects, public_text=summary.public_text)


@lru_cache(maxsize=4096)
def own_activity(terms: OwnTerms) -> OwnActivity:
    """What a built-in activity states in its class, this one has from its definition."""
    definition = terms.definition
    stated = {
        "terms": terms,
        "key": KEY(definition.id),
        "title": definition.name,
        "Plan": forms.answers_type(definition.asks),
        "secret": definition.secret,
        "shows_level": mentions.shows_level(terms.program),
    }
    made: OwnActivity = defstruct("OwnActivity", [], bases=(OwnActivity,), namespace=stated, frozen=True)()  # type: ignore[assignment]
    return made
