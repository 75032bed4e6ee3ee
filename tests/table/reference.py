"""Which moves are legal, by the manual: every move there is gets tried against the events.

It shares nothing with the referee but the ruleset's public calls.
"""

from collections import Counter
from functools import cache

from mjfast import Meld, Tile
from mjfast.table import Action
from mjfast.tiles import TILES

FLY = Tile("1j")
THROWS = ("discard", "ready")
CLAIMS = ("chow", "pung", "kong")
OWN_KONGS = ("added_kong", "concealed_kong")


@cache
def every_action():
    found = [Action(kind) for kind in ("win", "pass", "lay_fly")]
    for kind in (*THROWS, "kong", *OWN_KONGS):
        found += [Action(kind, tile) for tile in TILES[:36]]
    for tile in TILES[:34]:
        runs = [TILES[tile : tile + 3]] if tile.is_suited and tile.rank <= 7 else []
        melds = [Meld([tile] * (3 - flies) + ["1j"] * flies) for flies in range(3)]
        for run in runs:
            melds += [Meld(run), *(Meld([*set(run) - {gap}, "1j"], [gap]) for gap in run)]
        found += [Action(meld.kind, meld=meld) for meld in melds]
        found += [Action("swap", meld=meld) for meld in melds if meld.stands_for]
    return found


class Passes:
    """What each seat has let go by, which no event tells. Show it every move before it is made."""

    def __init__(self):
        self.waits, self.tiles, self.answered = {}, [], set()

    def note(self, table, seat, action):
        kinds = {legal.kind for legal in table.legal_actions(seat)}
        view, now = table.view(seat), len(table.history)
        if view.offer:
            self.answered.add((seat, now))
            if "win" in kinds:
                self.waits[seat] = table.rules.waits(view.hand)
                self.tiles.append((seat, now, view.offer.tile, "win"))
            if "pung" in kinds and action.kind not in ("pung", "kong"):
                self.tiles.append((seat, now, view.offer.tile, "pung"))
        elif action.kind in THROWS:
            if "win" in kinds:
                self.waits[seat] = table.rules.waits(view.hand.remove(view.drawn))
            if action.tile not in self.waits.get(seat, ()):
                self.waits[seat] = ()
        elif action.kind == "added_kong" and table.rules.options.get("added_kong_lifts_pass"):
            self.waits[seat] = ()


def legal_moves(table, seat, passes):
    return set() if table.finished else Judge(table, seat, passes).legal_moves()


