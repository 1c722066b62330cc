"""Running a procedure: its terms beforehand, and then its result and effects."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, structs

from rules.dice import Dice, Formula, Option, Pool, Roll, Rolled, Term
from rules.effects import Charge, Effect, Experience, Gain, Give, Perish
from rules.money import MOST_COPPER
from rules.odds import can_count, ways
from rules.procedures import effects
from rules.procedures.formulas import Chances, Halt, Possible, State, truth
from rules.procedures.interpreter import Interpreter
from rules.procedures.linking import (
    DEAD,
    PURSE,
    RESULT,
    USED_ROWS,
    WOUNDS,
    XP,
    Inputs,
    Instruction,
    LinkedProgram,
    TableRoll,
    linked,
)
from rules.procedures.mentions import is_price_a_level, only_charges_by_level
from rules.procedures.parsing import parse_formula, parse_text
from rules.procedures.program import Program, trimmed
from rules.procedures.situation import NO_ONE, Names, Situation, Value, kept, shown
from rules.procedures.steps import to_copper, to_days
from rules.procedures.syntax import Node
from rules.procedures.vocabulary import MOST_STEPS
from rules.refusal import BadInput, Refusal, Refused
from rules.sheets import ItemSheet

DONE = "done"
ROLL = "roll"  # the name of every roll, for scripted dice
MOST_WORK_IN_A_RUN = 300_000  # parts of formulas, dice, and words told
YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))
FOR_NO_ONE = ("=", "row", "say", "note", "rumour", "result", "stop", "town mark", "town unmark", "sold out")


class RunFailed(Refused):
    """It broke a limit or divided by zero. Nothing of it counts."""

    def __init__(self, inputs: Inputs | None, cause: str) -> None:
        super().__init__(Refusal(f"{inputs.where}, {inputs.line}: {cause}" if inputs else cause, final=True))


class RunResult(Struct, frozen=True):
    result: str  # as the odds name it
    told: str  # the same, with a row's formulas worked out
    names: Names
    effects: tuple[Effect, ...]
    rolls_before: tuple[int, ...]  # for each effect, how many rolls had been made
    fell_short: bool = False  # A payment took all that the purse held.
    per_level: int | None = None  # The coins that each level accounts for, if the run shows the level in no other way.


class Roller(Interpreter):
    """Takes one path, as the dice fall."""

    def __init__(self, program: LinkedProgram, situation: Situation, dice: Dice | None) -> None:
        super().__init__(program, situation)
        self._dice_given = dice
        self.steps = self.work = self._table_roll = 0

    @property
    def dice(self) -> Dice:
        if not self._dice_given:
            raise BadInput("No dice are rolled here.")
        return self._dice_given

    def begin(self, inputs: Inputs, spread: Chances) -> None:
        self.at = inputs
        self.steps += 1
        self.work += len(self.program.places) // 50
        if self.steps > MOST_STEPS:
            raise RunFailed(inputs, f"A run can take at most {MOST_STEPS:,} steps.")

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK_IN_A_RUN:
            raise RunFailed(self.at, "This is too much for one run to work out.")

    def halt(self, halt: Halt, inputs: Inputs, count: int, out_of: int) -> None:
        raise RunFailed(inputs, halt.cause)

    def _label(self, what: str) -> str:
        subject = self.situation.subject
        return f"{what} for {subject.name}" if subject and subject is not NO_ONE else what

    def _record(self, label: str, formula: Formula, total: int) -> int:
        self.spend(sum(pool.number for pool, _ in formula.pools))
        self.dice.rolled.append(Rolled(label, str(formula), total, (), total, ""))
        return total

    def throw(self, pool: Pool) -> Possible:
        assert self.at
        label, formula = f"{self._label(self.at.where)} ({self.at.purpose})", Formula.of(pool)
        return self._record(label, formula, self.dice.throw_apart(formula, ROLL, label))

    def throw_for(self, roll: TableRoll, standing: Callable[[int], bool] | None) -> Possible:
        label, formula = self._label(roll.table.name), roll.dice
        if standing and can_count(formula):
            natural = {total: n for total, n in ways(formula.natural).items() if standing(formula.total(total))}
            self.spend(len(ways(formula.natural)))
            total = formula.total(self.dice.answer(Roll(ROLL, label, formula.natural, standing=natural)))
        else:
            total = self.dice.throw_apart(formula, ROLL, label)
            while standing and not standing(total):
                self.spend(100 + sum(pool.number for pool, _ in formula.pools))
                total = self.dice.throw_apart(formula, ROLL, f"{label}, rolled over")
        self._table_roll = len(self.dice.rolled)
        return self._record(label, formula, total)

    def modified(self, modifier: int) -> None:
        if modifier:
            rolled = self.dice.rolled[self._table_roll]
            terms, total = (Term(modifier, "modifier"),), rolled.total + modifier
            self.dice.rolled[self._table_roll] = structs.replace(rolled, terms=terms, total=total)

    def ask(self, question: str) -> Possible:
        return int(self.dice.choose("ask", question, YES_OR_NO) == "yes")


class _Recorder(Roller):
    """Notes the effects of the path that it takes."""

    def __init__(self, program: LinkedProgram, situation: Situation, dice: Dice | None) -> None:
        super().__init__(program, situation, dice)
        self.effects: list[Effect] = []
        self.rolls_before: list[int] = []
        self.undone: list[str] = []
        self.row_texts: dict[str, str] = {}
        self.fell_short = False
        self.paid_by_level = 0

    def names(self, state: State) -> Names:
        return self.situation.names | {name: kept(state[place]) for name, place in self.program.places.items()}

    def did(self, step: Instruction, values: tuple[Any, ...], before: State, after: State) -> None:
        if self.situation.subject is NO_ONE and step.word not in FOR_NO_ONE:
            self.undone.append(step.typed)
        else:
            self.spend(sum(len(value) for value in values if isinstance(value, str)) // 5)
            if step.word == "pay":
                self.fell_short |= before[PURSE] - after[PURSE] < values[0]
                self.paid_by_level += values[0] * is_price_a_level(step.inputs.formulas[0])
            self.effects += self._effects(step, values, before, after)
            self.note_rolls()

    def note_rolls(self) -> None:
        rolls = len(self._dice_given.rolled) if self._dice_given else 0
        self.rolls_before += [rolls] * (len(self.effects) - len(self.rolls_before))

    def _effects(self, step: Instruction, values: tuple[Any, ...], before: State, after: State) -> Iterator[Effect]:
        town = step.word.startswith("town")
        in_holding = self.situation.balance is not None
        taken: Any = (step.word, *values)
        match taken:
            case ("pay" | "gain", _) if after[PURSE] != before[PURSE]:
                yield Gain(after[PURSE] - before[PURSE])
            case ("owe", amount, creditor) if amount:
                yield effects.Owe(creditor, amount)
            case ("give", number, name, worth) if number:
                yield Give(ItemSheet(name, number, min(worth, MOST_COPPER), loot=bool(worth)))
            case ("take", item):
                yield effects.TakeItem(item.id)
            case ("identify", item):
                yield effects.IdentifyItem(item.id)
            case ("heal" | "hurt", _) if after[WOUNDS] != before[WOUNDS]:
                yield effects.Wound(after[WOUNDS] - before[WOUNDS])
            case ("die", cause) if not before[DEAD]:
                yield Perish(cause)
            case ("revive",) if before[DEAD]:
                yield effects.Revive()
            case ("busy", days) if days:
                yield effects.Occupy(days)
            case ("jail", days) if days:
                yield effects.Imprison(days)
            case ("charge", charge):
                yield Charge(charge)
            case ("mark" | "town mark", name, amount, *days) if amount:
                yield effects.AddMark(name, amount, days[0] if days else None, town)
            case ("unmark" | "town unmark", name):
                yield effects.RemoveMark(name, town)
            case ("sold out",):
                yield effects.SellOut(self.program.categories[step.target])
            case ("open", balance):
                self.spend(1000 + len(after))
                yield effects.OpenHolding(self.program.holdings[step.target], balance, self.names(after))
            case ("grow", amount) if amount and in_holding:
                yield effects.GrowHolding(amount)
            case ("close",) if in_holding:
                yield effects.CloseHolding()
            case ("row", text):
                self.row_texts.setdefault(step.target, text)
                yield effects.Say(text, step.inputs.where)
            case ("say" | "note" | "rumour", text) if text.strip():
                yield {"say": effects.Say, "note": effects.Confide, "rumour": effects.Rumour}[step.word](text)
            case ("after", days):
                program = self.program.program
                later = trimmed(structs.replace(program, steps=step.target, cost="", days="", who="", why_not=""))
                self.spend(1000 + len(after) + 10 * sum(len(table.rows) for table in later.tables))
                yield effects.RunLater(days, later, self.names(after))


def run(program: Program, situation: Situation, dice: Dice | None) -> RunResult:
    """Runs the steps. Any cost has been paid already. Raises RunFailed, or with no dice refuses to roll or ask."""
    recorder = _Recorder(linked(program), situation, dice)
    [state] = recorder.finish(recorder.program.block).ways
    done, subject = recorder.effects, situation.subject
    for table in program.tables:
        used = tuple(sorted(row for table_id, row in state[USED_ROWS] if table_id == table.id))
        if table.once and used != tuple(sorted(situation.used_rows.get(table.id, ()))):
            done.append(effects.UseRows(table.id, used))
    if recorder.undone:
        undone = "; ".join(recorder.undone[:20])
        done.append(effects.Confide(f"It was rolled for no one, so this was not done: {undone}"))
    elif subject and (xp := max(state[XP], -subject.xp_to_lose)):
        done.append(Experience(xp))
    recorder.note_rolls()
    result = state[RESULT] or DONE
    told, rolls_before = recorder.row_texts.get(result, result), tuple(recorder.rolls_before)
    per_level = None
    if subject and subject.level and only_charges_by_level(program) and not recorder.fell_short:
        per_level = -(recorder.paid_by_level // subject.level)
    return RunResult(result, told, recorder.names(state), tuple(done), rolls_before, recorder.fell_short, per_level)


def _worked_out(program: Program, situation: Situation, field: str, formula: Node, use: Callable[[Value], Any]) -> Any:
    roller = Roller(linked(program), situation, None)
    roller.at = roller.program.inputs((formula,), program.name, field, field)
    value = roller.then(roller.value(formula, roller.first_state()), use)
    if isinstance(value, Halt):
        raise RunFailed(roller.at, value.cause)
    return value


def cost_of(program: Program, situation: Situation) -> int:
    """In copper."""
    return (
        _worked_out(program, situation, "cost", parse_formula(program.cost), to_copper) if program.cost.strip() else 0
    )


def days_of(program: Program, situation: Situation) -> int:
    return _worked_out(program, situation, "days", parse_formula(program.days), to_days) if program.days.strip() else 0


def why_not(program: Program, situation: Situation) -> str | None:
    """The objection, if `who` fails."""
    if not program.who.strip() or _worked_out(program, situation, "who", parse_formula(program.who), truth):
        return None
    if program.why_not.strip():
        return str(_worked_out(program, situation, "why not", parse_text(program.why_not), shown))
    whom = situation.subject.name if situation.subject else "the party"
    return f"{program.name} is not for {whom}: it needs {program.who.strip()}."
