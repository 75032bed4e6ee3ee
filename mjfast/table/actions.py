"""The moves that a player can make, and their text."""

from __future__ import annotations

import re
import unicodedata
from typing import Any, NoReturn, final

from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.melds import Meld, meld_of
from mjfast.notation import MAX_TEXT_LENGTH
from mjfast.tiles import TILES, Tile, TileLike, read_tiles

# Each kind, and whether it names a tile and a set.
_PARTS = {
    "discard": (True, False),
    "ready": (True, False),
    "chow": (False, True),
    "pung": (False, True),
    "kong": (True, False),
    "added_kong": (True, False),
    "concealed_kong": (True, False),
    "swap": (False, True),
    "lay_fly": (False, False),
    "win": (False, False),
    "pass": (False, False),
}
_WORDS = "|".join(kind.replace("_", "[ _-]?") for kind in _PARTS)
# A whole word, or the S of "DISCARDS" would be the South wind.
_KIND = re.compile(f"(?:{_WORDS})(?![a-z])", re.IGNORECASE)
_BY_LETTERS = {kind.replace("_", ""): kind for kind in _PARTS}
_KNOWN: dict[tuple[str, Tile | None, Meld | None], Action] = {}
_BY_TEXT: dict[str, Action] = {}
# The kernel's verbs. With a set's Fly and a tile they make a move's code: see src/table/moves.pxd.
VERBS = (
    *("discard", "ready", "chow", "pung", "kong", "added_kong", "concealed_kong"),
    *("swap", "swap", "lay_fly", "win", "pass"),
)


