"""Finds the orders in a chat. A line that is nearly one is a problem, so that a slip never loses an order unseen."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from typing import Any

from msgspec import structs

from app.actions.downtime.batch import WantedOrder
from app.exchange.orders.chat_line import ChatLine
from app.exchange.orders.surroundings import in_context, surroundings
from app.exchange.owner_names import owner_names
from app.views.base import Campaign
from app.views.downtime.offers import Timing
from app.views.downtime.orders import catalogue, doer_for
from app.views.people import players, roster
from rules.downtime.activity import Activity
from rules.fields import validate
from rules.numbers import plain
from rules.order_lines.reading import QUOTED, read_details
from rules.order_lines.slots import folded, names_of_activity
from rules.people import Rank, short_names
from rules.refusal import BadInput
from rules.words import listed

ONE_NAME = "Give each of them a line of their own."
REWORDED = "Did you mean {}? Write the character's name, a colon and that."
MOST_LINES = 5000
MOST_ORDERS = 200
LONGEST_LINE = 1000
MOST_PREFIXES = 8  # A date, a time and a speaker may come before the name.
MOST_WORDS = 12  # in an activity's name
MOST_REWORDED = 6  # words
STEM = 4  # letters
SEPARATOR = re.compile(r"[:\]>,\t–—→]|\s-|-\s")
STRUCK_OUT = re.compile(r"~~.*?~~|(?<!\S)~[^\W\d][^~]*~(?!\S)")
MARKUP = re.compile(r"[*`\u200b-\u200f\u202a-\u202e\u2066-\u2069]|__|\|\||\(edited\)|<This message was edited>")
BULLET = re.compile(r"^(?:[-•+]|\d{1,2}[.)])(?:\s+|$)")
NEXT_ORDER = re.compile(rf"(?:;\s*(?:then\s)?|,?\s(?:and )?then\s)(?=(?:[^\"“”]|{QUOTED})*$)", re.IGNORECASE)
LEAD_IN = re.compile(
    r"(?i)(?:(?:i['’]?ll|i|will|wants? to|is going to|(?:is )?gonna|do|does|go|goes|to|some|(secretly)) +){0,3}"
)
OWN_PLAN = re.compile(r"i(?:['’]?ll| will) ", re.IGNORECASE)
WILL = re.compile(r" (?=(?:will|wants to|is going to|(?:is )?gonna|goes) )", re.IGNORECASE)
THIRD_PERSON = re.compile(r"(?i)(secretly )?(?:is (?=\w+ing\b)|does (?:some )?|(\w+?)(?:(?<=ch)e)?s\b)(.*)")
SPENDS = re.compile(
    r"(?i)(?P<name>.{1,80}?) (?:spends|will spend) (?P<sum>\d[\d,.]* ?[a-z]{2,6}) (?:on )?(?P<on>.+?)\.?"
)
SENTENCE_END = re.compile(r"[.!] (?=[A-Z])")
DETAIL = re.compile(r"[\dA-Z]")
SPEAKER = re.compile(r"(?:[:\]]|\S>)\s*$")
WORD = re.compile(r"[^\W_]+")


class ChatReader:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._in_play = roster(campaign).people
        self._speakers = {folded(each.name) for each in players(campaign).values()}
        self._activities = {name: each for each in catalogue(campaign).values() for name in names_of_activity(each)}
        self._activities |= {folded(each.title): each for each in catalogue(campaign).values()}
        self._first_words = {name.partition(" ")[0] for name in self._activities}
        self._meanings: dict[str, list[ChatLine]] = {}  # so that mending one line does not read them all again

    @cached_property
    def _labels(self) -> dict[int, str]:
        return {who: label for who, label in owner_names(self.campaign).items() if who}

    @cached_property
    def _doers(self) -> dict[str, list[int]]:
        """By whole names, and failing those by any one word of them."""
        by_name: dict[str, list[int]] = {}
        by_word: dict[str, list[int]] = {}
        for who in (who for who in self._in_play.values() if who.rank is not Rank.HENCHMAN):
            with_player = f"{who.name} {roster(self.campaign).player_name(who)}"
            for name in set(map(folded, (who.name, self._labels[who.id], with_player))) - {""}:
                by_name.setdefault(name, []).append(who.id)
            for word in short_names(folded(who.name)):
                by_word.setdefault(word, []).append(who.id)
        return by_word | by_name

    def read(self, text: str) -> list[ChatLine]:
        lines = text.split("\n")
        if len(lines) > MOST_LINES:
            raise BadInput(f"A chat can have at most {MOST_LINES:,} lines.")
        found: list[ChatLine] = []
        heading = ""  # a name on a line of its own, for the orders listed under it
        headed = 0  # the number of that line
        for number, (typed, around) in enumerate(zip(lines, surroundings(lines), strict=True), 1):
            kept = STRUCK_OUT.sub("", plain(typed)) if len(typed) <= LONGEST_LINE else plain(typed)
            if not (line := BULLET.sub("", MARKUP.sub("", kept).strip()).strip()):
                if heading and self._is_nearly_a_name(typed[:200]):  # A struck-out name ends the list above it.
                    heading = ""
                continue
            line += ":" * bool(heading and folded(line) in self._doers and not line.endswith(":"))
            in_list = not line.endswith(":") and BULLET.match(kept.strip().replace("*", "-", 1))
            if heading and len(line) <= LONGEST_LINE and (in_list or self._activity(line)):
                line = f"{heading}: {line}"
                if found and found[-1].number == headed and not (found[-1].wanted or found[-1].problem):
                    found.pop()  # It is used, and so not passed over.
            else:
                name = SEPARATOR.split(line[-200:-1])[-1].strip()
                heading, headed = name if line.endswith(":") and self._is_nearly_a_name(name) else "", number
            if line not in self._meanings:
                self._meanings[line] = self._line(line)
            for each in in_context(line, number, self._meanings[line], around, found):
                found.append(structs.replace(each, number=number, text=" ".join(typed.split())))
        if sum(each.wanted is not None for each in found) > MOST_ORDERS:
            raise BadInput(f"At most {MOST_ORDERS} orders can be given at once.")
        return found

    def _is_nearly_a_name(self, name: str) -> bool:
        return folded(name) in self._doers or bool(get_close_matches(folded(name), self._doers, 1, 0.8))

    def recognises(self, text: str) -> bool:
        """Whether it has an order, or is mostly attempts at one. It is quick for a long text that is something else."""
        stems = {word[:STEM] for word in self._first_words}  # `learns` and `training` start orders too
        if text.count("\n") >= MOST_LINES or stems.isdisjoint(folded(word)[:STEM] for word in set(WORD.findall(text))):
            return False
        read = self.read(text)
        return any(line.wanted for line in read) or 2 * sum(bool(line.problem) for line in read) > len(read)

    def _line(self, line: str) -> list[ChatLine]:
        if len(line) > LONGEST_LINE:
            return [ChatLine(why_passed="It is too long to be an order.")]
        if line.startswith(">"):
            return [ChatLine(why_passed="It quotes another line.")]
        read = self._statement(line)
        if line.endswith("?") and not (read[-1].wanted and _holds_a_question(read[-1].wanted)):
            return [ChatLine(why_passed="It asks a question.")]
        return read

    def _statement(self, line: str) -> list[ChatLine]:
        splits = list(_splits(line))
        for name, rest in splits:
            if folded(name) in self._doers and self._activity(rest):
                others = SEPARATOR.split(line.removesuffix(rest).rpartition(",")[0])[-1]
                if self._doers.get(folded(others), self._doers[folded(name)]) != self._doers[folded(name)]:
                    return [ChatLine(problem=ONE_NAME)]
                return [self._order(name, part) for part in self._orders_in(rest)]
        spoken = [rest for _, rest in splits if SPEAKER.search(line.removesuffix(rest)) and not rest.startswith(">")]
        for sentence in (line, *spoken):
            if orders := self._without_a_colon(sentence):
                return orders
        later = () if re.search(r"(?:^|[:\]] ?)>", line) else SENTENCE_END.split(line, MOST_PREFIXES)[1:]
        if any(map(self._without_a_colon, later)):  # What else the line says may qualify it.
            return [ChatLine(problem="If there is an order in it, give that a line of its own.")]
        attempts = (*splits, *(each for sentence in (line, *spoken) for each in self._plans_told(sentence)))
        problem = next(filter(None, (self._near_miss(name, rest) for name, rest in attempts)), "")
        named = [name for name, rest in splits if folded(name) in self._doers and rest]
        return [ChatLine(problem=problem, why_passed=f"No activity follows “{named[-1]}”." if named else "")]

    def _without_a_colon(self, sentence: str) -> list[ChatLine]:
        """Only an activity's bare name, or `will` and the like, tells such an order from talk."""
        name, _, rest = sentence.partition(" ")
        if folded(name) in self._doers and folded(rest.partition(",")[0]) in self._activities:
            return [self._order(name, part) for part in self._orders_in(rest)]
        name, *said = WILL.split(sentence, maxsplit=1)
        if said and folded(name) in self._doers and self._activity(said[0]):
            return [self._order(name, part) for part in self._orders_in(said[0])]
        spent = SPENDS.fullmatch(sentence)
        if spent and folded(spent["name"]) in self._doers and self._activity(spent["on"]):
            return [self._order(spent["name"], f"{spent['on']}, {spent['sum']}")]
        return self._as_told(sentence)

    def _plans_told(self, sentence: str) -> Iterator[tuple[str, str]]:
        """The name and the rest of `Magpei will steal` or `Vespr learns Web`, in case either is misspelt."""
        name, *said = WILL.split(sentence, maxsplit=1)
        plan = LEAD_IN.sub("", "".join(said), count=1)
        is_talk = folded(name) in self._doers and " " in plan.partition(",")[0]  # `will search the room`
        if plan and not is_talk and ">" not in name and self._is_misspelt_or_known(name):
            yield name, plan
        name, _, rest = sentence.partition(" ")
        told = THIRD_PERSON.fullmatch(rest) if folded(name) not in self._doers else None
        if told and DETAIL.search(told[3]) and self._is_misspelt_or_known(name):
            yield name, "".join(told.groups(""))

    def _is_misspelt_or_known(self, name: str) -> bool:
        """`The` is no slip for Theo."""
        return folded(name) in self._doers or (len(name) > 4 and self._is_nearly_a_name(name[:200]))

    def _as_told(self, sentence: str) -> list[ChatLine]:
        """`Zalthus learns Web`. With no name or figure after the verb, it is talk unless all of it can be read."""
        words = sentence.split(" ")
        for length in range(1, min(len(words), MOST_WORDS)):
            name, told = " ".join(words[:length]), THIRD_PERSON.fullmatch(" ".join(words[length:]))
            if not (told and folded(name) in self._doers):
                continue
            if not (found := self._activity(order := "".join(told.groups("")))):
                if meant := self._reworded(folded(order)):
                    return [ChatLine(problem=REWORDED.format(meant.title))]
                continue
            read, details = [self._order(name, part) for part in self._orders_in(order)], found[1]
            if not read[0].wanted:
                return read if DETAIL.search(details) else []
            if details.islower() and details in _texts(read[0].wanted):
                return [ChatLine(problem=f"If it is an order, write “{name}: {order}”.")]
            return read
        return []

    def _activity(self, text: str) -> tuple[Activity[Any], str] | None:
        """The one with the longest name that the text starts with, after any "I will", and the rest."""
        return self._activity_at(text) or self._activity_at(LEAD_IN.sub("", text, count=1))

    def _activity_at(self, text: str) -> tuple[Activity[Any], str] | None:
        if not (first := WORD.search(text)) or folded(first[0]) not in self._first_words:
            return None
        for word in reversed(list(islice(WORD.finditer(text), MOST_WORDS))):
            if found := self._activities.get(folded(text[: word.end()])):
                return found, text[word.end() :].lstrip(" :,-–—)!?")
        return None

    def _orders_in(self, text: str) -> list[str]:
        """`theft, then racketeering`"""
        starts = [(0, 0), *(found.span() for found in NEXT_ORDER.finditer(text) if self._activity(text[found.end() :]))]
        ends = [start for start, _ in starts[1:]] + [len(text)]
        return [text[start:end] for (_, start), end in zip(starts, ends, strict=True)]

    def _order(self, name: str, text: str) -> ChatLine:
        try:
            if len(people := self._doers[folded(name)]) > 1:
                raise BadInput(f"“{name}” could be {listed((self._labels[who] for who in people), 'or')}.")
            found = self._activity(text)
            assert found
            activity, details = found
            plan, timing = read_details(activity, doer_for(self.campaign, people[0], activity.key), details)
            if (lead_in := LEAD_IN.match(text)) and lead_in[1]:
                timing["secret"] = True
            wanted = WantedOrder(people[0], activity.key, plan, Timing(**timing))
            validate(wanted.plan)
            validate(wanted.timing)
        except BadInput as error:
            return ChatLine(problem=str(error))
        return ChatLine(wanted=wanted)

    def _reworded(self, text: str) -> Activity[Any] | None:
        """`dock work` for Working the docks. One word alone may as well be talk."""
        said = _stems(text) if len(text.split()) <= MOST_REWORDED else set()
        return next((each for stems, each in self._long_titles if stems <= said), None)

    @cached_property
    def _long_titles(self) -> list[tuple[set[str], Activity[Any]]]:
        titles = ((_stems(folded(each.title)), each) for each in catalogue(self.campaign).values())
        return [(stems, each) for stems, each in titles if len(stems) > 1]

    def _spelt_like(self, attempt: str) -> list[str]:
        """Two letters that change places are too far for difflib in a short word."""
        swaps = (attempt[:at] + attempt[at : at + 2][::-1] + attempt[at + 2 :] for at in range(min(len(attempt), 12)))
        return get_close_matches(attempt, self._activities, 1, 0.84) or [*filter(self._activities.get, swaps)]

    def _near_miss(self, name: str, rest: str) -> str:
        said, first = folded(name), folded(SEPARATOR.split(rest)[0])
        if (said in self._doers or first.partition(" ")[0] in self._doers) and (meant := self._reworded(first)):
            return REWORDED.format(meant.title)
        if said in self._doers:
            for attempt in (first, first.partition(" ")[0]):
                for close in self._spelt_like(attempt) if len(attempt) > 4 else ():
                    return f"There is no activity “{attempt}”. Did you mean {self._activities[close].title}?"
            return ""
        if not said or said.isdecimal() or len(said.split()) > 4 or not self._activity(rest):
            return ""
        if said in self._speakers:
            is_order = first in self._activities or OWN_PLAN.match(rest)
            return f"{name} is a player. Start with the character's name." if is_order else ""
        for who, label in self._labels.items():
            if said in (folded(label), folded(label.partition(" (")[0])):
                state = "a henchman, and takes no orders" if who in self._in_play else "no longer in play"
                return f"{name} is {state}."
        if sum(word in self._doers for word in said.split()) > 1:
            return ONE_NAME
        if close_to := get_close_matches(said, self._doers, 1, 0.66):
            return f"Nobody is called {name}. Did you mean {self._labels[self._doers[close_to[0]][0]]}?"
        return f"Nobody is called {name}." * (first in self._activities)


def _texts(wanted: WantedOrder) -> list[str]:
    return [value for value in structs.astuple(wanted.plan) if isinstance(value, str)]


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in text.split() if len(word) >= STEM}


def _splits(line: str) -> Iterator[tuple[str, str]]:
    """Each stretch before a separator, with all that follows. A name may hold a separator, so they are joined too."""
    marks = list(SEPARATOR.finditer(line))[:MOST_PREFIXES]
    starts = [0, *(mark.end() for mark in marks)]
    for place, mark in enumerate(marks):
        for start in starts[max(0, place - 1) : place + 1]:
            name = line[start : mark.start()].strip(" @")
            if start == starts[place] or "," in name or " - " in name:
                yield name, line[mark.end() :].strip()


def _holds_a_question(wanted: WantedOrder) -> bool:
    """One of the GM's activities may ask for one, as a sage does."""
    answers = structs.asdict(wanted.plan).items()
    return any(name.startswith("ask_") and str(answer).endswith("?") for name, answer in answers)
