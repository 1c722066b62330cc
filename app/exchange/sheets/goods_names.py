"""Goods by what they are, however their name is written: `Rations (iron, 7 days)` is the market's `Iron rations`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache

from msgspec import Struct

from app.exchange.sheets.gm_only import BRACKET
from app.views.base import Campaign, ruleset, view
from rules.market import Goods

SPELLINGS = {
    "armor": "armour",
    "ammo": "ammunition",
    "staves": "staff",
    "2": "two",
    "h": "handed",
    "wolvesbane": "wolfsbane",
}
FILLERS = frozenset(("a", "an", "and", "of", "the", "standard", "normal", "ordinary", "common"))
_COUNT = r"(\d{1,3}(?:,\d{3})+|\d{1,6})"
# How many come together. A length, a weight or a measure of drink is a size, and not a pack.
PACK = re.compile(rf"(?i)(?:(?:\w+ of|for|per|x|×) ?)?{_COUNT} ?(?:x|×|days?['’]?|pcs\.?|pieces|count|pack|each)?")
PACK_AT_END = re.compile(rf"(?i)(?: [x×] ?|, ?(?:\w+ of )?){_COUNT}(?: days?)?$")
PACK_IN_FRONT = re.compile(rf"(?i){_COUNT}(?: ?[x×]| days?['’]?(?: of)?)? (?=[^\W\d])(?!(handed|man|person|league)\b)")
_UNITS = r"['’\u2032\"”]|ft\b\.?|feet|foot|m\b|lbs?\b|pounds?|pints?|quarts?|gallons?|oz\b|yards?|weeks?|sq\b"
_HOLDERS = r"vials?|flasks?|bunch(?:es)?|bottles?|sets?|pairs?|each|empty"
SIZE = re.compile(rf"(?i)(?<!\d)\d++[ -]?(?:{_UNITS})(?: long)?|\b(?:1 |per )?(?:{_HOLDERS})\b")
# By the last word of a name, for the market's usual categories.
EDGED = "sword axe dagger knife blade spear pike halberd glaive scimitar rapier sabre saber cutlass falchion katana "
EDGED += "dirk stiletto claymore hatchet machete sickle javelin polearm bardiche partisan guisarme voulge trident"
BY_LAST_WORD = {
    "Weapons": f"{EDGED} bow mace club cudgel maul flail morningstar warhammer quarterstaff sling lance blowgun",
    "Ammunition": "arrow bolt quarrel bullet slingstone ammunition",
    "Armour": "mail armour shield buckler breastplate gambeson brigandine hauberk cuirass",
    "Helmet": "helmet helm",
    "Torches": "torch",
    "Oil": "oil",
    "Holy water": "holywater",
    "Rope": "rope",
    "Rations": "ration",
}
NOT_WHAT_THEY_END_IN = re.compile(r"pickax|wax|flax|spike|elbow|rainbow|soil|foil|coil|balance|[^n ]ration|unarmour")
SAYS_EDGED = re.compile(r"(?i)\b(slashing|edged|bladed?)\b")
MOST_COMPARED = 30_000  # pairs of names, in looking for near matches


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    word = SPELLINGS.get(word, word)
    return re.sub(
        r"(?<=ch|sh|ss)es$|(?<=x)es?$|(?<=[^s])s$|(?<=if)e$", "", re.sub(r"ves$", "f", re.sub(r"ies$", "y", word))
    )


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKC", name).casefold().replace("−", "-")
    words = re.findall(r"(?<!\w)[-+]\d+|[^\W_]+", re.sub(r"['’`]", "", plain))
    return tuple(_singular(word) for word in words if word not in FILLERS) or (plain,)


def _keys(name: str) -> tuple[str, str]:
    """`Longbow` has the letters of `Long bow`, and `Sack, large` the words of `Large sack`."""
    return "".join(words_of(name)), "".join(sorted(words_of(name)))


class GoodsName(Struct, frozen=True):
    whole: str  # without its pack
    pack: int | None
    sizeless: str  # without any length or container
    bare: str  # without any bracket


def read_goods_name(text: str) -> GoodsName:
    text = re.sub(r"(?i)\((?:an? |per )?dozen\)", "(12)", text)
    pack, whole = None, text
    brackets = list(BRACKET.finditer(text))
    if brackets and brackets[-1].end() == len(text):
        parts = re.split(r"[,;] |;", brackets[-1][1])
        if counted := next(filter(None, (PACK.fullmatch(part.strip()) for part in parts)), None):
            rest = ", ".join(part for part in parts if part.strip() != counted[0])
            pack, whole = counted[1], text[: brackets[-1].start()] + (f" ({rest})" if rest else "")
    elif counted := PACK_AT_END.search(text) or (None if SIZE.match(text) else PACK_IN_FRONT.match(text)):
        pack, whole = counted[1], text.replace(counted[0], "", 1)
    if not whole.strip() or not (count := int((pack or "0").replace(",", ""))):
        count, whole = 0, text
    sizeless = re.sub(r"\(\d+\)", "", SIZE.sub("", whole))
    return GoodsName(whole.strip(), count or None, sizeless, BRACKET.sub("", sizeless))


def sizes_in(text: str) -> set[str]:
    return {number for size in SIZE.finditer(text) for number in re.findall(r"\d+", size[0])}


def is_one_of(name: str, many: str) -> bool:
    """`Torch` is one of `Torches`, and has the price of one."""
    last = many.casefold().split()[-1]
    return last != _singular(last) and _singular(last) in re.findall(r"\w+", name.casefold())


class GoodsIndex:
    def __init__(self, goods: Iterable[Goods]) -> None:
        self.exact = {each.name.casefold(): each for each in goods}
        self._keyed: dict[str, Goods] | None = None
        self._compared = 0

    @property
    def keyed(self) -> dict[str, Goods]:
        if self._keyed is None:
            self._keyed = {key: each for each in reversed(self.exact.values()) for key in _keys(each.name)}
        return self._keyed

    def named(self, *names: str) -> Goods | None:
        """By the first of these names that is another way to write one in the market."""
        found = (self.exact.get(name.casefold()) or self.keyed.get(key) for name in names for key in _keys(name))
        return next(filter(None, found), None)

    def armour(self, name: str) -> Goods | None:
        """`Leather`, `Plate` and `Chain mail armour`."""
        return self.named(
            f"{name} armour",
            f"{name} mail",
            *(f"{' '.join(words_of(name)[:-1])}{end}" for end in ("", " mail") if words_of(name)[-1] == "armour"),
        )

    def near(self, name: GoodsName) -> Iterator[Goods]:
        """With a word more, or a letter or two wrong."""
        words = words_of(name.sizeless)
        shorter = (" ".join(words[:at] + words[at + 1 :]) for at in range(len(words)) if 1 < len(words) <= 4)
        head = re.split(r"[,(]", name.bare)[0]
        if (goods := self.named(name.bare, head, *shorter)) and _keys(head)[0].endswith(words_of(goods.name)[-1]):
            yield goods
        if name.whole.replace(" ", "").isalpha() and (goods := self.armour(name.bare)):
            yield goods
        self._compared += len(self.exact)
        if self._compared <= MOST_COMPARED and not re.search(r"\d", name.sizeless):
            yield from (self.keyed[key] for key in get_close_matches(_keys(name.sizeless)[0], self.keyed, 1, 0.85))


@view
def _market_index(campaign: Campaign) -> GoodsIndex:
    return GoodsIndex(ruleset(campaign).market.goods)


def goods_meant(campaign: Campaign, typed: str) -> Goods | None:
    """For `daggers`, `chainmail` or `50 feet of rope`, but not for another size or number."""
    name = read_goods_name(typed.strip())
    goods = None if name.pack else _market_index(campaign).named(typed, name.sizeless)
    return goods if goods and sizes_in(typed) <= {"1", *sizes_in(f"{goods.name} {goods.detail}")} else None


@cache
def _endings(words: str) -> tuple[str, ...]:
    return tuple(map(_singular, words.split()))


@lru_cache(maxsize=16)
def _head(name: str) -> str:
    return "".join(words_of(re.split(r"[,(]| [-+]\d", name)[0]))


def _ends_in(name: str, endings: str) -> bool:
    head = _head(name)
    return head.endswith(_endings(endings)) and not NOT_WHAT_THEY_END_IN.search(head[-8:])


def usual_category(name: str) -> str | None:
    return next((category for category, endings in BY_LAST_WORD.items() if _ends_in(name, endings)), None)


def is_edged(name: str) -> bool:
    """`Broadsword`, `Axe, battle` and `Sword of the north`."""
    return _ends_in(name, EDGED) or _ends_in(re.split(r"(?i) of ", name)[0], EDGED)


def is_shield(name: str) -> bool:
    return _ends_in(name, "shield buckler")
