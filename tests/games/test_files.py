"""Rules files, the examples among them, and the command that prints one."""

import json
import re
from pathlib import Path

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, RULESETS, TAIWAN, RulesError, load_rules
from mjfast.cli.main import main
from mjfast.games.chinese import in_script
from tests.scoring.cases import score

pytestmark = pytest.mark.filterwarnings("ignore:fan gives", "ignore:payouts has")

EXAMPLES = Path(__file__).parents[2] / "examples" / "rules"
CLEAN = """\
# 我們家的規則
game = "taiwan"
base = 100
any_flower = true

[fan]
"天胡" = 16
no_flower = 1

[replaces]
small_winds = ["圈風", "門風"]
"""
OURS = TAIWAN.replace(
    base=100,
    any_flower=True,
    fan={"heavenly": 16, "no_flower": 1},
    replaces={"small_winds": ["round_wind", "seat_wind"]},
)
CHANGED = [
    OURS,
    TAIWAN.replace(limit=8, bonus_tiles="", eight_pairs="quads", replaces={"big_winds": []}),
    MALAYSIA_4P.replace(
        unit=5, limit=10, payouts={3: [5, 3, 5], 10: [1, 0, 1]}, fan={"flower_set": 0}
    ),
    MALAYSIA_3P.replace(prices={"fly": 0, "bonus_set": 1}, north=False, fan={"east_pung": 2}),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "our-table.toml"


@pytest.mark.parametrize("rules", [*RULESETS, *CHANGED], ids=repr)
def test_what_is_saved_is_loaded(rules, path):
    rules.save(path)
    assert load_rules(path) == load_rules(str(path)) == rules


def test_a_file_holds_its_version_and_what_was_changed(path):
    MALAYSIA_4P.replace(bao=False, payouts={3: [5, 3, 5]}).save(path)
    expected = 'version = 1\ngame = "malaysia4"\nbao = false\n\n[payouts]\n3 = [5, 3, 5]\n'
    assert path.read_text() == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "big5", "gbk"]
)
def test_it_reads_however_it_was_saved(path, encoding, line_end):
    path.write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    assert load_rules(path) == OURS


@pytest.mark.parametrize(
    ("encoding", "script"),
    [("cp950", "zh-Hant"), ("gbk", "zh-Hans"), ("gbk", "zh-Hant"), ("utf-16-le", "zh-Hant")],
)
def test_one_chinese_name_is_enough_to_tell_the_encoding(path, encoding, script):
    for item in TAIWAN.items:
        name = in_script(item.chinese, script)
        path.write_bytes(f'game = "taiwan"\n[fan]\n"{name}" = 7'.encode(encoding))
        assert load_rules(path).options["fan"] == {item.key: 7}


def test_dots_in_a_comment_are_no_nesting(path):
    path.write_text('game = "taiwan"  # "our" table' + "." * 80)
    assert load_rules(path) == TAIWAN


