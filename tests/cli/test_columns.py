"""A sheet gives the answer that its writer meant, or stops and names the column."""

import json

import pytest

from mjfast import Hand
from tests.cli.samples import table

H = "123456789m234p678s44z"
WINDS = "123456789m234p222z44z"
SHORT = "123456789m45p11z"


def fan(run):
    assert (run.status, run.err) == (0, "")
    return [record["fan"] for record in run.records]


@pytest.mark.parametrize("name", ["flowers", "Bonus", "花牌", "補花", "补花"])
@pytest.mark.parametrize("cell", ["2f6f", "蘭夏", '"2f, 6f"', "\"['2f', '6f']\""])
def test_a_column_of_bonus_tiles(sheet, name, cell):
    assert fan(sheet("score", f"hand,{name},win,seat\n{H},{cell},6s,S\n{H},0,6s,S\n")) == [3, 1]


def test_bonus_tiles_add_up_and_count_once(sheet):
    content = f"hand,flowers,seasons,win,seat\n{H},2f,6f,6s,S\n{H} 2f,2f,6f,6s,S\n"
    assert fan(sheet("score", content)) == [3, 3]


@pytest.mark.parametrize(("name", "cell"), [("flowers", "2"), ("flowers", "1m"), ("melds", "12p")])
def test_a_part_that_cannot_be_read_is_named(sheet, name, cell):
    assert f"column '{name}'" in sheet("score", f"hand,win,{name}\n{H},6s,{cell}\n").refusal


@pytest.mark.parametrize("name", ["melds", "副露", "吃碰槓"])
@pytest.mark.parametrize(
    "row",
    [
        *(f"{SHORT},{cell}" for cell in ["[333p]", "333p", "碰 333筒", "['333p']"]),
        f"{SHORT}[333p],[333p]",
        f"{SHORT}333p,[333p]",
    ],
)
def test_a_column_of_sets(sheet, name, row):
    (record,) = sheet("analyze", f"hand,{name}\n{row}\n").records
    assert (record["hand"], record["outs"]) == (f"{SHORT}[333p]", 5)


def test_sets_in_several_columns_and_lists(sheet):
    hand = "123m44z[123p][123p](1111s)[777z]"
    content = 'hand,吃,碰,暗槓\n123m44z,"123p, 123p",中中中,1111s\n123m44z[123p],123p,777z,1111s\n'
    content += "123m44z,\"['[123p]', '[123p]']\",[777z],(1111s)\n"
    assert [Hand(r["hand"]) for r in sheet("analyze", content).records] == [Hand(hand)] * 3
    (record,) = sheet("analyze", json.dumps(Hand(hand + " 1f").to_dict())).records
    assert Hand(record["hand"]) == Hand(hand + " 1f")


def test_the_marked_tile_survives_other_parts(sheet):
    assert fan(sheet("score", "hand,flowers,seat\n123456789m234p78s44z+6s,26f,S\n")) == [3]


@pytest.mark.parametrize("name", ["draw", "win", "摸牌"])
@pytest.mark.parametrize("command", ["check", "analyze"])
def test_a_tile_of_its_own_joins_a_hand_that_is_one_short(sheet, command, name):
    hands = ["11123456789m11z", "11123456789m東東", "11123456789m111z"]
    content = "".join(json.dumps({"hand": hand, name: "1z"}) + "\n" for hand in hands)
    run = sheet(command, content, "--json", "--rules", "riichi")
    assert [record["win"] for record in run.records] == [True] * 3


def test_a_drawn_tile_is_a_self_draw(sheet, cli):
    short = H.replace("678s", "78s")
    assert fan(sheet("score", f"hand,draw,seat\n{short},6s,S\n{H},6s,S\n")) == [3, 3]
    assert fan(sheet("score", f"hand,win,seat\n{short},6s,S\n")) == [1]
    assert fan(cli("score", short, "--win", "6s", "--json")) == [1]
    assert "drawn tile" in sheet("check", f"hand,draw\n{H},1z\n").refusal
    assert "drawn tile" in sheet("score", f"hand,draw,win\n{H},6s,7s\n").refusal


def test_a_tile_gives_no_suit_to_stray_digits(sheet):
    assert sheet("check", "hand,draw\n123456789m234p44z78,6s\n").refusal


