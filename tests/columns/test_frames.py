"""Columns and frames of pandas, polars, Arrow and Dask work wherever arrays do."""

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, TAIWAN, Hand, HandError, Hands, Meld, format_batch, parse_batch
from mjfast.columns.rows import cells_of
from mjfast.tiles import TILES

pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
pa = pytest.importorskip("pyarrow")

TEXTS = ["123456789m45p11z[333p]", "1z", "13m55z"]
COUNTS = TAIWAN.deal_batch(5, size=16, seed=1)
SHANTEN = TAIWAN.shanten_batch(COUNTS).tolist()
NAMES = [str(tile) for tile in TILES[:34]]
SHUFFLED = np.random.default_rng(1).permutation(34)

TEXT_COLUMNS = {
    "objects": lambda cells: np.array(cells, object),
    "pandas": lambda cells: pd.Series(cells, index=range(9, 9 + len(cells))),
    "pandas objects": lambda cells: pd.Series(cells, dtype=object),
    "pandas nullable": lambda cells: pd.Series(cells, dtype="string"),
    "pandas Arrow": lambda cells: pd.Series(cells, dtype=pd.ArrowDtype(pa.string())),
    "pandas category": lambda cells: pd.Series(cells, dtype="category"),
    "pandas array": lambda cells: pd.array(cells, dtype="string"),
    "pandas Categorical": pd.Categorical,
    "pandas index": pd.Index,
    "polars": pl.Series,
    "polars category": lambda cells: pl.Series(cells, dtype=pl.Categorical),
    "Arrow": pa.array,
    "Arrow large": lambda cells: pa.array(cells, pa.large_string()),
    "Arrow view": lambda cells: pa.array(cells, pa.string_view()),
    "Arrow dictionary": lambda cells: pa.array(cells).dictionary_encode(),
    "Arrow chunks": lambda cells: pa.chunked_array([cells[:1], cells[1:]], pa.string()),
}
LIST_COLUMNS = {
    "pandas": pd.Series,
    "pandas arrays": lambda cells: pa.array(cells).to_pandas(),
    "pandas Arrow": lambda cells: pa.array(cells).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.Series,
    "polars array": lambda cells: pl.Series(cells).list.to_array(len(cells[-1])),
    "Arrow": pa.array,
    "Arrow chunks": lambda cells: pa.chunked_array([pa.array(cells)]),
}
FRAMES = {
    "pandas": lambda table: table.to_pandas().convert_dtypes(),
    "pandas Arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_arrow,
    "Arrow": lambda table: table,
    "Arrow batch": lambda table: table.to_batches()[0],
}


def each(forms):
    return pytest.mark.parametrize("form", forms.values(), ids=forms)


def table_of(rows, names=None):
    columns = [pa.array(column, pa.int16()) for column in zip(*rows, strict=True)]
    return pa.table(columns, names=names or [f"f{place}" for place in range(len(columns))])


@each(TEXT_COLUMNS)
def test_columns_of_text(form):
    assert Hands(form(TEXTS)) == Hands(TEXTS)
    assert parse_batch(form(TEXTS[1:])).tolist() == parse_batch(TEXTS[1:]).tolist()
    assert TAIWAN.outs_batch(form(TEXTS), seen=form(["6p", None, "22m"])).tolist() == [4, 3, 2]
    with_null = form([None, *TEXTS])
    assert cells_of(with_null) == [None, *TEXTS]
    assert TAIWAN.outs_batch(with_null, errors="mask").tolist() == [None, 5, 3, 4]
    with pytest.raises(TypeError, match="row 0: the hand is missing"):
        TAIWAN.shanten_batch(with_null)


@each(TEXT_COLUMNS)
def test_a_column_of_names_as_one_hand(form):
    names = form(["1m", "2m", "3m"])
    assert Hand(names) == Hand.from_tiles(names) == Hand(Meld(names).faces[0].unicode() + "23m")
    assert TAIWAN.useful_tiles("1m", seen=names) == {0: 2}


