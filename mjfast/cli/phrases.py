"""What ``advise``, ``play`` and ``replay`` say, in traditional and in simplified Chinese."""

from __future__ import annotations

from mjfast.cli.language import Names

_CHINESE = {
    # Moves
    "discard {tiles}": ("打 {tiles}", "打 {tiles}"),
    "ready {tiles}": ("報聽 {tiles}", "报听 {tiles}"),
    "chow {tiles}": ("吃 {tiles}", "吃 {tiles}"),
    "pung {tiles}": ("碰 {tiles}", "碰 {tiles}"),
    "kong {tiles}": ("槓 {tiles}", "杠 {tiles}"),
    "added_kong {tiles}": ("加槓 {tiles}", "加杠 {tiles}"),
    "concealed_kong {tiles}": ("暗槓 {tiles}", "暗杠 {tiles}"),
    "swap {tiles}": ("換飛 {tiles}", "换飞 {tiles}"),
    "lay_fly {tiles}": ("補飛 {tiles}", "补飞 {tiles}"),
    "win {tiles}": ("胡 {tiles}", "胡 {tiles}"),
    "pass {tiles}": ("過 {tiles}", "过 {tiles}"),
    # Events
    "{seat} is dealt {tiles}": ("{seat}家 配牌 {tiles}", "{seat}家 配牌 {tiles}"),
    "{seat} draws {tiles}": ("{seat}家 摸 {tiles}", "{seat}家 摸 {tiles}"),
    "{seat} draws from the tail {tiles}": ("{seat}家 補牌 {tiles}", "{seat}家 补牌 {tiles}"),
    "{seat} shows {tiles}": ("{seat}家 亮花 {tiles}", "{seat}家 亮花 {tiles}"),
    "{seat} discards {tiles}": ("{seat}家 打 {tiles}", "{seat}家 打 {tiles}"),
    "{seat} declares ready and discards {tiles}": (
        "{seat}家 報聽 {tiles}",
        "{seat}家 报听 {tiles}",
    ),
    "{seat} chows {tiles}": ("{seat}家 吃 {tiles}", "{seat}家 吃 {tiles}"),
    "{seat} pungs {tiles}": ("{seat}家 碰 {tiles}", "{seat}家 碰 {tiles}"),
    "{seat} kongs {tiles}": ("{seat}家 槓 {tiles}", "{seat}家 杠 {tiles}"),
    "{seat} adds to a pung {tiles}": ("{seat}家 加槓 {tiles}", "{seat}家 加杠 {tiles}"),
    "{seat} declares a concealed kong {tiles}": ("{seat}家 暗槓 {tiles}", "{seat}家 暗杠 {tiles}"),
    "{seat} swaps {tile} for a Fly, leaving {tiles}": (
        "{seat}家 用{tile}換飛，成 {tiles}",
        "{seat}家 用{tile}换飞，成 {tiles}",
    ),
    "{seat} lays down {tiles}": ("{seat}家 補飛 {tiles}", "{seat}家 补飞 {tiles}"),
    "{seat} wins on {tiles}": ("{seat}家 胡 {tiles}", "{seat}家 胡 {tiles}"),
    "{seat} wins at once": ("{seat}家 胡牌", "{seat}家 胡牌"),
    "from {seat}": ("取自{seat}家", "取自{seat}家"),
    "  paid for {what}: {gains}": ("  {what}：{gains}", "  {what}：{gains}"),
    "The wall is spent: a drawn hand.": ("牌已摸完，流局。", "牌已摸完，流局。"),
    # Results
    "{rules}: round {round}, streak {streak}, player {dealer} deals": (
        "{rules}：{round}風圈，連莊 {streak}，玩家 {dealer} 做莊",
        "{rules}：{round}风圈，连庄 {streak}，玩家 {dealer} 做庄",
    ),
    ", dice {dice}": ("，骰子 {dice}", "，骰子 {dice}"),
    "{seat} holds {hand}": ("{seat}家 手牌 {hand}", "{seat}家 手牌 {hand}"),
    "{seat} wins {fan} fan, {how}: {hand}": (
        "{seat}家 胡 {fan} 番，{how}：{hand}",
        "{seat}家 胡 {fan} 番，{how}：{hand}",
    ),
    "self-drawn": ("自摸", "自摸"),
    "{seat} pays for all ({reason})": ("{seat}家 包牌", "{seat}家 包牌"),
    "kong": ("明槓", "明杠"),
    "added kong": ("加槓", "加杠"),
    "concealed kong": ("暗槓", "暗杠"),
    "bite": ("動物咬", "动物咬"),
    "flower bite": ("花咬", "花咬"),
    "all animals": ("四隻動物", "四只动物"),
    "bonus set": ("花槓", "花杠"),
    "win": ("胡牌", "胡牌"),
    "the losers' fan": ("輸家比番", "输家比番"),
    "Fly": ("飛", "飞"),
    "total": ("合計", "合计"),
    "The hand is not over.": ("這一局還沒打完。", "这一局还没打完。"),
    "The hand is not over: it waits for {seats}.": (
        "這一局還沒打完，正在等 {seats}。",
        "这一局还没打完，正在等 {seats}。",
    ),
    "Hand {number}": ("第 {number} 局", "第 {number} 局"),
    "player {number}": ("玩家 {number}", "玩家 {number}"),
    # Advice
    "move": ("打法", "打法"),
    "points": ("得分", "得分"),
    "error": ("誤差", "误差"),
    "wins": ("胡牌率", "胡牌率"),
    "shoots": ("放槍率", "放枪率"),
    "danger": ("危險度", "危险度"),
    "tile": ("牌", "牌"),
    "1 tile left": ("剩 1 張", "剩 1 张"),
    "{count} tiles left": ("剩 {count} 張", "剩 {count} 张"),
    "Chance to be ready: {chances}": ("聽牌機率：{chances}", "听牌概率：{chances}"),
    "Points, wins and shoots are for the whole hand; danger is of this discard alone.": (
        "得分、胡牌率和放槍率以整局計；危險度只算這一張。",
        "得分、胡牌率和放枪率以整局计；危险度只算这一张。",
    ),
    "The lead of {best} over {second} is within the error.": (
        "「{best}」和「{second}」的差距在誤差之內。",
        "“{best}”和“{second}”的差距在误差之内。",
    ),
    "There is no move to make: add the tile that you drew, or give --offer.": (
        "現在不用出牌：請加上摸到的牌，或用 --offer 給出別家打的牌。",
        "现在不用出牌：请加上摸到的牌，或用 --offer 给出别家打的牌。",
    ),
    "  ? {seat}: {better} was better than {made}, by {loss} points; wins {best} against {win}": (
        "  ？{seat}家：「{better}」比「{made}」多 {loss} 分；胡牌率 {best} 對 {win}",
        "  ？{seat}家：“{better}”比“{made}”多 {loss} 分；胡牌率 {best} 对 {win}",
    ),
    "Review of {seat}: {count} marked, for a loss of {loss} points.": (
        "{seat}家 覆盤：{count} 處可改進，共損失 {loss} 分。",
        "{seat}家 复盘：{count} 处可改进，共损失 {loss} 分。",
    ),
    # Play
    "You are {seat}. Type a tile to discard, or a move's number. ? hints, q stops.": (
        "你是{seat}家。輸入牌名打牌，或輸入選項的編號；? 看提示，q 離開。",
        "你是{seat}家。输入牌名打牌，或输入选项的编号；? 看提示，q 离开。",
    ),
    "seat": ("座位", "座位"),
    "shows": ("亮出", "亮出"),
    "discards": ("打過", "打过"),
    "ready": ("報聽", "报听"),
    "Your hand: {hand}": ("你的手牌：{hand}", "你的手牌：{hand}"),
    "drew {tile}": ("摸到 {tile}", "摸到 {tile}"),
    "Not played: {reason}": ("不能這樣打：{reason}", "不能这样打：{reason}"),
    "type a tile such as 5p, or the number of a move": (
        "請輸入牌名（如 5筒）或選項的編號",
        "请输入牌名（如 5筒）或选项的编号",
    ),
    "there are several ways, so type the number of one": (
        "有幾種打法，請輸入編號",
        "有几种打法，请输入编号",
    ),
    "Saved. To go on: {command}": ("已存檔。繼續：{command}", "已存档。继续：{command}"),
    "Saved. To review it: {command}": ("已存檔。覆盤：{command}", "已存档。复盘：{command}"),
}


def say(names: Names, english: str, **values: object) -> str:
    """The phrase in the reader's language, with its values filled in."""
    phrase = english if names.in_english else _CHINESE[english][names.language == "zh-Hans"]
    return phrase.format(**values).rstrip()


def move_words() -> dict[str, str]:
    """The kind of move for each Chinese word that ``say`` writes for one."""
    words = {"和": "win", "自摸": "win"}
    for english, phrases in _CHINESE.items():
        if english.endswith(" {tiles}") and not english.startswith("{"):
            words |= {phrase.split()[0]: english.split()[0] for phrase in phrases}
    return words
