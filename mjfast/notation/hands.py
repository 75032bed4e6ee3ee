"""Pickles of `Hands` from version 0.1 name this module. Nothing else imports it."""

from mjfast.columns.hands import _unpickle

__all__ = ["_unpickle"]