@each(LIST_COLUMNS)
def test_columns_of_lists(form):
    assert TAIWAN.shanten_batch(form(COUNTS.tolist())).tolist() == SHANTEN
    assert Hands(form(COUNTS.tolist())) == Hands(COUNTS)
    with_null = form([None, *COUNTS.tolist()])
    assert TAIWAN.shanten_batch(with_null, errors="mask").tolist() == [None, *SHANTEN]
    assert TAIWAN.is_win_batch(form([["1m", "1m"], ["E", "S"]])).tolist() == [True, False]
    assert TAIWAN.outs_batch(["1m", "E"], seen=form([["1m"], ["S"]])).tolist() == [2, 3]


@each(FRAMES)
def test_frames_of_counts(form):
    frame = form(table_of(COUNTS.tolist()))
    assert TAIWAN.shanten_batch(frame).tolist() == SHANTEN
    assert format_batch(frame) == format_batch(Hands(frame)) == format_batch(COUNTS)
    assert TAIWAN.outs_batch(["1z"] * 5, seen=frame).tolist() == (3 - COUNTS[:, 27]).tolist()
    rows = COUNTS.tolist()
    rows[2][COUNTS[2].argmin()] = None
    with_null = form(table_of(rows))
    assert TAIWAN.shanten_batch(with_null, errors="mask").tolist() == [
        None if row == 2 else shanten for row, shanten in enumerate(SHANTEN)
    ]
    with pytest.raises(TypeError, match="row 2"):
        TAIWAN.shanten_batch(with_null)


@each({**FRAMES, "pandas plain": pa.Table.to_pandas})
def test_columns_named_for_tiles_are_read_by_name(form):
    table = table_of(COUNTS.tolist(), [*NAMES[:27], *"ESWN白發中"]).select(SHUFFLED.tolist())
    beside_others = table.add_column(0, "id", pa.array(list("abcde")))
    for frame in (form(table), form(beside_others)):
        assert format_batch(frame) == format_batch(COUNTS)
        assert Hands.from_arrays(frame) == Hands(COUNTS)
    with pytest.raises(HandError, match="none for"):
        TAIWAN.shanten_batch(form(beside_others.remove_column(5)))
    with pytest.raises(HandError, match="two columns are named for 5m"):
        TAIWAN.shanten_batch(form(table.append_column("0m", table[0])))


def test_a_row_of_a_named_frame_is_read_by_name():
    frame = pd.DataFrame(COUNTS, columns=NAMES).iloc[:, SHUFFLED]
    assert Hand(frame.iloc[3]) == Hand.from_counts(frame.iloc[3]) == Hand(COUNTS[3])
    assert TAIWAN.shanten_batch(frame.iloc[3]) == SHANTEN[3]
    assert format_batch([row for _, row in frame.iterrows()]) == format_batch(COUNTS)


def test_the_fly_and_other_labels():
    counts = MALAYSIA_3P.parse_batch(["1p1j"])
    for fly in ("1j", "Fly", TILES[34]):
        frame = pd.DataFrame(counts, columns=pd.Index([*TILES[:34], fly], object))
        assert format_batch(frame) == format_batch(frame.iloc[:, ::-1]) == ["1p1j"]
    levels = pd.MultiIndex.from_product([["copies"], NAMES])
    assert Hands(pd.DataFrame(COUNTS, columns=levels).iloc[:, SHUFFLED]) == Hands(COUNTS)
    for labels in (range(34), [*NAMES[:31], "haku", "hatsu", "chun"]):
        assert format_batch(pd.DataFrame(COUNTS, columns=labels)) == format_batch(COUNTS)