class Judge:
    def __init__(self, table, seat, passes):
        self.table, self.seat, self.passes = table, seat, passes
        self.rules, self.game, self.house = table.rules, table.rules.name, table.rules.options
        self.hand, self.view = table.hand(seat), table.view(seat)
        self.held = Counter(self.hand.tiles)
        self.events = [event for event in table.history if event.kind != "payment"]
        self.own = [event for event in self.events if event.seat == seat]
        self.last = self.events[-1]
        starts = [
            number
            for number, event in enumerate(table.history)
            if event.seat == seat and event.kind in ("deal", "draw", *CLAIMS)
        ]
        self.turn_began = starts[-1]
        self.locked = any(event.kind == "ready" for event in self.own)
        self.this_turn = [e for e in table.history[self.turn_began :] if e.seat == seat]

    def legal_moves(self):
        if self.last.kind not in (*THROWS, *OWN_KONGS):
            moved = any(event.kind in (*THROWS, *OWN_KONGS, "lay_fly") for event in self.events)
            in_turn = self.seat == (self.last.seat if moved else "E")
            return {move for move in every_action() if in_turn and self.allows_in_turn(move)}
        answered = (self.seat, len(self.table.history)) in self.passes.answered
        if self.last.seat == self.seat or answered:
            return set()
        if self.last.kind == "concealed_kong" and self.game != "malaysia4":
            return set()
        claims = {move for move in every_action() if self.allows_claim(move, self.last.tile)}
        return claims | {Action("pass")} if claims or self.table.ask_everyone else set()

    def allows_in_turn(self, move):
        kind, tile, held = move.kind, move.tile, self.held
        has_drawn = self.this_turn[0].kind not in ("chow", "pung")
        if kind == "win":
            return has_drawn and self.allows_self_draw()
        if self.locked:
            return kind == "discard" and tile == self.view.drawn
        claim = None if has_drawn else (self.this_turn[0].meld, self.this_turn[0].tile)
        if kind in THROWS:
            return tile in self.discards(held, claim) and (
                kind == "discard"
                or (self.house["declare_ready"] and self.rules.waits(self.hand.remove(tile)))
            )
        if kind == "swap":
            real = move.meld.stands_for[0]
            after = held - Counter([real]) + Counter([FLY])
            return move.meld in self.hand.melds and held[real] and self.discards(after, claim)
        if not (has_drawn and self.view.tiles_left):
            return False
        if kind == "lay_fly":
            return held[FLY] and self.house.get("fly_as_bonus")
        if kind not in OWN_KONGS or tile >= FLY or not self.within_copies([tile], []):
            return False
        if kind == "added_kong":
            return held[tile] and Meld([tile] * 3) in self.hand.melds
        return held[tile] == 4

    def discards(self, held, claim):
        tiles = {tile for tile in held if tile != FLY} or {FLY}
        if claim is None or self.house["swap_calling"]:
            return tiles
        meld, claimed = claim
        low, _, high = meld.faces
        other_end = {low: high + 1, high: low - 1}.get(claimed) if meld.kind == "chow" else None
        return {t for t in tiles if t != claimed and (t, t.suit) != (other_end, claimed.suit)}

    def allows_self_draw(self):
        if self.house.get("passed_win") == "all" and self.passes.waits.get(self.seat):
            return False
        kinds = [event.kind for event in self.this_turn]
        causes = [kind for kind in kinds if kind.endswith(("kong", "bonus", "lay_fly"))]
        if causes[-1:] == ["kong"] and not self.house["win_after_exposed_kong"]:
            return False
        after_kong = bool(causes) and causes[-1].endswith("kong")
        return self.wins(
            self.hand,
            self.view.drawn,
            self_draw=True,
            kong_replacement=after_kong,
            double_kong=after_kong and sum(kind.endswith("kong") for kind in kinds) > 1,
            bonus_replacement=bool(causes) and not after_kong,
            last_tile=not self.view.tiles_left,
            first_turn=self.in_first_turn(),
        )

    def allows_claim(self, move, tile):
        if tile == FLY or move.kind not in ("win", *CLAIMS):
            return False
        if move.kind == "win":
            return self.allows_win_on(tile)
        tiles = Counter(move.meld.tiles if move.meld else [move.tile] * 4)
        if self.last.kind not in THROWS or not tiles[tile] or tiles - self.held - Counter([tile]):
            return False
        if self.locked or not (self.view.tiles_left or self.house["last_discard_claims"]):
            return False
        seats = self.rules.seats
        seats_after = (seats.index(self.seat) - seats.index(self.last.seat)) % len(seats)
        if move.kind == "kong":
            allowed = self.house["kong_from_left"] or seats_after != 1
            return allowed and self.view.tiles_left and self.within_copies([tile], [tile])
        if not self.discards(self.held + Counter([tile]) - tiles, (move.meld, tile)):
            return False
        if move.kind == "chow":
            if seats_after != (2 if self.house.get("chow_from") == "right" else 1):
                return False
        elif self.is_barred(tile, "pung"):
            return False
        if not all(self.rules.supply[face] for face in move.meld.faces):
            return False
        if tiles[FLY] == 2 and self.house.get("two_fly_pung") == "to_win":
            return False
        return self.within_copies(move.meld.faces, [tile, *move.meld.stands_for])

    def allows_win_on(self, tile):
        if self.is_barred(tile, "win"):
            return False
        hand, thrown = self.hand.add(tile), self.last.kind in THROWS
        first = sum(event.kind in THROWS for event in self.events) == 1 or self.game == "taiwan"
        if self.last.kind == "concealed_kong":
            wonders = "thirteen_wonders"
            if not self.rules.is_win(hand) or wonders not in (
                reading.shape for reading in self.rules.decompose(hand)
            ):
                return False
        return self.wins(
            hand,
            tile,
            robbed_kong=not thrown,
            last_tile=thrown and not self.view.tiles_left,
            first_turn=thrown and first and self.in_first_turn(),
        )

    def is_barred(self, tile, kind):
        passed = {
            (passed_tile, passed_kind)
            for seat, when, passed_tile, passed_kind in self.passes.tiles
            if seat == self.seat and when > self.turn_began
        }
        if self.game == "taiwan":
            return self.passes.waits.get(self.seat) if kind == "win" else (tile, "pung") in passed
        thrown = [event.tile for event in self.this_turn if event.kind in THROWS]
        return self.game == "malaysia4" and tile in (*thrown, *dict(passed))

    def in_first_turn(self):
        if self.hand.melds or any(event.kind in THROWS for event in self.own):
            return False
        return self.game != "taiwan" or not any(
            event.kind in CLAIMS + OWN_KONGS for event in self.events
        )

    def within_copies(self, kinds, gained):
        faces = Counter([*gained, *(face for meld in self.hand.melds for face in meld.faces)])
        return self.house["fifth_copy"] or all(faces[k] + self.held[k] <= 4 for k in kinds)

    def wins(self, hand, tile, **circumstances):
        laid = sum(event.kind == "lay_fly" for event in self.own)
        given = {"seat": self.seat, "round": self.table.round, "laid_flies": laid, **circumstances}
        if self.house["winds_follow_dice"]:
            given["door"] = (self.rules.seats * 6)[sum(self.table.dice) - 1]
        if self.locked:
            kinds = [event.kind for event in self.events]
            kinds = kinds[: [(e.seat, e.kind) for e in self.events].index((self.seat, "ready"))]
            thrown = sum(kind in THROWS for kind in kinds)
            early = thrown < 8 and not set(kinds) & {*CLAIMS, *OWN_KONGS}
            given["ready"] = "declared" if not early else "earthly" if thrown else "heavenly"
        return self.rules.is_win(hand) and self.rules.score(hand, win=tile, **given).meets_minimum
