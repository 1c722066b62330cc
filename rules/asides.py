"""What a GM writes in brackets after an item: `sword (really cursed -1)`, `wand (7 charges)`, `key (secret)`."""

import re

from msgspec import Struct

BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
REALLY = r"(?:really|actually|true name)\b:? ?(?:an? )?"
CHARGES = r"(\d{1,9}) charges?(?: left)?"


class Asides(Struct, frozen=True):
    true_name: str = ""  # as it was written
    notes: str = ""  # whatever else stood in brackets
    charges: int | None = None
    secret: bool = False

    def true_name_of(self, name: str) -> str:
        """A sword that is really `cursed -1` is still a sword."""
        if re.fullmatch(r"of .+|[+−-]\d+\b.*", self.true_name):
            return f"{name} {self.true_name}".strip()
        if re.fullmatch(r"(?:(?:cursed|magic(?:al)?|blessed|fake|[+−-]\d+)[ ,]*)+", self.true_name, re.IGNORECASE):
            return f"{name}, {self.true_name}".lstrip(", ")
        return self.true_name


def read_asides(text: str) -> tuple[str, Asides]:
    """The text without its brackets, and what they held."""
    true_name, notes, charges, secret = "", [], None, False
    for aside in BRACKETED.findall(text):
        kept = []
        for part in re.split(r"[,;] ", aside.strip()):
            secret |= bool(re.match(r"secret(ly)?\b", part, re.IGNORECASE))
            if counted := re.fullmatch(CHARGES, part, re.IGNORECASE):
                charges = int(counted[1])
            elif part.casefold() != "secret":
                kept.append(part)
        if really := re.match(rf"{REALLY}(?!worth|\d| )(.+)", rest := ", ".join(kept), re.IGNORECASE):
            true_name = really[1]
        elif rest:
            notes.append(rest)
    return " ".join(BRACKETED.sub(" ", text).split()), Asides(true_name, "; ".join(notes), charges, secret)
