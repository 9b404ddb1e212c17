import random
from itertools import product

import pytest

from rules import limits
from rules.resolvers.dice import DiceError
from rules.resolvers.formula import FormulaError, formulas_in, parse, roll
from rules.resolvers.formula.real_dice import roll_real


def highest(sides):
    return sides


def never(sides):
    raise AssertionError("A refused formula must roll nothing.")


@pytest.mark.parametrize(
    ("text", "faces", "asked", "total", "label"),
    [
        ("d20 dragon", [7], [20], 7, "dragon"),
        ("2d6 damage!", [1, 2], [6, 6], 3, "damage!"),
        ("2d6+1fire", [1, 2], [6, 6], 4, "fire"),
        ("d6 x-ray", [4], [6], 4, "x-ray"),
        ("2d6 Khan's axe", [1, 2], [6, 6], 3, "Khan's axe"),
        ("d20 vs DC 15", [4], [20], 4, "vs DC 15"),
        ("d20+1 DC15", [4], [20], 5, "DC15"),
        ("2d6 Kl'thar", [1, 2], [6, 6], 3, "Kl'thar"),
        ("3 d 6 K H 2", [1, 2, 3], [6] * 3, 5, ""),
        ("d4 - 2 * -3 # 2 + 2", [1], [4], 7, "2 + 2"),
        ("(d4+d8)x10 [gold]", [1, 2], [4, 8], 30, "gold"),
        ("d%", [100], [100], 100, ""),
        ("d66", [3, 5], [6, 6], 35, ""),
        ("2d6 kh", [2, 5], [6, 6], 5, ""),
        ("3d6kh2!", [6, 1, 2, 3], [6] * 4, 9, ""),
        ("\ufeff２Ｄ６\u00a0−\u202f１\u3000＃炎", [3, 4], [6, 6], 6, "炎"),
        ("٢d٦ نار", [3, 4], [6, 6], 7, "نار"),
    ],
)
def test_a_formula_is_worked_out(text, faces, asked, total, label):
    seen = []
    rolled = roll(text, lambda sides: seen.append(sides) or faces[len(seen) - 1])
    assert (seen, rolled.total, rolled.label) == (asked, total, label)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2d6 + ",
        "2d6/2",
        "2d6 3",
        "1d20 + str",
        "2d6 d8",
        "2d6 x",
        "2d6 x str",
        "4d6k3",
        "4d6 k3",
        "4d6 d1",
        "1d2o",
        "2d6khfire",
        "4d6keep3",
        "2d6 d",
        "d20 attack +5",
        "2d6 fire + 1d4 cold",
        "2d6[fire]+1",
        "2d6 [fire",
        "4d6 drop lowest",
        "d20 plus 3",
        "2d6 (3)",
        "(2d6",
        "2d6)",
        "()",
        "d6!!",
        "d6!>4",
        "d1!",
        "d0",
        "0d6",
        "2d6kh3",
        "2d6kh0",
        "2d6dl2",
        "4d6kh3kl1",
        "2d6+1.5",
        "d6²",
        "2**3",
    ],
)
def test_a_slip_is_refused(text):
    with pytest.raises(FormulaError):
        roll(text, never)


def test_a_refusal_says_where():
    with pytest.raises(FormulaError, match="“Str”, at character 8"):
        parse("1d20 + Str")


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        (f"{limits.FORMULA_DICE}d6", f"{limits.FORMULA_DICE}d6+d4"),
        (f"d{limits.DIE_SIDES}", f"d{limits.DIE_SIDES + 1}"),
        ("-" * (limits.FORMULA - 2) + "d6", "-" * (limits.FORMULA - 1) + "d6"),
        tuple("(" * n + "d6" + ")" * n for n in (limits.FORMULA_DEPTH, limits.FORMULA_DEPTH + 1)),
        ("9" * limits.FORMULA_DIGITS, "9" * (limits.FORMULA_DIGITS + 1)),
        ("d1000000*d1000000", "d1000000*-d1000000*2"),
    ],
    ids=["dice", "sides", "length", "depth", "digits", "total"],
)
def test_each_limit_is_reached_and_not_passed(most, too_much):
    roll(most, highest)
    with pytest.raises(FormulaError):
        roll(too_much, never)


def test_explosions_stop():
    assert roll("2d6! + d6!", highest).total == 6 * (3 + limits.EXPLOSIONS)


