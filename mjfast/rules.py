"""``Ruleset``, and the four games with their default rules.

A method imports its own module, so that ``import mjfast`` stays quick. ``import ... as`` is the
quickest way to find one again.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, final

from mjfast import _single
from mjfast._util.quoting import escaped, quoted
from mjfast.analysis import admission, claims, discards, readings
from mjfast.errors import RulesError
from mjfast.games import Game, find_game
from mjfast.games.needs import unearnable_values
from mjfast.games.rules import Rules

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from fractions import Fraction

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from mjfast.analysis.batches import DiscardBatch
    from mjfast.analysis.discards import DiscardOption
    from mjfast.analysis.readings import Reading
    from mjfast.columns.rows import Errors
    from mjfast.columns.sources import HandsLike
    from mjfast.counting.counts import SuitCount, WinCount
    from mjfast.counting.distribution import Distribution
    from mjfast.counting.enumeration import Verification
    from mjfast.counting.measures import Measure
    from mjfast.counting.sampling import Seed
    from mjfast.hand import Hand, HandLike
    from mjfast.melds import Meld
    from mjfast.payments import Liability, Miscount, Payout
    from mjfast.payments.arguments import BonusTiles
    from mjfast.scoring import GameItem, Score
    from mjfast.scoring.batches import ScoreBatch
    from mjfast.solver.chances import Chance
    from mjfast.solver.goals import Goal
    from mjfast.tiles import Tile, TileLike


@final
class Ruleset(Rules):
    """A game with its house rules, as ``ruleset()`` makes it.

    It is immutable, hashable and safe to share between threads. Payments are ``{seat: gain}`` over
    every seat, in integers that sum to zero; what a game does not pay for gives zeros.

    Attributes:
        name: The game.
        options: Every house rule, with its value.
        hand_size: The tiles of a winning hand, a declared set counting three.
        width: The kinds of playing tile: 34, or 35 with Fly.
        seats: The seats, in order of play.
        supply: The copies in the wall of each of ``width`` kinds.
        bonus_tiles: The flowers, seasons, animals and faces in the wall.
        shapes: The ways in which a hand may be complete.
    """

    __slots__ = ()

    def __new__(cls, name: str, **house_rules: Any) -> Ruleset:
        return cls._make(find_game(name), house_rules)

    @classmethod
    def _make(
        cls,
        game: Game,
        house_rules: Mapping[str, object],
        before: dict[str, Any] | None = None,
        *,
        stored: bool = False,
    ) -> Ruleset:
        rules = cls._resolve(game, house_rules, before, stored=stored)
        if not stored and ("fan" in house_rules or "payouts" in house_rules):
            for note in unearnable_values(rules):
                warnings.warn(note, stacklevel=3)
        return rules

    def replace(self, **house_rules: Any) -> Ruleset:
        """These rules with some options changed.

        A mapping, such as ``fan``, adds to the old one. ``None`` restores the default of an entry,
        or of the whole mapping.
        """
        if "name" in house_rules:
            raise RulesError("replace() changes house rules; ruleset(name) gives another game")
        return self._make(self._game, house_rules, self._options)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game and its changed house rules as TOML, for ``load_rules``.

        The file is written whole or not at all. It cannot hold ``own_items``.
        """
        import mjfast.games.files as files

        files.write_file(self, path)

    # One hand

    # Compiled, since a Python frame would cost as much as the answer.
    is_win = _single.Kernel.is_win
    shanten = _single.Kernel.shanten

    def validate(self, hand: HandLike) -> Hand:
        """Returns the hand if it is a whole one of this ruleset, before or after its draw."""
        return admission.validate(self, hand)

    def waits(self, hand: HandLike) -> tuple[Tile, ...]:
        """The tiles that complete 3k+1 tiles, sorted; none of which the hand has every copy."""
        return discards.waits(self, hand)

    def useful_tiles(self, hand: HandLike, *, seen: HandLike | None = None) -> dict[Tile, int]:
        """For 3k+1 tiles, those that lower shanten, with the copies neither held nor ``seen``."""
        return discards.useful_tiles(self, hand, seen=seen)

    def discard_options(
        self, hand: HandLike, *, seen: HandLike | None = None
    ) -> tuple[DiscardOption, ...]:
        """For 3k+2 tiles, each discard: by shanten, then most outs, then tile.

        The discard itself counts as seen.
        """
        return discards.discard_options(self, hand, seen=seen)

    def claims(self, hand: HandLike, tile: TileLike) -> tuple[Meld, ...]:
        """Return the chows, pungs and kongs that a hand of 3k+1 tiles can make with a discard.

        They come in that order, and within each kind those with fewer Fly come first. Whose
        discard it is plays no part. Nobody may claim a Fly. With `two_fly_pung="to_win"`, a pung
        with two Fly is listed only where it completes the hand. With `fifth_copy=False`, no kind
        in the set may then be in the hand more than four times, real tiles and Fly together.
        """
        return claims.claims(self, hand, tile)

    def decompose(self, hand: HandLike) -> tuple[Reading, ...]:
        """Return every distinct reading of a hand, once; none if it is no win.

        Two readings differ if their shapes or their groups do, so a Fly that can sit in either of
        two groups gives two. A short hand is read as a standard one, without the sets it lacks.
        """
        return readings.decompose(self, hand)

    # Many hands

    def is_win_batch(
        self,
        hands: HandsLike,
        *,
        out: NDArray[np.bool_] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> NDArray[np.bool_]:
        """``is_win`` of each row.

        Every batch call takes `Hands`, a column of text or of `Hand`, or integer counts of the
        shape ``(..., 34 or 35)``. A bad row raises the single call's error, with its ``row``; with
        ``errors="mask"`` the results are masked arrays instead.
        """
        import mjfast.analysis.batches as batches

        return batches.is_win_batch(self, hands, out=out, threads=threads, errors=errors)

    def shanten_batch(
        self,
        hands: HandsLike,
        *,
        shape: str | None = None,
        out: NDArray[np.int8] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> NDArray[np.int8]:
        """``shanten`` of each row."""
        import mjfast.analysis.batches as batches

        return batches.shanten_batch(
            self, hands, shape=shape, out=out, threads=threads, errors=errors
        )

    def waits_batch(
        self,
        hands: HandsLike,
        *,
        out: NDArray[np.bool_] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> NDArray[np.bool_]:
        """For each row of 3k+1 tiles, ``width`` flags: whether that tile completes it."""
        import mjfast.analysis.batches as batches

        return batches.waits_batch(self, hands, out=out, threads=threads, errors=errors)

    def useful_tiles_batch(
        self,
        hands: HandsLike,
        *,
        out: NDArray[np.bool_] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> NDArray[np.bool_]:
        """For each row of 3k+1 tiles, ``width`` flags: whether that tile lowers its shanten."""
        import mjfast.analysis.batches as batches

        return batches.useful_tiles_batch(self, hands, out=out, threads=threads, errors=errors)

    def outs_batch(
        self,
        hands: HandsLike,
        *,
        seen: HandLike | HandsLike | None = None,
        out: NDArray[np.int16] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> NDArray[np.int16]:
        """For each row of 3k+1 tiles, the copies of its useful tiles that are left.

        ``seen`` is text, a `Hand` or counts for all rows, or a batch with one for each.
        """
        import mjfast.analysis.batches as batches

        return batches.outs_batch(self, hands, seen=seen, out=out, threads=threads, errors=errors)

    def discard_options_batch(
        self,
        hands: HandsLike,
        *,
        seen: HandLike | HandsLike | None = None,
        out: DiscardBatch | tuple[NDArray[np.int8], NDArray[np.int16]] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> DiscardBatch:
        """For each row of 3k+2 tiles, the shanten and outs after each discard.

        ``seen`` is as in `outs_batch`. ``out`` is an earlier result, or a pair of arrays.
        """
        import mjfast.analysis.batches as batches

        return batches.discard_options_batch(
            self, hands, seen=seen, out=out, threads=threads, errors=errors
        )

    def ways_batch(
        self,
        hands: HandsLike,
        *,
        out: NDArray[np.int64] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> NDArray[np.int64]:
        """The physical hands behind each row's concealed tiles, copies counting as different."""
        import mjfast.analysis.batches as batches

        return batches.ways_batch(self, hands, out=out, threads=threads, errors=errors)

    def parse_batch(
        self, strings: Iterable[str | Hand], *, errors: Errors = "raise"
    ) -> NDArray[np.uint8]:
        """As ``mjfast.parse_batch``, but ``width`` wide, and every row is a hand of these rules."""
        import mjfast.analysis.batches as batches

        return batches.parse_batch(self, strings, errors)

    # Scores

    @property
    def items(self) -> tuple[GameItem, ...]:
        """The scoring items in force, with their values, in the order of a breakdown."""
        import mjfast.scoring.calls as scoring

        return scoring.items(self)

    def score(
        self,
        hand: HandLike,
        *,
        win: TileLike,
        seat: str = "E",
        round: str = "E",
        self_draw: bool = False,
        streak: int = 0,
        kong_replacement: bool = False,
        bonus_replacement: bool = False,
        robbed_kong: bool = False,
        last_tile: bool = False,
        first_turn: bool = False,
        double_kong: bool = False,
        laid_flies: int = 0,
        door: str = "E",
        ready: str | None = None,
        extra: Mapping[str, int] | None = None,
    ) -> Score:
        """Score a complete hand, which includes the winning tile `win`, by its best reading.

        A hand that is not a win raises `HandError`, and circumstances that conflict `ScoreError`.
        One under the minimum is scored all the same; see `Score.meets_minimum`.

        `door` is the seat whose wall the dice opened, under `winds_follow_dice`. `ready` is
        `"declared"`, `"earthly"` or `"heavenly"`, under `declare_ready`. `extra` adds fan, by name,
        for whatever only the players saw.
        """
        import mjfast.scoring.calls as scoring

        return scoring.score(self, hand, win, locals(), streak=streak, extra=extra)

    def score_batch(
        self,
        hands: HandsLike,
        *,
        win: TileLike | ArrayLike,
        seat: str | ArrayLike = "E",
        round: str | ArrayLike = "E",
        self_draw: bool | ArrayLike = False,
        streak: int | ArrayLike = 0,
        kong_replacement: bool | ArrayLike = False,
        bonus_replacement: bool | ArrayLike = False,
        robbed_kong: bool | ArrayLike = False,
        last_tile: bool | ArrayLike = False,
        first_turn: bool | ArrayLike = False,
        double_kong: bool | ArrayLike = False,
        laid_flies: int | ArrayLike = 0,
        door: str | ArrayLike = "E",
        ready: str | Iterable[str | None] | None = None,
        extra: Mapping[str, int] | Iterable[Mapping[str, int] | None] | None = None,
        threads: int = 1,
        errors: Errors = "raise",
    ) -> ScoreBatch:
        """Score each row as `score` does. Each circumstance is one for all rows, or one for each.

        A row that `score` would refuse raises its error, or is masked with ``errors="mask"``.
        """
        arguments = locals().copy()
        import mjfast.scoring.batches as scoring_batches

        return scoring_batches.score_batch(arguments.pop("self"), **arguments)

    def score_waits(
        self,
        hand: HandLike,
        *,
        seat: str = "E",
        round: str = "E",
        self_draw: bool = False,
        streak: int = 0,
        kong_replacement: bool = False,
        bonus_replacement: bool = False,
        robbed_kong: bool = False,
        last_tile: bool = False,
        first_turn: bool = False,
        double_kong: bool = False,
        laid_flies: int = 0,
        door: str = "E",
        ready: str | None = None,
        extra: Mapping[str, int] | None = None,
    ) -> dict[Tile, Score]:
        """Score each wait of a hand that is one tile short, under the minimum or not.

        A winning Fly counts as self-drawn. A wait that cannot come in the given circumstances,
        such as a robbed kong of a kind that the hand holds, is left out.
        """
        import mjfast.scoring.calls as scoring

        return scoring.score_waits(self, hand, locals(), streak=streak, extra=extra)

    def instant_win(self, hand: HandLike, *, first_turn: bool = False) -> str | None:
        """Return the key of the item by which a hand, whole or not, wins with no shape, if any."""
        import mjfast.scoring.calls as scoring

        return scoring.instant_win(self, hand, first_turn=first_turn)

    def score_instant(
        self,
        hand: HandLike,
        *,
        seat: str = "E",
        round: str = "E",
        streak: int = 0,
        robbed_flower: bool = False,
        first_turn: bool = False,
        door: str = "E",
        extra: Mapping[str, int] | None = None,
    ) -> Score:
        """Score a win that needs no shape, from its own item and the bonus tiles.

        For `robbed_flower` the hand may be given with or without the eighth flower. Every other
        such win counts as a self-draw. A hand that has none raises `ScoreError`.
        """
        import mjfast.scoring.calls as scoring

        return scoring.score_instant(
            self,
            hand,
            seat=seat,
            round=round,
            streak=streak,
            robbed_flower=robbed_flower,
            first_turn=first_turn,
            door=door,
            extra=extra,
        )

    def standing_fan(
        self,
        hand: HandLike,
        *,
        seat: str = "E",
        round: str = "E",
        laid_flies: int = 0,
        door: str = "E",
    ) -> int:
        """Return the fan, uncapped, of the bonus tiles and honour pungs in a hand, whole or not.

        A concealed Fly completes whichever pung earns most.
        """
        import mjfast.scoring.calls as scoring

        return scoring.standing_fan(
            self, hand, seat=seat, round=round, laid_flies=laid_flies, door=door
        )

    def fan_distribution(
        self,
        *,
        seat: str = "E",
        round: str = "E",
        self_draw: bool = False,
        bonus: Hand | Iterable[TileLike] | None = None,
        progress: Callable[[int, int], object] | None = None,
        door: str = "E",
        threads: int = 1,
    ) -> dict[int, int]:
        """Return `{capped fan: ways}`, exactly, over every concealed win held with `bonus`.

        Each physical tile of each hand is taken once as the winning tile, so the ways sum to
        `count_wins().hands * hand_size`. A winning Fly counts as self-drawn. `progress(done,
        total)` is called now and then. Without `bonus`, bonus tiles play no part: none scores, and
        the lack of them is no three-player limit hand.
        """
        import mjfast.scoring.distribution as distribution

        return distribution.fan_distribution(
            self,
            seat=seat,
            round=round,
            self_draw=self_draw,
            bonus=bonus,
            progress=progress,
            door=door,
            threads=threads,
        )

    def item_distribution(
        self,
        *,
        seat: str = "E",
        round: str = "E",
        self_draw: bool = False,
        bonus: Hand | Iterable[TileLike] | None = None,
        progress: Callable[[int, int], object] | None = None,
        door: str = "E",
        threads: int = 1,
    ) -> dict[str, int]:
        """Return `{key: ways}`: how many of the ways of `fan_distribution` earn each item.

        An item that another replaces is not earned. Every item in force is listed.
        """
        import mjfast.scoring.distribution as distribution

        return distribution.item_distribution(
            self,
            seat=seat,
            round=round,
            self_draw=self_draw,
            bonus=bonus,
            progress=progress,
            door=door,
            threads=threads,
        )

    # Goals and chances

    def goal(
        self,
        *,
        fan: int | None = None,
        item: str | None = None,
        seat: str = "E",
        round: str = "E",
        self_draw: bool = True,
        door: str = "E",
    ) -> Goal:
        """The wins that ``score`` values at ``fan`` or more, and whose breakdown has ``item``.

        ``fan`` is by default the minimum. In riichi a goal is any complete shape.
        """
        import mjfast.solver.goals as goals

        return goals.Goal(
            self, fan=fan, item=item, seat=seat, round=round, self_draw=self_draw, door=door
        )

    def win_chances(
        self,
        hand: HandLike,
        draws: int,
        *,
        seen: HandLike | None = None,
        seat: str = "E",
        round: str = "E",
        door: str = "E",
        streak: int = 0,
        detours: int | None = None,
        aim: Literal["win", "points"] = "win",
        future_bonus: bool = True,
        threads: int = 1,
    ) -> tuple[Chance, ...]:
        """Play the hand alone, as well as it can be played: a ``Chance`` for each discard.

        Each of the ``draws`` is uniform over the playing tiles that are neither held nor ``seen``,
        and only a self-drawn win that reaches the minimum counts. The best discard comes first;
        3k+1 tiles get one ``Chance``, whose ``tile`` is ``None``.

        Args:
            detours: How many moves may bring the win no nearer. With 0, only the discards that do
                not set it back are covered. ``None`` goes as deep as a fixed amount of work allows.
            aim: What the play maximises, and what the order follows.
            future_bonus: Whether the bonus tiles that are neither held nor seen may still come.
            threads: How many may share a large search. It changes no answer.
        """
        return self.goal(seat=seat, round=round, door=door).win_chances(
            hand,
            draws,
            seen=seen,
            streak=streak,
            detours=detours,
            aim=aim,
            future_bonus=future_bonus,
            threads=threads,
        )

    # Payments

    def settle(
        self,
        score: Score,
        *,
        shooter: str | None = None,
        fed_by: str | Sequence[str] | None = None,
        fresh_tile: bool = False,
        draws_left: int | None = None,
    ) -> dict[str, int]:
        """Return what each seat gains or loses for a win.

        ``shooter`` gave the winning tile: by discarding it, or by having a kong or the eighth
        flower robbed. A self-draw has none. Paying for all is applied where the hand shows it;
        the other arguments, as in ``liability``, tell what it cannot show.

        Raises ``ScoreError`` for a missing or surplus shooter, a score from other rules, or one
        under the minimum.
        """
        import mjfast.payments.calls as paying

        return paying.settle(
            self,
            score,
            shooter=shooter,
            fed_by=fed_by,
            fresh_tile=fresh_tile,
            draws_left=draws_left,
        )

    def settle_fan(
        self,
        fan: int,
        *,
        seat: str,
        shooter: str | None = None,
        streak: int = 0,
        fed_by: str | Sequence[str] | None = None,
        fresh_tile: bool = False,
        draws_left: int | None = None,
    ) -> dict[str, int]:
        """Return what each seat gains or loses for a win whose fan the players counted themselves.

        With no ``shooter`` it is a self-draw. The fan is capped at the limit, and must reach the
        minimum. Leave out the dealer's tai, which are added here. The other arguments are as in
        ``liability``.
        """
        import mjfast.payments.calls as paying

        return paying.settle_fan(
            self,
            fan,
            seat=seat,
            shooter=shooter,
            streak=streak,
            fed_by=fed_by,
            fresh_tile=fresh_tile,
            draws_left=draws_left,
        )

    def liability(
        self,
        score: Score,
        *,
        shooter: str | None = None,
        fed_by: str | Sequence[str] | None = None,
        fresh_tile: bool = False,
        draws_left: int | None = None,
    ) -> Liability | None:
        """Return who pays for all of this win, and why; ``None`` if it is paid as usual.

        ``fed_by`` is the seat, or the seats in order, that earlier fed the winner a pung for which
        ``feeding_liability`` gave a reason. ``fresh_tile`` says that the winning kind had never
        been discarded before, and then ``draws_left`` how many tiles could still be drawn.
        """
        import mjfast.payments.calls as paying

        return paying.liability(
            self,
            score,
            shooter=shooter,
            fed_by=fed_by,
            fresh_tile=fresh_tile,
            draws_left=draws_left,
        )

    def feeding_liability(
        self, hand: HandLike, tile: TileLike, *, seat: str, round: str = "E", door: str = "E"
    ) -> str | None:
        """Return why feeding ``seat`` a pung or kong of ``tile`` binds the discarder, if it does.

        The reason is ``"third_dragon"``, ``"fourth_wind"`` or ``"shown_limit"``. Only the claimed
        sets and bonus tiles of ``hand`` count. It may be the hand before or after the claim: one
        claimed set of ``tile`` is taken to be the new one.
        """
        import mjfast.payments.calls as paying

        return paying.feeding_liability(self, hand, tile, seat=seat, round=round, door=door)

    def settle_kong(self, kind: str, *, seat: str, discarder: str | None = None) -> dict[str, int]:
        """Return what is paid at once for a kong that was not robbed.

        ``kind`` is ``"exposed"`` (made with a tile from ``discarder``), ``"added"`` (to a claimed
        pung) or ``"concealed"``.
        """
        import mjfast.payments.calls as paying

        return paying.settle_kong(self, kind, seat=seat, discarder=discarder)

    def bonus_payouts(
        self,
        bonus: BonusTiles,
        *,
        seat: str,
        dealt: BonusTiles = (),
        paid: BonusTiles = (),
        door: str = "E",
    ) -> tuple[Payout, ...]:
        """Return each bite and complete four among the ``bonus`` tiles that ``seat`` holds.

        ``dealt`` are those of them that came in the dealt tiles, before any replacement. ``paid``
        are those held when last paid: what they earned by themselves is left out. Each is a list
        of bonus tiles, or a hand or text, of which only the bonus tiles count.
        """
        import mjfast.payments.calls as paying

        return paying.bonus_payouts(self, bonus, seat=seat, dealt=dealt, paid=paid, door=door)

    def settle_flies(self, held: Mapping[str, int | HandLike]) -> dict[str, int]:
        """Return the Fly points at the end of a hand, won or drawn.

        ``held`` maps a seat to its number of Fly, or to its hand. A seat left out has none.
        """
        import mjfast.payments.calls as paying

        return paying.settle_flies(self, held)

    def settle_losers(self, score: Score, losers: Mapping[str, int | HandLike]) -> dict[str, int]:
        """Return what the losers pay each other after the win ``score``.

        ``losers`` maps each of them to its own fan, or to its hand, complete or not.
        """
        import mjfast.payments.calls as paying

        return paying.settle_losers(self, score, losers)

    def settle_false_win(self, seat: str) -> dict[str, int]:
        """Return the penalty that ``seat`` pays for declaring a hand that is no win."""
        import mjfast.payments.calls as paying

        return paying.settle_false_win(self, seat)

    def miscount(self, hand: int | HandLike) -> Miscount:
        """Return the penalty for the size of a hand between turns, a kong counting as three.

        ``hand`` is the hand, or its number of tiles.
        """
        import mjfast.payments.calls as paying

        return paying.miscount(self, hand)

    # All deals

    def count_wins(
        self, *, holding: HandLike | None = None, seen: HandLike | None = None
    ) -> WinCount:
        """How many deals are a complete shape, whatever its fan.

        With ``holding`` in the hand and ``seen`` out of the wall, counts the ways to draw the
        rest. Declared sets in ``holding`` stay sets.
        """
        import mjfast.counting.counts as counts

        return counts.count_wins(self, holding=holding, seen=seen)

    def count_suit(self, suit: str) -> dict[tuple[int, int], SuitCount]:
        """The terms of the convolution: one suit's complete patterns, by ``(sets, pairs)``."""
        import mjfast.counting.counts as counts

        return counts.count_suit(self, suit)

    def shanten_distribution(self, size: int | None = None) -> dict[int, int]:
        """``{shanten: hands}`` over all deals of that size, by default the full hand."""
        import mjfast.counting.joint as joint

        return joint.shanten_distribution(self, size)

    def distribution(
        self,
        *measures: Measure,
        size: int | None = None,
        holding: HandLike | None = None,
        seen: HandLike | None = None,
    ) -> Distribution:
        """How many physical hands of ``size`` tiles have each value of the measures.

        A measure is ``"shanten"``, ``"outs"``, ``"useful"``, ``"suits"``, ``copies(...)`` or
        ``kinds(...)``. ``size`` is by default the full hand, or one less for outs and useful tiles.
        The very copies in ``holding`` are in the hand, and those ``seen`` are out of the wall.
        """
        import mjfast.counting.joint as joint

        return joint.distribution(self, *measures, size=size, holding=holding, seen=seen)

    def wait_distribution(
        self,
        size: int | None = None,
        holding: HandLike | None = None,
        seen: HandLike | None = None,
    ) -> dict[Tile, int]:
        """``{tile: hands}``: the ready hands that wait on it, whether or not a copy is left."""
        import mjfast.counting.counts as counts

        return counts.wait_distribution(self, size=size, holding=holding, seen=seen)

    def bonus_distribution(self, size: int | None = None) -> dict[int, Fraction]:
        """``{n: probability}`` of meeting n bonus tiles while drawing that many playing tiles."""
        import mjfast.counting.odds as odds

        return odds.bonus_distribution(self, size)

    def opening_odds(self) -> dict[str, Fraction]:
        """The chance of each event that the game has, for the dealer after replacements."""
        import mjfast.counting.odds as odds

        return odds.opening_odds(self)

    def winning_hands(
        self, *, chunk: int = 65536, part: tuple[int, int] = (0, 1)
    ) -> Iterator[NDArray[np.uint8]]:
        """Every winning pattern exactly once, in fresh arrays of at most ``chunk`` rows.

        ``part=(i, n)`` gives share i, from 0, of n disjoint and equal ones.
        """
        import mjfast.counting.enumeration as enumeration

        return enumeration.winning_hands(self, chunk=chunk, part=part)

    def verify_count(
        self, *, threads: int | None = None, progress: Callable[[int], object] | None = None
    ) -> Verification:
        """Lists every pattern, checks and weighs each, and compares with ``count_wins``.

        Uses every core unless ``threads`` says otherwise. ``progress`` is called, by one thread
        at a time, with the number of patterns done since its last call.
        """
        import mjfast.counting.enumeration as enumeration

        return enumeration.verify_count(self, threads=threads, progress=progress)

    def deal_batch(
        self,
        n: int,
        *,
        size: int | None = None,
        holding: HandLike | None = None,
        seen: HandLike | None = None,
        shanten: int | range | None = None,
        seed: Seed = None,
    ) -> NDArray[np.uint8]:
        """The concealed tiles of ``n`` random deals of ``size``, by default the full hand.

        They are exactly uniform over the physical hands that have ``holding``, nothing that is
        ``seen``, and this ``shanten``. If there is none, that is a ``HandError``.
        """
        import mjfast.counting.sampling as sampling

        return sampling.deal_batch(
            self, n, size=size, holding=holding, seen=seen, shanten=shanten, seed=seed
        )

    def sample_wins(self, n: int, *, seed: Seed = None) -> NDArray[np.uint8]:
        """``n`` wins, exactly uniform over physical hands."""
        import mjfast.counting.sampling as sampling

        return sampling.sample_wins(self, n, seed=seed)

    # Private

    def _admit(self, hand: HandLike, question: int, shape: str | None) -> Hand:
        """For the kernel: a hand that it could not read itself, or the reason why it is bad."""
        return admission.admit_for(self, hand, question, shape)

    def __reduce__(self) -> tuple[Any, ...]:
        own_items = {"own_items": own} if (own := self._options.get("own_items")) else {}
        return _unpickle, (_PICKLE_VERSION, self.name, self._house_rules | own_items)


_single.adopt_methods(Ruleset)

_PICKLE_VERSION = 1


def _unpickle(version: int, name: str, options: dict[str, Any]) -> Ruleset:
    """Stored pickles name this function, so it must stay here."""
    if version > _PICKLE_VERSION:
        raise RulesError("these rules were pickled by a newer mjfast; upgrade to read them")
    return stored_rules(name, options)


def stored_rules(name: str, options: Mapping[str, Any]) -> Ruleset:
    """The rules that any release stored, even with stakes that new ones may not have."""
    return Ruleset._make(find_game(name), options, stored=True)


def ruleset(name: str, **house_rules: Any) -> Ruleset:
    """The game ``"taiwan"``, ``"malaysia4"``, ``"malaysia3"`` or ``"riichi"``, with house rules.

    They are keywords, or one mapping as ``options``, which the keywords then ``replace``.
    """
    options = house_rules.pop("options", {})
    if not isinstance(options, Mapping) or not all(isinstance(key, str) for key in options):
        raise RulesError(f"options must map house rules to their values, not {quoted(options)}")
    added = {key: house_rules.pop(key) for key in options if _both_map(key, options, house_rules)}
    rules = Ruleset._make(find_game(name), {**options, **house_rules})
    return rules.replace(**added) if added else rules


def _both_map(option: str, *given: Mapping[str, Any]) -> bool:
    return all(isinstance(house_rules.get(option), Mapping) for house_rules in given)


def load_rules(path: str | os.PathLike[str]) -> Ruleset:
    """The rules in a TOML file, which names a ``game`` and any of its house rules.

    A mistake in the file raises ``RulesError``, with the file, the key and the nearest valid one.
    """
    import mjfast.games.files as files

    try:
        name, house_rules = files.read_file(path)
        return Ruleset._make(find_game(name), house_rules)
    except RulesError as error:
        raise RulesError(f"{escaped(os.fsdecode(path))}: {error}") from None


TAIWAN = ruleset("taiwan")
MALAYSIA_4P = ruleset("malaysia4")
MALAYSIA_3P = ruleset("malaysia3")
RIICHI = ruleset("riichi")
RULESETS = (TAIWAN, MALAYSIA_4P, MALAYSIA_3P, RIICHI)