@pytest.mark.parametrize(
    "form", [pd.Series, pl.Series, pa.array, lambda cells: pd.Series(cells, dtype="Int64")]
)
def test_a_series_as_one_hand(form):
    counts = COUNTS[0].tolist()
    assert TAIWAN.shanten(form(counts)) == TAIWAN.shanten_batch(form(counts)) == SHANTEN[0]
    assert TAIWAN.outs_batch(["1z"], seen=form(counts)).tolist() == [3 - counts[27]]
    assert Hand.from_ids(form([0, 5])) == Hand.from_tiles(form([0, 1])) == Hand("12m")
    with pytest.raises(TypeError):
        TAIWAN.shanten(form([None, *counts[1:]]))


@each(FRAMES)
def test_a_frame_is_not_one_hand(form):
    frame = form(table_of(COUNTS.tolist(), NAMES))
    for read in (Hand.from_tiles, Hand.from_ids, Hand, Meld, TAIWAN.shanten, parse_batch):
        with pytest.raises(TypeError):
            read(frame)


def test_frames_that_hold_no_counts():
    for frame in (pd.DataFrame({"hand": TEXTS}), pd.DataFrame(COUNTS + 0.0), pl.LazyFrame(COUNTS)):
        with pytest.raises(TypeError):
            TAIWAN.shanten_batch(frame)


def test_a_hand_stays_in_one_cell_and_a_series_selects_rows():
    hands = Hands(TEXTS)
    frame = pd.DataFrame({"hand": list(hands)}).assign(first=hands[0])
    assert Hands(frame["hand"]) == hands
    assert frame["first"].tolist() == [hands[0]] * 3
    for form in (pd.Series, pl.Series, pa.array):
        assert hands[form([False, True, True])] == hands[form([1, 2])] == hands[1:]


def test_a_mask_under_dask_is_kept():
    from_array = pytest.importorskip("dask.array").from_array
    masked = np.ma.masked_array(COUNTS)
    masked[1, 0] = np.ma.masked
    assert TAIWAN.shanten_batch(from_array(COUNTS)).tolist() == SHANTEN
    assert TAIWAN.shanten_batch(from_array(masked), errors="mask").tolist()[:2] == [
        SHANTEN[0],
        None,
    ]
    for call, given in [
        (TAIWAN.shanten_batch, from_array(masked)),
        (TAIWAN.shanten_batch, list(from_array(masked))),
        (TAIWAN.shanten_batch, [from_array(masked)]),
        (TAIWAN.shanten, from_array(masked)[1]),
        (Hand.from_tiles, from_array(masked)[1, :3]),
        (Hands, from_array(masked)),
    ]:
        with pytest.raises(TypeError):
            call(given)


def test_columns_whose_first_cell_says_little():
    assert TAIWAN.shanten_batch([5, "1z"], errors="mask").tolist() == [None, 0]
    assert TAIWAN.shanten_batch([[], ["1m"]], errors="mask").tolist() == [None, 0]
    assert TAIWAN.is_win_batch(pd.Series([np.nan] * 2), errors="mask").filled().tolist() == [0, 0]


def test_what_pandas_and_dask_hand_over():
    assert TAIWAN.shanten_batch(pd.DataFrame(COUNTS, dtype="Int64").to_numpy()).tolist() == SHANTEN
    assert format_batch(pd.DataFrame(TAIWAN.waits_batch(TEXTS))) == ["36p", "1z", "2m"]
    column = pytest.importorskip("dask.dataframe").from_pandas(pd.Series(TEXTS), npartitions=2)
    assert Hands(column) == Hands(TEXTS)
    assert format_batch(parse_batch(column, errors="mask"), errors="mask") == [None, *TEXTS[1:]]


@pytest.mark.parametrize(
    "labels",
    [
        [*NAMES, "wild"],
        [*NAMES, "Flies"],
        [*NAMES[:27], "east", "south", "west", "north", "haku", "hatsu", "chun", "any"],
        [f"{suit}{rank}" for suit in "mpsz" for rank in range(9)][:35],
    ],
)
def test_labels_of_a_users_own_in_the_usual_order(labels):
    frame = pd.DataFrame(parse_batch(["19m5p17z1j"]), columns=labels)
    assert format_batch(frame) == [str(Hand(frame.iloc[0]))] == ["19m5p17z1j"]


