"""The walls, shapes and house rules of the four games, and hands as plain data."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

KINDS = 34
FLY = 34
NORTH = 30
COPIES = 4
NO_CAP = 99
SUITS = {"m": range(9), "p": range(9, 18), "s": range(18, 27), "z": range(27, 34)}
WONDERS = (0, 8, 9, 17, 18, 26, *SUITS["z"])
NAMES = [f"{kind - kinds[0] + 1}{suit}" for suit, kinds in SUITS.items() for kind in kinds] + ["1j"]


@dataclass(frozen=True)
class Game:
    name: str
    hand_size: int = 14
    suits: str = "mpsz"
    north: bool = True
    flies: int = 0
    fifth_copy: bool = True
    seven_pairs: str = "off"
    thirteen_wonders: bool = False
    eight_pairs: str = "off"
    sixteen_unrelated: bool = False
    tiles: str = ""  # the kinds in play, if not all those of `suits`

    @cached_property
    def kinds(self):
        """The playing kinds in the wall, Fly aside."""
        kinds = unspell(self.tiles) or (kind for suit in self.suits for kind in SUITS[suit])
        return tuple(kind for kind in kinds if self.north or kind != NORTH)

    @cached_property
    def supply(self):
        return (*(COPIES * (kind in self.kinds) for kind in range(KINDS)), self.flies)

    @property
    def width(self):
        return KINDS + (self.flies > 0)

    @property
    def cap(self):
        """How often one kind may appear in a win, counting each Fly that stands for it."""
        return NO_CAP if self.flies and self.fifth_copy else COPIES

    @cached_property
    def shapes(self):
        wonders_missing = sum(kind not in self.kinds for kind in WONDERS)
        kinds_for_pairs = -(-7 // self.pairs_of_a_kind)
        has_unrelated = set(SUITS["z"]) <= set(self.kinds) and all(
            any(b - a >= 3 and c - b >= 3 for a, b, c in combinations(kinds, 3))
            for kinds in ([kind for kind in SUITS[suit] if kind in self.kinds] for suit in "mps")
        )
        in_force = {
            "standard": True,
            "seven_pairs": self.seven_pairs != "off" and len(self.kinds) >= kinds_for_pairs,
            "thirteen_wonders": self.thirteen_wonders and wonders_missing <= self.flies,
            "eight_pairs": self.eight_pairs != "off" and len(self.kinds) > kinds_for_pairs,
            "sixteen_unrelated": self.sixteen_unrelated and has_unrelated,
        }
        return tuple(shape for shape, on in in_force.items() if on)

    def shapes_for(self, size):
        """The shapes open to that many concealed tiles: only the standard one after declaring."""
        return self.shapes if size >= self.hand_size - 1 else ("standard",)

    @property
    def pairs_of_a_kind(self):
        return 2 if "quads" in (self.seven_pairs, self.eight_pairs) else 1


GAMES = {
    "taiwan": Game("taiwan", hand_size=17),
    "malaysia4": Game("malaysia4", thirteen_wonders=True),
    "malaysia3": Game("malaysia3", suits="pz", flies=4, seven_pairs="quads", thirteen_wonders=True),
    "riichi": Game("riichi", seven_pairs="distinct", thirteen_wonders=True),
}


def game_named(name, **house_rules):
    return replace(GAMES[name], **house_rules)


@dataclass(frozen=True)
class Declared:
    """A set on the table: its real tiles, and the kinds that its Fly stand for."""

    real: tuple
    stands_for: tuple = ()
    concealed: bool = False

    def __str__(self):
        text = spell(self.real + (FLY,) * len(self.stands_for))
        if self.stands_for:
            text += "=" + spell(self.stands_for)
        return f"({text})" if self.concealed else f"[{text}]"


@dataclass(frozen=True)
class Held:
    """A player's tiles: 35 concealed counts, and declared sets."""

    counts: tuple
    declared: tuple = ()

    @classmethod
    def of(cls, tiles, declared=()):
        tally = Counter(tiles)
        return cls(tuple(tally[kind] for kind in range(KINDS + 1)), tuple(declared))

    @classmethod
    def read(cls, text):
        """Read canonical text, in which a declared Fly always has its `=` part."""
        sets = re.findall(r"([\[(])(\w+)=?(\w*)[\])]", text)
        declared = [
            Declared(tuple(t for t in unspell(tiles) if t != FLY), unspell(faces), bracket == "(")
            for bracket, tiles, faces in sets
        ]
        return cls.of(unspell(re.sub(r"[\[(].*?[\])]", "", text)), declared)

    @property
    def tiles(self):
        return tuple(kind for kind, count in enumerate(self.counts) for _ in range(count))

    @property
    def declared_faces(self):
        return Counter(kind for group in self.declared for kind in group.real + group.stands_for)

    @property
    def physical(self):
        """Copies of each tile taken from the wall, declared sets included."""
        tiles = list(self.tiles)
        for group in self.declared:
            tiles += group.real + (FLY,) * len(group.stands_for)
        return Held.of(tiles).counts

    def plus(self, kind, copies=1):
        counts = list(self.counts)
        counts[kind] += copies
        return Held(tuple(counts), self.declared)

    def __str__(self):
        return spell(self.tiles) + "".join(map(str, self.declared))

    def __repr__(self):
        return f"Held.read({str(self)!r})"


def spell(tiles):
    """(0, 1, 27) gives "12m1z"."""
    text = "".join(NAMES[kind] for kind in sorted(tiles))
    return re.sub(r"([a-z])(?=\d\1)", "", text)


def unspell(text):
    runs = re.findall(r"(\d+)([a-z])", text)
    if "".join(map("".join, runs)) != text:
        raise ValueError(f"not canonical: {text!r}")
    return tuple(NAMES.index(rank + suit) for ranks, suit in runs for rank in ranks)