def test_the_winner_is_a_seat_or_a_name(sheet):
    (row,) = table(sheet("score", f"winner,hand,win,shooter\nS,{WINDS},4z,W\n", "--csv"))
    assert (int(row["gain_S"]) > 0, row["gain_E"]) == (True, "0")
    assert fan(sheet("score", f"winner,hand,win,seat\nMei,{H},6s,S\n")) == [1]
    assert "'winner'" in sheet("score", f"winner,hand,win,seat\nW,{H},6s,S\n").refusal


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (f"hand,win,shooter\n{H},6s,W\n", []),
        (f"hand,win,shooter,seat\n{H},6s,W,\n", []),
        (f"hand,win,shooter,winner\n{H},6s,W,Mei\n", []),
        (f"hand,win\n{H},6s\n", ["--shooter", "W"]),
    ],
)
def test_a_shooter_needs_the_seat_of_the_winner(sheet, content, words):
    assert "--seat" in sheet("score", content, *words).refusal
    assert sheet("score", content, *words, "--seat", "N").records[0]["payments"]["N"] > 0


@pytest.mark.parametrize("name", ["是否自摸", "Self draw?", "isTsumo", "is_self_drawn", "自摸？"])
@pytest.mark.parametrize("cell", ["✓", "✔\ufe0f", "是", "自摸", "TRUE"])
def test_a_self_draw_by_any_name(sheet, name, cell):
    assert fan(sheet("score", f"hand,win,{name}\n{H},6s,{cell}\n{H},6s,-\n")) == [3, 1]


def test_seats_as_players_write_them(sheet):
    content = f"手牌,胡牌,自風,場風,放炮\n{H},6s,南家,南風,西家\n{H},6s,south,東二局,自摸\n"
    found = [
        [r[k] for k in ("seat", "round", "shooter", "self_draw")]
        for r in sheet("score", content).records
    ]
    assert found == [["S", "S", "W", False], ["S", "E", None, True]]


@pytest.mark.parametrize(
    ("name", "cells", "field"),
    [
        ("self_drwa", ["yes", "no"], "self_draw"),
        ("self_drwa", ["1", "0"], "self_draw"),
        ("self_drwa", ["", "✓"], "self_draw"),
        ("player", ["南", "N"], "seat"),
        ("", ["S", "W"], "seat"),
        ("petals", ["2f", "蘭"], "bonus"),
        ("streek", ["2", "0"], "streak"),
    ],
)
def test_a_column_that_might_count_stops_the_run(sheet, name, cells, field):
    content = f"hand,win,{name}\n" + "".join(f"{H},6s,{cell}\n" for cell in cells)
    message = sheet("score", content).refusal
    assert f"--column FIELD='{name}'" in message
    assert f"--ignore '{name}'" in message
    assert fan(sheet("score", content, "--ignore", name)) == [1, 1]
    named = content.replace(f",{name}\n", f",{field}\n", 1)
    assert sheet("score", content, "--column", f"{field}={name}") == sheet("score", named)


def test_such_a_column_is_found_however_late_it_is_filled(sheet):
    run = sheet("check", "hand,drwa\n" + f"{H},\n" * 5000 + f"{H},6s\n")
    assert (run.status, "'drwa'" in run.err) == (2, True)


def test_each_of_two_columns_of_one_name_is_judged(sheet):
    assert "holds seats" in sheet("score", f"hand,win,x,x\n{H},6s,Mei,S\n").refusal


def test_fields_inside_a_field_stop_the_run(sheet):
    record = {"hand": H, "win": "6s", "how": {"self_draw": True}}
    assert "'how'" in sheet("score", json.dumps(record)).refusal


def test_names_dates_and_notes_pass(sheet):
    content = f",id,player,name,date,note,kongs,hand,win\n0,1,Mei,梅,2026-01-02,yes,2,{H},6s\n"
    assert fan(sheet("score", content + f"1,2,Wei,蘭,2026-01-03,,1,{H},6s\n")) == [1, 1]


def test_a_column_stops_only_a_command_whose_answer_it_could_change(sheet):
    content = f"hand,paid,player\n{H},yes,S\n"
    assert sheet("check", content).status == 0
    assert "'player'" in sheet("analyze", content).refusal


