"""Items for bonus tiles and Fly."""

from mjfast.scoring.features import Circumstances, Features
from mjfast.scoring.items.definition import Scope, item
from mjfast.scoring.seats import own_flowers
from mjfast.tiles import ANIMALS, FACES, FLOWERS, SEASONS, WINDS


@item(
    "Seat flower",
    "each flower or season of one's own number",
    Scope.BONUS,
    any_flower="here, of any number",
)
def seat_flower(
    hand: Features,
    win: Circumstances,
    *,
    any_flower: bool = False,
    flower_order: str = "bamboo_fourth",
) -> int:
    return win.held(FLOWERS + SEASONS if any_flower else own_flowers(win.seat_wind, flower_order))


@item("Fourth flower", "each flower or season of number 4", Scope.BONUS)
def fourth_flower(
    hand: Features, win: Circumstances, *, flower_order: str = "bamboo_fourth"
) -> int:
    return win.held(own_flowers(WINDS[3], flower_order))


@item("Flower set", "all four flowers, or all four seasons", Scope.BONUS)
def flower_set(hand: Features, win: Circumstances) -> int:
    return win.whole(FLOWERS, SEASONS)


@item("Animal", "each animal", Scope.BONUS)
def animal(hand: Features, win: Circumstances) -> int:
    return win.held(ANIMALS)


@item("All animals", "all four animals", Scope.BONUS)
def all_animals(hand: Features, win: Circumstances) -> int:
    return win.whole(ANIMALS)


@item("Face", "each face", Scope.BONUS)
def face(hand: Features, win: Circumstances) -> int:
    return win.held(FACES)


@item(
    "Bonus set",
    "each complete four of faces, animals, flowers or seasons",
    Scope.BONUS,
    any_flower="here, not flowers or seasons",
)
def bonus_set(hand: Features, win: Circumstances, *, any_flower: bool = False) -> int:
    return win.whole(FACES, ANIMALS) + (0 if any_flower else flower_set.times(hand, win))


@item("Laid Fly", "each Fly laid down like a flower", Scope.BONUS)
def laid_fly(hand: Features, win: Circumstances) -> int:
    return win.laid_flies


@item("No bonus tile", "not one bonus tile")
def no_bonus(hand: Features, win: Circumstances) -> bool:
    return not (win.has_bonus or win.laid_flies)


no_flower = no_bonus._replace(name="No flower")


@item("No flower, no honour", "no bonus tile, wind or dragon")
def no_flower_no_honour(hand: Features, win: Circumstances) -> int:
    return not hand.has_honours and no_bonus.times(hand, win)


@item("Eight flowers", "all eight flowers and seasons; wins at once", Scope.AT_ONCE)
def eight_flowers(hand: Features, win: Circumstances) -> bool:
    return win.whole(FLOWERS, SEASONS) == 2 and not win.robbed_flower


@item(
    "Robbed flower",
    "holding seven flowers and seasons when another draws the eighth; wins at once",
    Scope.AT_ONCE,
)
def robbed_flower(hand: Features, win: Circumstances) -> bool:
    return win.robbed_flower


@item("Sixteen bonus tiles", "all sixteen bonus tiles; wins at once", Scope.AT_ONCE)
def sixteen_bonus(hand: Features, win: Circumstances) -> bool:
    return win.whole(FLOWERS, SEASONS, ANIMALS, FACES) == 4


@item("Four Fly", "four Fly or more; wins at once in the first turn", Scope.AT_ONCE)
def four_flies(hand: Features, win: Circumstances) -> bool:
    return win.flies >= 4 and (win.first_turn or hand.shape is not None)