def _made_up(luck, dice, depth=0):
    """The tokens of a formula, and the same sum in Python with its dice already rolled."""
    kind = luck.choice("nddd" + "-(++" * (depth < 4))
    if kind == "n":
        return [number := str(luck.randint(0, 9))], number
    if kind == "d":
        return _made_up_dice(luck, dice)
    tokens, python = _made_up(luck, dice, depth + 1)
    if kind == "-":
        return [luck.choice("-−"), *tokens], f"-{python}"
    if kind == "(":
        return ["(", *tokens, ")"], f"({python})"
    sign, (more, rest) = luck.choice("+-*"), _made_up(luck, dice, depth + 1)
    typed = luck.choice({"+": "+＋", "-": "-−–", "*": "*×x"}[sign])
    return [*tokens, typed, *more], f"{python}{sign}{rest}"


def _made_up_dice(luck, dice):
    count, sides = luck.randint(1, 4), luck.choice(["2", "6", "20", "%", "66"])
    explodes = luck.random() < 0.3

    def die(sides):
        dice.append((sides, face := luck.randint(1, sides)))
        return face

    top, faces = 100 if sides == "%" else int(sides), []
    for _ in range(count):
        while True:
            faces.append(int(f"{die(6)}{die(6)}") if top == 66 else die(top))
            if not (explodes and faces[-1] == top):
                break
    tokens = [str(count) if count > 1 or luck.random() < 0.5 else "", "d", sides, "!" * explodes]
    faces.sort()
    if count > 1 and luck.random() < 0.5:
        how, n = luck.choice(["kh", "kl", "dh", "dl"]), luck.randint(1, count - 1)
        faces = {"kh": faces[-n:], "kl": faces[:n], "dh": faces[:-n], "dl": faces[n:]}[how]
        tokens += [how, str(n) if n > 1 or luck.random() < 0.5 else ""]
    return tokens, str(sum(faces))


def test_made_up_formulas_agree_with_python():
    luck, compared = random.Random(1), 0
    for _ in range(3000):
        dice = []
        tokens, python = _made_up(luck, dice)
        spaced = (each + luck.choice(["", "", " ", "\u00a0"]) for each in tokens)
        text = "".join(luck.choice([each, each.upper()]) for each in spaced)
        label = luck.choice(["", "dragon", "x-ray", "klaxon"])
        try:
            formula = parse(text + luck.choice([" {}", "#{}", "[{}]"]).format(label))
        except FormulaError as error:
            if f"{limits.FORMULA_TOTAL:,}" not in str(error):
                raise
            continue
        left = iter(dice)
        rolled = formula.roll(lambda sides, left=left: dict([next(left)])[sides])
        assert (rolled.total, rolled.label, list(left)) == (eval(python), label, []), text
        assert formula.lowest <= rolled.total <= formula.highest
        assert roll_real(parse(formula.text), [face for _, face in dice]).total == rolled.total
        compared += 1
    assert compared > 2900


def test_junk_is_rolled_or_refused():
    luck = random.Random(2)
    pieces = [*"ddd0126%!()[]#+-*x/=., \n\0٣²İß🎲\u200b\ud800", "kh", "dl", "2d6", "d66", "fire"]
    for _ in range(20_000):
        text = "".join(luck.choices(pieces, k=luck.randint(0, 8)))
        for start, end, found in formulas_in(text):
            assert parse(text[start:end]) == found
        try:
            formula = parse(text)
        except FormulaError:
            continue
        assert formula.lowest <= formula.roll(highest).total <= formula.highest, text


@pytest.mark.parametrize("text", ["d66", "2d6*10", "3d4kl2-d6", "(d4-2)*(d6-4)", "2d66kh"])
def test_the_totals_are_those_that_can_be_rolled(text):
    formula, sides = parse(text), []
    formula.roll(lambda each: sides.append(each) or 1)
    throws = product(*(range(1, each + 1) for each in sides))
    totals = {roll_real(formula, faces).total for faces in throws}
    assert (formula.totals(), formula.lowest, formula.highest) == (totals, min(totals), max(totals))


def test_a_formula_in_running_text_ends_where_it_should():
    text = "3 - 1d6 rats, 2d6 × 10 gp (1d4+1), a d6 x-ray, R2D2, 3d6-ish, 3d6! damage. Take 2d8!"
    found = [text[start:end] for start, end, _ in formulas_in(text)]
    assert found == ["1d6", "2d6 × 10", "1d4+1", "d6", "3d6", "3d6!", "2d8"]


@pytest.mark.parametrize(
    ("text", "faces", "needed"),
    [
        ("2d6+d8", [1], "2d6 and 1d8"),
        ("2d6!", [6, 3], "3d6"),
        ("d6", [1, 2], "1d6"),
        ("d4", [5], "4"),
    ],
)
def test_real_dice_that_do_not_fit_are_told_what_would(text, faces, needed):
    with pytest.raises(DiceError, match=needed):
        roll_real(parse(text), faces)


def test_a_real_die_marked_zero_is_its_highest():
    assert roll_real(parse("d%+d10"), [0, 0]).total == 110