def test_it_reads_with_a_big_endian_mark_or_western_comments(path):
    path.write_bytes(f"\ufeff{CLEAN}".encode("utf-16-be"))
    assert load_rules(path) == OURS
    path.write_bytes(
        "# Règles à José\ngame = “taiwan”\nbase\xa0= 5 # é\nper_tai = 2\n".encode("cp1252")
    )
    assert load_rules(path) == TAIWAN.replace(base=5, per_tai=2)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"天胡"', "天胡"),
        ('"taiwan"', "“Taiwan”"),
        ("base = 100", "base＝１００"),
        ("base = 100", "\u3000base\xa0= 100\t"),
        ("[fan]", "［fan］"),
        ("[fan]", "【fan】"),
        ('"圈風", ', "“圈风”，"),
        ('"圈風", ', '"圈風"、'),
        ('[fan]\n"天胡" = 16\nno_flower = 1', "fan = {天胡 = 16, 無花 = 1}"),
        ('[fan]\n"天胡" = 16\nno_flower = 1', "fan.天胡 = 16\nfan.no_flower = 1"),
        ('"門風"]\n', '"門風"]'),
        ("base = 100", 'base = 100\nlimit = "none"\nversion = 1'),
    ],
)
def test_it_reads_as_people_type_it(path, clean, typed):
    assert clean in CLEAN
    path.write_bytes(CLEAN.replace(clean, typed).encode())
    assert load_rules(path) == OURS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no game is named"),
        ('gmae = "taiwan"', "did you mean 'game' by 'gmae'"),
        ('game = "tawian"', "in game, .*did you mean 'taiwan'"),
        ("game = 3", "in game, unknown ruleset 3"),
        ("game = taiwan", "line 1.*'game = taiwan'.*quotation marks"),
        ("+per_tia = 20", "'per_tia' .did you mean 'per_tai'"),
        ("+name = 20", "no house rule 'name'"),
        ("+options = {}", "no house rule 'options'"),
        ('+base = "100"', "base must be a whole number"),
        ("+base = 0.5", "base must be a whole number"),
        ("+any_wind = True", "line 2.*small letters"),
        ("+base = 1\nbase = 2", "'base = 2'"),
        ("+[fans]\nheavenly = 1", "did you mean 'fan'"),
        ("+[fan]\nheavnly = 1", "'heavnly' .did you mean 'heavenly'"),
        ("+[fan]\n大三圓 = 1", "did you mean '大三元'"),
        ("+[fan]\nheavenly = -1", "fan.heavenly must be"),
        ("+[fan]\nheavenly = 1\nbase = 50", r"base is a house rule, not part of \[fan\]"),
        ('+[fan]\neight_pairs = "quads"', "eight_pairs is a house rule"),
        ("+[payouts]\n3 = [1, 2]", "payouts.3 must be"),
        ('+own_items = ["os.system"]', "never names code"),
        ("+version = 2", "newer mjfast"),
        ('+version = "1"', "version must be 1"),
        ('+"\\u001b[2J" = 1', r"\\x1b"),
        ("+base = " + "9" * 5000, "too long"),
        ("+base = " + "[" * 5000, "nested"),
        ("+" + "a." * 20_000 + "a = 1", "line 2"),
        ('+"#"' + ".a" * 20_000 + " = 1", "line 2 is nested"),
        ("+'#'" + ".a" * 20_000 + " = 1", "line 2 is nested"),
        ('+["\\"#"' + ".a" * 20_000 + "]", "line 2 is nested"),
        ('+fan = {a = """\n#""", b' + ".a" * 20_000 + " = 1}", "line 3 is nested"),
        ('+base = "' + '\\"' * 100_000, "not TOML"),
        ('+any_flower = "yes please"', "must be true or false"),
        ("+limit = true", '"none" in a file'),
        ("PK\x03\x04" + "\0\x01\x02\x03" * 99, "not text"),
        ("#" * 2**21, "at most"),
        ("{\\rtf1 game}", "not TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_names_the_file_and_the_key(path, text, message):
    path.write_bytes(text.replace("+", 'game = "taiwan"\n', 1).encode())
    with pytest.raises(RulesError, match=f"^{re.escape(str(path))}: .*{message}") as caught:
        load_rules(path)
    assert str(caught.value).isprintable()


def test_an_item_and_a_price_may_share_the_name_of_a_house_rule(path):
    path.write_text(
        'game = "malaysia4"\n[fan]\nseven_pairs = 4\nno_bonus = 1\n[prices]\nflower_bite = 1'
    )
    assert load_rules(path).options["prices"] == {"flower_bite": 1}


def test_a_missing_file_is_an_os_error(path):
    with pytest.raises(FileNotFoundError):
        load_rules(path)


@pytest.mark.parametrize(
    ("table", "case", "shooter", "fan", "gains"),
    [
        ("hong-kong", "[123m]456m678s222s99p 3f | 6s south", "W", 0, (-1, 4, -2, -1)),
        ("hong-kong", "[123m]456m678s234s55z 3f | 7s south", "W", 1, (-2, 8, -4, -2)),
        ("hong-kong", "123456m678s234s99p | 6s south self_draw", None, 3, (-16, 48, -16, -16)),
        ("hong-kong", "[111m][555m]999m222z44z 2f | 4z south", "E", 8, (-64, 128, -32, -32)),
        ("hong-kong", "[555z][666z]77z123m456p 3f | 1m south", "W", 4, (-16, 64, -32, -16)),
        ("hong-kong", "1133m5577p2299s44z 3f | 4z south last_tile", "W", 5, (-16, 64, -32, -16)),
        ("hong-kong", "[123s][456s][999s]23477s 1234f | 2s south", "W", 9, (-32, 128, -64, -32)),
        ("hong-kong", "[555z][666z][777z]123m44p | 1m south", "W", 10, (-64, 256, -128, -64)),
        ("singapore-3-6", "[123m]456m678s222s99p 1a | 6s south", "W", 1, (-1, 4, -2, -1)),
        (
            "singapore-3-6",
            "[123m]456m678s555z99p 1a | 6s south self_draw",
            None,
            2,
            (-3, 9, -3, -3),
        ),
        ("singapore-3-6", "123m456s[222z][777z]99p 2f | 9p south", "W", 3, (-3, 11, -5, -3)),
        ("singapore-3-6", "[123s][234s]12344789m | 9m south", "W", 4, (-5, 20, -10, -5)),
        ("singapore-3-6", "123m456p789s[222m]55s 1234a | 5s south", "W", 5, (-10, 40, -20, -10)),
        (
            "taiwan-any-flower",
            "[333z][444z]123m456p678s99p 134f | 6s south",
            "W",
            5,
            (0, 200, -200, 0),
        ),
        ("taiwan-any-flower", "[111z]123456m456p678s99p 1234f | 6s", "W", 5, (220, 0, -220, 0)),
        ("taiwan-any-flower", "[111m]123456m456p678s99p | 6s south", "W", 2, (0, 140, -140, 0)),
    ],
)
def test_worked_hands_of_the_examples(table, case, shooter, fan, gains):
    rules = load_rules(EXAMPLES / f"{table}.toml")
    won = score(rules, case)
    assert (won.fan, tuple(rules.settle(won, shooter=shooter).values())) == (fan, gains)


def test_hong_kong_pays_nothing_at_once():
    rules = load_rules(EXAMPLES / "hong-kong.toml")
    assert rules.bonus_payouts("12345f", seat="E", dealt="12345f") == ()
    for kind in ("exposed", "added", "concealed"):
        assert not any(rules.settle_kong(kind, seat="E").values())


def printed(capsys, *arguments):
    assert main(["rules", *map(str, arguments)]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("rules", [*RULESETS, *CHANGED], ids=repr)
def test_the_printed_file_is_the_same_rules_with_or_without_its_defaults(rules, path, capsys):
    rules.save(path)
    text = printed(capsys, "--rules", path, "--toml")
    path.write_bytes(text.encode())
    assert load_rules(path) == rules
    path.write_bytes(re.sub(r"(?m)^# ", "", text).encode())
    spelt_out = load_rules(path)
    assert (spelt_out.items, spelt_out.supply) == (rules.items, rules.supply)
    for fan in range(5, 11) if rules.items else ():
        assert spelt_out.settle_fan(fan, seat="E") == rules.settle_fan(fan, seat="E")


@pytest.mark.parametrize("rules", RULESETS, ids=repr)
def test_the_listing_has_every_house_rule_and_item(rules, capsys):
    first_words = {
        line.partition(" ")[0] for line in printed(capsys, "--rules", rules.name).split("\n")
    }
    assert first_words >= {*rules.options, *(item.key for item in rules.items)} - {"own_items"}
    listed = json.loads(printed(capsys, "--rules", rules.name, "--json"))
    assert listed["options"] == {rule["name"]: rule["default"] for rule in listed["house_rules"]}
    assert listed["items"] == [item.to_dict() for item in rules.items]


def test_the_listing_shows_changes_in_the_script_asked_for(capsys):
    listing = printed(capsys, "--set", "fan.門清=2", "--set", "any_wind=on", "--lang", "zh-Hans")
    assert re.search(r"(?m)^concealed +门清 +2 ", listing)
    assert re.search(r"(?m)^any_wind +on ", listing)
    assert "round_wind" not in listing
