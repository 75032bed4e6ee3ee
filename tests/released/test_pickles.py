"""What a release pickled loads, whole."""

import json
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from mjfast.table import Match
from tests.released import record

FILES = {}
for path in sorted(Path(__file__).parent.glob("*/pickles.zip")):
    with zipfile.ZipFile(path) as archive:
        FILES |= {f"{path.parent.name}/{name}": archive.read(name) for name in archive.namelist()}


def recorded(name):
    return json.loads(FILES[name.partition(".")[0] + ".json"])


def without_additions(now, before):
    if isinstance(now, dict) and isinstance(before, dict):
        return {key: without_additions(now[key], before[key]) for key in before if key in now}
    if isinstance(now, list) and isinstance(before, list) and len(now) == len(before):
        return list(map(without_additions, now, before))
    return now


@pytest.mark.filterwarnings("error::mjfast.table.SavedHandWarning")
@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".json")])
def test_it_loads_whole_and_can_be_pickled_again(name):
    first = (pickle.loads if name.endswith(".pickle") else Match.from_json)(FILES[name])
    for loaded in (first, pickle.loads(pickle.dumps(first))):
        assert without_additions(record.observe(loaded), recorded(name)) == recorded(name)


@pytest.mark.parametrize("name", ["06767e2/59-Table.2.pickle", "06767e2/59-Table.5.pickle"])
def test_a_first_release_table_loads_before_anything_is_imported(name):
    code = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer).moves))"
    printed = subprocess.check_output([sys.executable, "-c", code], input=FILES[name])
    assert int(printed) == len(recorded(name)["moves"])