@pytest.mark.parametrize("names", [range(34), NAMES, [f"t{kind}" for kind in range(34)]])
@each({"Arrow": lambda table: table, "polars": pl.from_arrow})
def test_the_index_that_arrow_stores_is_no_fly(form, names):
    frame = pd.DataFrame(COUNTS, columns=names, index=[1, 0, 3, 2, 1])
    table = pa.Table.from_pandas(frame)
    assert table.num_columns == 35
    assert format_batch(form(table)) == format_batch(COUNTS)


@each(FRAMES)
def test_labels_that_leave_the_order_in_doubt_are_refused(form):
    prefixed = [f"t{kind}" for kind in range(34)]
    for table in (
        table_of(COUNTS.tolist(), prefixed).select(sorted(prefixed)),
        table_of(COUNTS.tolist(), prefixed).append_column("id", pa.array(range(5))),
        table_of(COUNTS.tolist(), [str(kind + 1) for kind in range(34)]),
        table_of(COUNTS.tolist(), [*(f"F{n}" for n in range(1, 35))]),
    ):
        for read in (TAIWAN.shanten_batch, Hands, lambda _: Hand(table.to_pandas().iloc[0])):  # noqa: B023
            with pytest.raises(HandError, match="neither tiles nor 0, 1, 2"):
                read(form(table))


@each(FRAMES)
def test_numbers_and_english_names_are_read_in_any_order(form):
    words = ["East", "South", "West", "North", "White", "Green", "Red"]
    for names in (list(map(str, range(34))), NAMES[:27] + words):
        assert Hands(form(table_of(COUNTS.tolist(), names).select(sorted(names)))) == Hands(COUNTS)


def test_columns_that_would_be_lost_are_refused():
    frame = pd.DataFrame(COUNTS, columns=NAMES)
    for name in ("melds", "Meld", "bonus_tiles", "副露", "花牌"):
        with pytest.raises(HandError, match=f"cannot hold the column '{name}'"):
            Hands(frame.assign(**{name: "[123p]"}))
    with pytest.raises(HandError, match="same label"):
        Hands(pd.concat([frame, frame["1m"]], axis=1))


@pytest.mark.parametrize("bad", [None, [None] * 34], ids=["row", "count"])
@pytest.mark.parametrize("dtype", [pa.list_(pa.uint8(), 34), pa.list_(pa.int64())], ids=str)
@each(
    {
        "Arrow": lambda column: column,
        "NumPy": lambda column: column.to_numpy(zero_copy_only=False),
        "pandas": pa.Array.to_pandas,
        "pandas Arrow": lambda column: column.to_pandas(types_mapper=pd.ArrowDtype),
        "polars": pl.from_arrow,
    }
)
def test_a_null_in_a_column_of_lists_spoils_its_own_row(form, dtype, bad):
    column = form(pa.array([*COUNTS.tolist(), bad], dtype))
    assert TAIWAN.shanten_batch(column, errors="mask").tolist() == [*SHANTEN, None]
    assert Hands(column, errors="mask") == Hands([*Hands(COUNTS), None], errors="mask")
    outs = TAIWAN.outs_batch(["1z"] * 6, seen=column, errors="mask").tolist()
    assert outs == [*(3 - COUNTS[:, 27]).tolist(), None if bad else 3]


def test_a_null_row_with_counts_beneath_it_is_a_null():
    rows = pl.Series(COUNTS).to_frame("hand").with_row_index()
    column = rows.select(pl.when(pl.col("index") > 0).then("hand"))["hand"]
    for form in (column, column.arr.to_list()):
        assert TAIWAN.shanten_batch(form, errors="mask").tolist() == [None, *SHANTEN[1:]]
        for hands in (Hands(form, errors="mask"), Hands.from_arrays(form, errors="mask")):
            assert list(hands.errors) == [0]