@final
class Action:
    """One move. Equal actions are the same object.

    A ``"discard"``, ``"ready"`` (a discard that declares a ready hand), ``"kong"`` (of a discard),
    ``"added_kong"`` or ``"concealed_kong"`` has a ``tile``. A ``"chow"`` or ``"pung"`` has the
    ``meld`` that it makes, and a ``"swap"`` the one that gives up a Fly. ``"lay_fly"``, ``"win"``
    and ``"pass"`` have neither.
    """

    __slots__ = ("_code", "kind", "meld", "tile")
    __match_args__ = ("kind", "tile", "meld")

    kind: str
    tile: Tile | None
    meld: Meld | None
    _code: int

    def __new__(cls, kind: str, tile: TileLike | None = None, meld: Meld | None = None) -> Action:
        """Return the one instance of that move."""
        key = (kind, None if tile is None else Tile(tile), meld)
        action = _KNOWN.get(key)
        if action is None:
            _check(*key)
            action = object.__new__(cls)
            parts = {"kind": kind, "tile": key[1], "meld": meld, "_code": _code_of(*key)}
            for name, part in parts.items():
                object.__setattr__(action, name, part)
            action = _KNOWN.setdefault(key, action)
            _BY_TEXT[str(action)] = action
        return action

    @staticmethod
    def parse(text: str) -> Action:
        """Read a move such as ``"discard 5p"``, ``"chow [345p]"`` or ``"win"``.

        Tiles may be in any spelling, and the brackets may be left out. Raises ``HandError``.
        """
        if not isinstance(text, str):
            raise TypeError(f"Action.parse takes text, not {type(text).__name__}")
        if known := _BY_TEXT.get(text):
            return known
        if len(text) > MAX_TEXT_LENGTH:
            raise HandError(f"an action of {len(text)} characters is too long")
        plain = unicodedata.normalize("NFKC", text).lstrip("\ufeff").strip()
        word = _KIND.match(plain)
        kind = word and _BY_LETTERS.get(re.sub("[ _-]", "", word[0].lower()))
        if not word or not kind:
            raise HandError(f"{quoted(text)} is not an action; one starts with {', '.join(_PARTS)}")
        # Normalising would turn spellings that the notation refuses, such as ①, into digits.
        rest = text.lstrip("\ufeff").strip()[word.end() :].strip()
        try:
            return _with_tiles(kind, rest)
        except HandError as error:
            raise HandError(f"in the action {quoted(text)}: {error}", tile=error.tile) from None

    def to_dict(self) -> dict[str, Any]:
        """Return the move as JSON-ready values; ``Action.parse(d["action"])`` rebuilds it."""
        return {
            "action": str(self),
            "kind": self.kind,
            "tile": None if self.tile is None else str(self.tile),
            "meld": None if self.meld is None else self.meld.to_dict(),
        }

    def __str__(self) -> str:
        part = self.tile or self.meld
        return f"{self.kind} {part!s}" if part else self.kind

    def __repr__(self) -> str:
        return f"Action.parse({str(self)!r})"

    def __reduce__(self) -> tuple[type[Action], tuple[str, Tile | None, Meld | None]]:
        return Action, (self.kind, self.tile, self.meld)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("an Action is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("an Action is immutable")


def _code_of(kind: str, tile: Tile | None, meld: Meld | None) -> int:
    verb = VERBS.index(kind)
    if meld is None:
        return verb << 9 | (tile or 0)
    _, lowest, flies = meld._numbers
    return verb + (kind == "swap" and meld.kind == "pung") << 9 | flies << 6 | lowest


def _split(code: int) -> tuple[int, int, Tile]:
    """The verb, the Fly and the tile of a move's code."""
    return code >> 9, code >> 6 & 7, TILES[code & 63]


def set_named(code: int, concealed: bool = False) -> Meld:
    """The set that the claim with this code makes."""
    verb, flies, tile = _split(code)
    return meld_of(1 + verb - VERBS.index("chow") + concealed, tile, flies)


class _ByCode(dict[int, Action]):
    def __missing__(self, code: int) -> Action:
        verb, flies, tile = _split(code)
        has_tile, has_meld = _PARTS[VERBS[verb]]
        is_chow = verb in (VERBS.index("chow"), VERBS.index("swap"))
        meld = meld_of(1 if is_chow else 2, tile, flies) if has_meld else None
        return self.setdefault(code, Action(VERBS[verb], tile if has_tile else None, meld))


def _check(kind: str, tile: Tile | None, meld: Meld | None) -> None:
    if kind not in _PARTS:
        raise HandError(f"there is no action {quoted(kind)}; the kinds are {', '.join(_PARTS)}")
    if meld is not None and not isinstance(meld, Meld):
        raise TypeError(f"meld is a Meld, not {type(meld).__name__}")
    has_tile, has_meld = _PARTS[kind]
    if (tile is not None, meld is not None) != (has_tile, has_meld):
        part = "one tile" if has_tile else "one set" if has_meld else "no tiles"
        raise HandError(f"{kind} takes {part}")
    if meld is not None and kind == "swap" and not meld.stands_for:
        raise HandError(f"{meld} has no Fly to swap")
    if meld is not None and kind not in ("swap", meld.kind):
        raise HandError(f"{meld} is a {meld.kind}, not a {kind}")


def _with_tiles(kind: str, text: str) -> Action:
    if not text:
        return Action(kind)
    bracketed = unicodedata.normalize("NFKC", text[0]) in "[("
    if not bracketed and "=" not in text and len(tiles := read_tiles(text)) == 1:
        return Action(kind, meld=Meld(tiles * 3)) if kind == "pung" else Action(kind, tiles[0])
    if _PARTS[kind][1] or kind.endswith("kong"):
        meld = Meld.parse(text if bracketed else f"[{text}]")
        if meld.kind == "kong" and kind.endswith("kong"):
            concealed = kind == "kong" and meld.concealed
            return Action("concealed_kong" if concealed else kind, meld.tiles[0])
        return Action(kind, meld=meld)
    raise HandError(f"{kind} takes {'one tile' if _PARTS[kind][0] else 'no tiles'}")


WIN = Action("win")
PASS = Action("pass")
LAY_FLY = Action("lay_fly")
BY_CODE = _ByCode()
