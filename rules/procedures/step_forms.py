"""Every step in plain words, with blanks to fill."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from rules.procedures.vocabulary import PLAIN, quoted


class Filling(Enum):
    FORMULA = auto()
    SIGNED = auto()  # a formula that is added, or taken away if it begins with a minus
    TEXT = auto()
    NAME = auto()
    # These are picked from a list.
    TABLE = auto()
    HOLDING = auto()
    CATEGORY = auto()
    ITEM = auto()


class Blank(Struct, frozen=True):
    title: str
    example: str
    filling: Filling = Filling.FORMULA
    pattern: str = "{}"
    optional: bool = False

    def written(self, typed: str) -> str:
        typed = " ".join(typed.split())
        if not typed and self.optional:
            return ""
        if self.filling is Filling.TEXT:
            typed = '"' + re.sub(r'(\{[^{}]*\})|["“”]', lambda found: found[1] or "'", typed) + '"'
        elif self.filling is Filling.SIGNED and not typed.translate(PLAIN).startswith(("+", "-")):
            typed = f"+ {typed}"
        elif self.filling in (Filling.TABLE, Filling.HOLDING, Filling.CATEGORY):
            typed = quoted(typed)
        return self.pattern.format(typed)


class StepForm(Struct, frozen=True):
    title: str
    word: str
    blanks: tuple[Blank, ...] = ()
    help: str = ""

    def written(self, typed: Sequence[str]) -> str:
        parts = [blank.written(text) for blank, text in zip(self.blanks, typed, strict=True)]
        return " ".join(filter(None, [self.word, *parts]))


def _text(title: str, example: str, pattern: str = "{}") -> Blank:
    return Blank(title, example, Filling.TEXT, pattern)


def _marks(whose: str, town: str, example: str) -> tuple[StepForm, StepForm]:
    name = _text("Mark", example)
    by = Blank("Add", "1", Filling.SIGNED, optional=True)
    days = Blank("For how many days", "3", pattern="for {} days", optional=True)
    read = f'A named number, which steps can read as {town or "mark"}("{example}").'
    return (
        StepForm(f"Put a mark on {whose}", f"{town} mark".strip(), (name, by, days), read),
        StepForm(f"Take a mark off {whose}", f"{town} unmark".strip(), (name,)),
    )


MONEY = Blank("How much", "2d6 x 10 gp")
DAYS = Blank("How many days", "d4", pattern="{} days")
POINTS = Blank("Hit points", "d6 + 1")
ITEM = Blank("Which", "", Filling.ITEM)
ANY_FORMULA = "Text may hold a formula in braces, like {name} or {2d6}."
OPENINGS = (
    StepForm("Always", ""),
    StepForm("Only if…", "if", (Blank("Condition", "d6 <= 2", pattern="{}:"),)),
    StepForm("Otherwise, if…", "else if", (Blank("Condition", "level > 3", pattern="{}:"),)),
    StepForm("Otherwise", "else:"),
    StepForm("Some days later…", "after", (Blank("Days later", "7", pattern="{} days:"),)),
)
STEP_FORMS = {
    "Dice and results": (
        StepForm(
            "Roll dice, or keep a value",
            "",
            (Blank("Call it", "roll", Filling.NAME, "{} ="), Blank("Dice or formula", "2d6 + mod(cha)")),
            "Later lines can use it by its name.",
        ),
        StepForm(
            "Roll on a table",
            "table",
            (Blank("Table", "", Filling.TABLE), Blank("Add to the roll", "mod(con)", Filling.SIGNED, optional=True)),
            "Tells the row's text, then runs its steps.",
        ),
        StepForm("Name the result", "result", (_text("Result", "Caught"),), "The odds are shown for each result."),
        StepForm("Stop here", "stop", (), "Ends the whole run."),
    ),
    "Coins and XP": (
        StepForm("Pay coins", "pay", (MONEY,), "Whatever the purse cannot cover is called short."),
        StepForm("Gain coins", "gain", (MONEY,)),
        StepForm("Owe a debt", "owe", (Blank("How much", "short"), _text("To whom", "The temple", "to {}"))),
        StepForm("Earn or lose XP", "xp", (Blank("How much", "100 x level"),), "A run brings at most one level."),
    ),
    "Telling": (
        StepForm("Write in the chronicle", "say", (_text("Text", "{name} is cheered home."),), ANY_FORMULA),
        StepForm("Write a note for the GM", "note", (_text("Text", "The guild knows."),), ANY_FORMULA),
        StepForm("Put a rumour on the board", "rumour", (_text("Text", "The east stair is flooded."),), ANY_FORMULA),
    ),
    "Items": (
        StepForm(
            "Get an item",
            "give",
            (
                Blank("How many", "1", optional=True),
                _text("Item", "Potion of healing"),
                Blank("Each is worth", "50 gp", pattern="worth {}", optional=True),
            ),
        ),
        StepForm("Give up an item", "take", (ITEM,), "One of an item that was asked for."),
        StepForm("Identify an item", "identify", (ITEM,), "Reveals the true name of an item that was asked for."),
    ),
    "Life and limb": (
        StepForm("Heal wounds", "heal", (POINTS,)),
        StepForm("Take wounds", "hurt", (POINTS,), "It always leaves 1 hp."),
        StepForm("Die", "die", (_text("Of what", "A duel"),)),
        StepForm("Return from the dead", "revive"),
    ),
    "Time and the law": (
        StepForm("Be busy", "busy", (DAYS,)),
        StepForm("Go to jail", "jail", (DAYS,)),
        StepForm("Be charged", "charge", (_text("With what", "Brawling"),), "They are held until your verdict."),
    ),
    "Marks and the town": (
        *_marks("the character", "", "Renown"),
        *_marks("the town", "town", "Plague"),
        StepForm("Make goods sell out", "sold out", (Blank("Category", "", Filling.CATEGORY),)),
    ),
    "Holdings": (
        StepForm(
            "Open a holding",
            "open",
            (Blank("Holding", "", Filling.HOLDING), Blank("Balance", "-500 gp", pattern="with {}", optional=True)),
            "No coins move. A debt is a negative balance.",
        ),
        StepForm("Change this holding's balance", "grow", (Blank("By how much", "balance x 10%"),)),
        StepForm("Close this holding", "close", (), "Ends it and the run, and drops any balance."),
    ),
}
