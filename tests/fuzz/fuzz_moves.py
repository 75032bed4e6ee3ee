"""Fuzz the referee with atheris: `python tests/fuzz/fuzz_moves.py SECONDS [FLAGS]`."""

import sys
import tempfile
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import atheris

# Last, so that the installed mjfast is not hidden by its sources.
sys.path.append(str(Path(__file__).parents[2]))

with atheris.instrument_imports(include=["mjfast.table"]):
    from mjfast import HandError
    from mjfast._util.frozen import FrozenMap
    from mjfast.table import IllegalActionError, Table, TableBatch, simple_player
    from mjfast.table.numbering import every_action
    from tests.table.house_rules import NAMES, variants

RULES = [rules for name in NAMES for rules in variants(name)[5:]]


def mixed(one, other, data):
    """The first dataclass, with a field of the second."""
    name = data.PickValueInList([field.name for field in fields(one)])
    return replace(one, **{name: getattr(other, name)})


def forge(view, earlier, data):
    """A view made of two, which the kernels must refuse or survive."""
    if data.ConsumeBool():
        return mixed(view, earlier, data)
    seat, other = (data.PickValueInList(list(view.seats)) for _ in range(2))
    shown = mixed(view.seats[seat], earlier.seats[other], data)
    return replace(view, seats=FrozenMap({**view.seats, seat: shown}))


def fuzz_table(rules, data):
    table = Table(rules, seed=data.ConsumeUInt(2), ask_everyone=data.ConsumeBool())
    views = [table.view(None)]
    while data.remaining_bytes() and not table.finished:
        seat, what = data.PickValueInList(list(table.pending)), data.ConsumeUInt(1) % 32
        view, actions = table.view(seat), table.legal_actions(seat)
        views.append(view)
        if what == 0:
            anyone = data.PickValueInList(list(rules.seats))
            with suppress(IllegalActionError):
                table.apply(data.PickValueInList(list(every_action(rules))), seat=anyone)
        elif what == 1:
            forged = forge(view, data.PickValueInList(views), data)
            with suppress(ValueError):
                forged.to_array()
                simple_player(forged, actions)
            with suppress(HandError):
                table = Table.from_view(forged, seed=1)
        elif what < 10:
            table.apply(data.PickValueInList(list(actions)), seat=seat)
        else:
            table.apply(simple_player(view, actions), seat=seat)
    assert len(table.public_events()) == len(table.history)
    assert not table.finished or sum(table.result.payments.values()) == 0


def fuzz_batch(rules, data):
    batch = TableBatch(rules, 3, seed=data.ConsumeUInt(2), redeal=data.ConsumeBool())
    while data.remaining_bytes():
        what, index = data.ConsumeUInt(1) % 64, data.ConsumeUInt(1) % 3
        numbers = batch.choose("simple" if what % 4 else "random")
        if what == 0:
            batch.copy(index, data.ConsumeUInt(1) % 3)
        elif what == 1:
            batch.deal(index)
        elif what == 2:
            assert batch.table(index).finished == (batch.seat[index] < 0)
        elif what < 12:
            numbers[index] = number = data.ConsumeInt(8 if what == 3 else 1)
            legal = 0 <= number < len(batch.actions) and batch.mask[index, number]
            if batch.seat[index] >= 0 and not legal:
                before = batch.observation.tobytes()
                with suppress(ValueError):
                    batch.step(numbers)
                    raise AssertionError(f"the illegal number {number} was taken")
                assert batch.observation.tobytes() == before
                continue
        if what > 2:
            assert not batch.step(numbers)[0].sum(axis=1).any()


def fuzz_one(raw):
    # Repeated, so that a short input still plays hands to their end.
    data = atheris.FuzzedDataProvider((raw * 400)[:400] if len(raw) < 400 else raw)
    (fuzz_table if data.ConsumeBool() else fuzz_batch)(data.PickValueInList(RULES), data)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not sys.argv[1].isdecimal() or int(sys.argv[1]) == 0:
        sys.exit(__doc__)
    limits = [f"-max_total_time={sys.argv[1]}", "-max_len=1200", "-len_control=0"]
    crashes = f"-artifact_prefix={tempfile.gettempdir()}/mjfast-moves-"
    atheris.Setup([sys.argv[0], *limits, crashes, *sys.argv[2:]], fuzz_one)
    atheris.Fuzz()
