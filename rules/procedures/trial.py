"""A run that changes nothing, told in words."""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal

from msgspec import structs

from rules.dice import Choice, Question
from rules.effects import Charge, Effect, Experience, Gain, Give, Perish
from rules.money import money
from rules.procedures import effects
from rules.procedures.program import Program
from rules.procedures.running import DONE, cost_of, run
from rules.procedures.situation import AskedItem, Situation
from rules.rollers import RandomDice
from rules.words import counted, signed

TrialLine = tuple[Literal["roll", "told", "effect", "result"], str]


class _TrialDice(RandomDice):
    """Tosses a coin for whatever the GM would be asked."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.asked: list[tuple[int, str]] = []

    def answer(self, question: Question) -> Any:
        if not isinstance(question, Choice):
            return super().answer(question)
        option = self.random.choice(question.options)
        self.asked.append((len(self.rolled), f"You would be asked: {question.label} Suppose: {option.key}."))
        return option.key


def try_out(program: Program, situation: Situation, random: Random, names: Mapping[str, str]) -> list[TrialLine]:
    """`names` has the holdings and categories by id. Raises RunFailed."""
    cost, dice = cost_of(program, situation), _TrialDice(random)
    done = run(program, structs.replace(situation, purse=situation.purse - cost), dice)
    items = {item.id: item.name for item in situation.names.values() if isinstance(item, AskedItem)}
    lines: list[TrialLine] = [("effect", f"Pays the cost, {money(cost)}.")] if cost else []
    for effect, rolls in (*zip(done.effects, done.rolls_before, strict=True), (None, len(dice.rolled))):
        while dice.told < rolls or (dice.asked and dice.asked[0][0] <= rolls):
            if dice.asked and dice.asked[0][0] <= dice.told:
                lines.append(("roll", dice.asked.pop(0)[1]))
            else:
                lines.append(("roll", str(dice.rolled[dice.told])))
                dice.told += 1
        if effect and (words := format_effect(effect, names, items)):
            lines.append(("told" if isinstance(effect, effects.Telling) else "effect", words))
    if done.result != DONE and ("told", done.told) not in lines:
        lines.append(("result", f"Result: {done.told}"))
    return lines or [("effect", "Nothing happens.")]


def format_effect(effect: Effect, names: Mapping[str, str], items: Mapping[int, str]) -> str:
    match effect:
        case effects.Say(text):
            return text
        case effects.Confide(text):
            return f"For the GM: {text}"
        case effects.Rumour(text):
            return f"On the town board: {text}"
        case Gain(amount):
            return f"{'Gains' if amount > 0 else 'Pays'} {money(abs(amount))}."
        case Experience(amount):
            return f"{'Earns' if amount > 0 else 'Loses'} {abs(amount):,} XP."
        case Give(item):
            worth = f", worth {money(item.price)}{' each' * (item.quantity > 1)}" if item.price else ""
            return f"Gets {f'{item.quantity:,} × ' * (item.quantity > 1)}{item.name}{worth}."
        case Charge(charge):
            return f"Is charged: {charge}."
        case Perish(cause):
            return f"Dies: {cause}."
        case effects.Owe(creditor, amount):
            return f"Owes {money(amount)} to {creditor}."
        case effects.TakeItem(item_id):
            return f"Gives up {items[item_id]}."
        case effects.IdentifyItem(item_id):
            return f"Learns the true name of {items[item_id]}."
        case effects.Wound(amount):
            return f"{'Loses' if amount > 0 else 'Regains'} {abs(amount):,} hp."
        case effects.Revive():
            return "Returns from the dead."
        case effects.Occupy(days):
            return f"Is busy for {counted(days, 'day')}."
        case effects.Imprison(days):
            return f"Is jailed for {counted(days, 'day')}."
        case effects.AddMark(name, amount, days, town):
            lasting = "" if days is None else f", for {counted(days, 'day')}"
            return f"{'Town mark' if town else 'Mark'}: {name} {signed(amount)}{lasting}."
        case effects.RemoveMark(name, town):
            return f"{'Town mark' if town else 'Mark'} removed: {name}."
        case effects.SellOut(category_id):
            return f"Sold out: {names[category_id]}."
        case effects.OpenHolding(definition_id, balance):
            return f"Opens {names[definition_id]}, with a balance of {money(balance)}."
        case effects.GrowHolding(amount):
            return f"The balance {'rises' if amount > 0 else 'falls'} by {money(abs(amount))}."
        case effects.CloseHolding():
            return "The holding closes."
        case effects.RunLater(days, program):
            return f"After {counted(days, 'day')}: {program.steps}"
    return ""
