"""The catalogue: every scoring item, defined once. Each game says what it pays for which."""

from mjfast.games.definition import ItemValue
from mjfast.scoring.items import bonus, honours, patterns, winning
from mjfast.scoring.items.definition import Item

CATALOGUE = {
    name: item
    for module in (bonus, honours, patterns, winning)
    for name, item in vars(module).items()
    if isinstance(item, Item)
}


def catalogued(valued: ItemValue) -> Item:
    """The item that a game means by one of its values."""
    return CATALOGUE[valued.variant or valued.key]
