"""The calls of a Table that the comparison makes, on the Python referee."""

from tests.table.slow_referee.moves import carry_out
from tests.table.slow_referee.refusals import refuse
from tests.table.slow_referee.views import view_of


class SlowTable:
    def __init__(self, position):
        self.position = position

    @property
    def pending(self):
        position = self.position
        return tuple(position.seats[i].name for i in position.options if i not in position.answers)

    @property
    def wall(self):
        return self.position.start.wall[self.position.head : self.position.tail]

    @property
    def moves(self):
        return tuple(self.position.moves_in_order())

    @property
    def history(self):
        return tuple(self.position.events)

    @property
    def result(self):
        return self.position.result

    def view(self, seat):
        return view_of(self.position, seat and self.position.named(seat))

    def legal_actions(self, seat):
        return self.position.open_to(self.position.named(seat))

    def apply(self, action, seat):
        if action not in self.legal_actions(seat):
            raise refuse(self.position, self.position.named(seat), action)
        carry_out(self.position, self.position.named(seat), action)