@pytest.mark.parametrize("command", ["check", "analyze", "score"])
@pytest.mark.parametrize("output", ["--csv", "--json"])
def test_the_answers_can_be_read_again(sheet, command, output):
    content = f"hand,win,seat,shooter\n{H} 2f,6s,S,W\n123m456p[111z][777z]678s44z,6s,S,W\n"
    first = sheet(command, content, output)
    again = sheet(command, first.out, output)
    assert (again.status, again.err, again.out.count("\n")) == (0, "", first.out.count("\n"))


def test_named_columns(sheet):
    content = f"hand,win,seat,wind\n{H},6s,3,S\n"
    assert sheet("score", content, "--column", "seat=wind").records[0]["seat"] == "S"
    assert "'wnid'" in sheet("score", content, "--column", "seat=wnid", "--ignore", "wind").refusal
    assert "no field" in sheet("score", content, "--column", "saet=wind").refusal
    assert sheet("check", f"hand,tiles\n1,{H}\n", "--ignore", "hand").status == 0
    assert sheet("check", f"Hand #,Hand\n1,{H}\n").status == 0


def test_two_columns_of_one_field_must_agree(sheet):
    run = sheet("score", f"hand,win,seat,座位\n{H},6s,S,\n{H},6s,,南\n{H},6s,S,W\n")
    assert [record["seat"] for record in run.records] == ["S", "S"]
    assert "'seat' and '座位' differ" in run.err


def test_extra_fan_and_other_rules(sheet):
    assert fan(sheet("score", f'hand,win,extra\n{H},6s,"luck=1, more=2"\n{H},6s,\n')) == [4, 1]
    assert "--rules malaysia4" in sheet("score", f"hand,win,rules\n{H},6s,malaysia4\n").refusal


@pytest.mark.parametrize("between", [0, 3000])
def test_a_missing_key_is_an_empty_cell(sheet, between):
    drawn = {"hand": H, "win": "6s", "seat": "S", "self_draw": True}
    records = [drawn] * (1 + between) + [{"shooter": "W", "seat": "S", "win": "6s", "hand": H}]
    rows = table(sheet("score", "\n".join(map(json.dumps, records)), "--csv"))
    assert [(row["shooter"], row["gain_S"]) for row in (rows[0], rows[-1])] == [
        ("", "190"),
        ("W", "40"),
    ]


@pytest.mark.parametrize("row", ["1,流局,,", "合計,,,", "流局", "Total,-,,", "2,,,流局"])
@pytest.mark.parametrize("command", ["check", "analyze", "score"])
def test_a_row_without_a_hand_is_copied(sheet, command, row):
    content = f"n,hand,win,note\n{row}\n3,{H},6s,\n{row}\n"
    run = sheet(command, content, "--csv")
    assert (run.status, run.err) == (0, "")
    first, second, third = (list(row.values()) for row in table(run))
    assert first == third == (row.split(",") + [""] * len(second))[: len(second)]
    assert len(sheet(command, content, "--json").records) == 1


def test_rows_say_which_seat_and_round_were_used(sheet):
    content = f"hand,win,座位\n{H},6s,南家\n{H},6s,\n"
    for command in ("analyze", "score"):
        rows = table(sheet(command, content, "--csv", "--round", "west"))
        assert [(row["座位"], row["round"]) for row in rows] == [("南家", "W"), ("E", "W")]
        assert [record["seat"] for record in sheet(command, content).records] == ["S", "E"]


@pytest.mark.parametrize("depth", [32, 985, 5000])
@pytest.mark.parametrize("output", ["--csv", "--json"])
def test_a_record_nested_too_deep(sheet, depth, output):
    content = f'{{"hand": "{H}", "win": "6s", "x": {"[" * depth}{"]" * depth}}}\n'
    run = sheet("score", content, output)
    assert (run.status, "over 32 deep" in run.err) == (2, True)


def test_a_discard_with_no_outs_ranks_last(sheet):
    content = "hand,seen\n123456789m123p12s447z,3333s\n"
    (row,) = table(sheet("analyze", content, "--csv"))
    best = sheet("analyze", content).records[0]["discards"][0]
    assert (row["discard"], int(row["outs"])) == (best["tile"], best["outs"])
    assert best["outs"] > 0


def test_analyze_says_first_that_a_hand_has_won(cli, sheet):
    hand, words = "111222333p555z11z 2f", ["--rules", "malaysia3", "--seat", "S", "--draws", "3"]
    assert cli("analyze", hand, *words).out.startswith("This hand has won.")
    (row,) = table(sheet("analyze", hand, *words, "--csv"))
    assert (row["goal_discard"], row["win_chance"]) == ("", "1.0")
    assert "has won" not in cli("analyze", "123456789p234p33z 1a", *words[:4]).out
    assert "has won with" in cli("analyze", "123456789m123456p1z 12345678f").out