def test_nan_in_a_categorical_is_a_null():
    frame = pd.DataFrame(COUNTS).astype("category")
    frame.iloc[4, COUNTS[4].argmin()] = np.nan
    assert TAIWAN.shanten_batch(frame, errors="mask").tolist() == [*SHANTEN[:4], None]
    with pytest.raises(TypeError, match="row 4: the hand has masked or missing"):
        TAIWAN.shanten_batch(frame)


def test_a_frame_of_bonus_tiles_is_read_by_name():
    hands = Hands(["1m 1f", "1m 2a"])
    bonus = pd.DataFrame(hands.bonus, columns=list(map(str, TILES[35:]))).iloc[:, ::-1]
    assert Hands.from_arrays(hands.counts, bonus=bonus) == hands


def test_integers_that_a_null_turned_into_floats():
    frame = pd.DataFrame(COUNTS).reindex(range(6))
    assert TAIWAN.shanten_batch(frame, errors="mask").tolist() == [*SHANTEN, None]
    with pytest.raises(TypeError):
        TAIWAN.shanten_batch(frame + 0.5, errors="mask")
    win = "123456789m123456p11z"
    for name in ("streak", "self_draw", "win"):
        fan = TAIWAN.score(win, **{"win": 0, name: 1}).fan
        for column in (pd.Series([None, 1]), pd.Series([None, 1], dtype="category")):
            scores = TAIWAN.score_batch([win] * 2, **{"win": 0, name: column}, errors="mask")
            assert scores.fan.tolist() == [None, fan]
    with pytest.raises(TypeError, match="row 0"):
        TAIWAN.score_batch([win] * 2, win=0, streak=pd.Series([1.5, None]))


def test_a_nullable_frame_as_an_array_of_objects():
    objects = pd.DataFrame(COUNTS, dtype="Int8").reindex(range(6)).to_numpy()
    assert Hands(objects, errors="mask") == Hands([*Hands(COUNTS), None], errors="mask")
    outs = TAIWAN.outs_batch(["1z"] * 6, seen=objects, errors="mask")
    assert outs.tolist() == [*(3 - COUNTS[:, 27]).tolist(), None]


def test_arrow_scalars():
    column = pa.array([*TEXTS, None])
    assert Hand(column[0]) == Hand(TEXTS[0])
    assert TAIWAN.useful_tiles(column[1], seen=column[1]) == {27: 2}
    assert TAIWAN.outs_batch(list(column), errors="mask").tolist() == [5, 3, 4, None]
    assert TAIWAN.outs_batch(["1z"] * 4, seen=list(column)).tolist() == [1, 2, 3, 3]


@pytest.mark.parametrize("form", [list, pd.Series, pd.array, pl.Series, pa.array])
def test_a_null_in_a_mask_selects_nothing(form):
    assert Hands(TEXTS)[form([None, True, False])] == Hands(TEXTS[1:2])


@each({**LIST_COLUMNS, "list": list})
def test_a_column_of_waits_is_formatted(form):
    waits = TAIWAN.waits_batch(["11z", *TEXTS], errors="mask").tolist()
    assert format_batch(form(waits[1:])) == ["36p", "1z", "2m"]
    assert format_batch(form([None, *waits[1:]]), errors="mask") == [None, "36p", "1z", "2m"]
    assert format_batch(waits, errors="mask") == [None, "36p", "1z", "2m"]


def test_a_frame_with_a_header_alone():
    for frame in (pd.DataFrame(columns=NAMES), pl.DataFrame(schema=NAMES)):
        assert TAIWAN.shanten_batch(frame).tolist() == []
        assert Hands(frame) == Hands([])