@pytest.mark.parametrize("name", ["胡法", "備註", "notes"])
@pytest.mark.parametrize(
    "cell", ["自摸", "Self-draw", "平胡、門清自摸", "海底撈月", "槓上開花", "robbing a kong"]
)
@pytest.mark.parametrize("output", ["--csv", "--json"])
def test_a_circumstance_in_a_column_that_is_not_read(sheet, name, cell, output):
    content = f"hand,win,{name}\n" + f"{H},6s,nearly a tsumo\n" * 300 + f"{H},6s,{cell}\n"
    run = sheet("score", content, output)
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert f"line 302: the column '{name}' says" in run.err
    assert sheet("score", content, output, "--ignore", name).status == 0


def test_a_note_may_repeat_what_its_row_says(sheet):
    assert fan(sheet("score", f"hand,win,tsumo,note\n{H},6s,yes,自摸\n")) == [3]
    assert fan(sheet("score", f"hand,win,shooter,note\n{H},6s,自摸,自摸\n")) == [3]
    assert fan(sheet("score", f"hand,win,note\n{H},6s,自摸\n", "--self-draw")) == [3]


def test_a_column_of_ways_to_win(sheet):
    content = f"hand,win,胡法\n{H},6s,自摸\n{H},6s,胡牌\n{H},6s,by discard\n"
    assert "--column FIELD='胡法'" in sheet("score", content).refusal
    assert fan(sheet("score", content, "--column", "self_draw=胡法")) == [3, 1, 1]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *[("局數", "南2"), ("kyoku", "South 2"), ("連", "2"), ("honba", "2"), ("拉莊", "連2拉2")],
        *[("zm", "○"), ("seat no", "2"), ("flowers held", "plum and spring"), ("", "1")],
    ],
)
def test_more_columns_that_might_count(sheet, name, cell):
    message = sheet("score", f"hand,win,{name}\n{H},6s,{cell}\n").refusal
    assert (f"the column '{name}'" if name else "the column number 3") in message


def test_a_round_with_the_number_of_its_hand(sheet):
    run = sheet("score", f"hand,win,round\n{H},6s,South 2\n{H},6s,西3\n")
    assert [record["round"] for record in run.records] == ["S", "W"]


def test_the_name_of_another_game_in_any_spelling(sheet):
    assert "--rules malaysia4" in sheet("score", f"hand,win,rules\n{H},6s,Malaysia 4\n").refusal


@pytest.mark.parametrize("heading", ["南風圈", "圈風,南", "Friday - South round", "Round: S,"])
@pytest.mark.parametrize("layout", ["{0}\nhand,win\n{1}", "hand,win\n{1}{0}\n{1}"])
def test_a_heading_that_names_the_round(sheet, heading, layout):
    content = layout.format(heading, f"{WINDS},4z\n")
    assert "--round S" in sheet("score", content).refusal
    assert sheet("score", content, "--round", "S").records[-1]["fan"] == 3


@pytest.mark.parametrize("title", ["台北場", "South Club, round 2", "東風圈", "Round Southampton"])
def test_a_title_that_names_no_other_round(sheet, title):
    assert fan(sheet("score", f"{title}\nhand,win\n{H},6s\n")) == [1]


def test_a_named_column_of_tiles_adds_to_the_known_ones(sheet):
    content = f"hand,win,flowers,more\n{H},6s,1f,5f\n"
    assert fan(sheet("score", content, "--column", "bonus=more")) == [3]
    assert fan(sheet("score", content, "--column", "bonus=more", "--ignore", "flowers")) == [2]
    content = "hand,吃,more\n123456m45p11z,789m,333p\n"
    assert sheet("analyze", content, "--column", "melds=more").records[0]["hand"].count("[") == 2


def test_a_winner_by_name_is_not_paid_as_east(sheet):
    content = f"winner,hand,win,shooter\nMei,{H},6s,自摸\n"
    assert "no seat" in sheet("score", content).refusal
    for winner in ("Mei (S)", "阿明（南）"):
        assert sheet("score", content.replace("Mei", winner)).records[0]["payments"]["S"] == 190
