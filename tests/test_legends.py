"""Anybody's letters, in reading and in writing."""

import pytest

import carom

BOARD = carom.parse(["R..D", "..D.", "G..."])


@pytest.mark.parametrize(
    ("source", "legend"),
    [
        ("@--*\n--*-\n$---", "@=robot,-=ice,*=block,$=goal"),
        ("@ - - *\n- - * -\n$ - - -", "@=robot, - = ice, *=Block, $=goal,"),
        ("🤖⬜️⬜⬛\n⬜⬜⬛⬜\n🎯⬜⬜⬜", "🤖=robot,⬜️=ice,⬛=blocks,🎯=goal"),
        ("R  |\n  |\nG", "space=ice,|=block"),
        ("R,,x\n,,X,\nG,,,", {"comma": "ice", "x": "block"}),
        ("2001\n0010\n3000", "2=robot,3=goal"),
        ("3 4\n2 0 0 1\n0 0 1 0\n3 0 0 0", "2=robot,3=goal"),
        ([[2, 0, 0, 1], [0, 0, 1, 0], [3, 0, 0, 0]], {2: "robot", 3: "goal"}),
        ('["R  W", "  W ", "G   "]', {" ": "ice", "W": "block"}),
        ({"board": ["R..W", "..W.", "G..."]}, "W=block"),
        ("G..D\n..D.\nR...", "G=robot,R=goal"),
    ],
)
def test_reading(source, legend):
    puzzle = carom.parse(source, legend=legend)
    assert (puzzle, puzzle.warnings) == (BOARD, ())


def test_other_letters_keep_their_meaning():
    board = carom.parse("ROo_G", legend="O=block").board
    assert (board.blocks, board.holes, board.floor) == (((0, 1),), ((0, 2),), ((0, 3),))


def test_helpers_are_named_in_reading_order():
    puzzle = carom.parse("3.R\n.G2", legend="23=helper")
    assert dict(puzzle.robots) == {"red": ((0, 2),), "green": ((0, 0),), "blue": ((1, 2),)}


def test_a_matrix_may_have_1_for_free():
    assert carom.parse("110\n011", legend="1=ice,0=block") == carom.parse("001\n100")


def test_a_legend_knows_the_tiles_of_the_rules():
    puzzle = carom.parse("rules: walk\nS.G!", legend="!=lever")
    assert puzzle == carom.parse("S.EL", rules="walk")


def test_writing():
    legend = "space=ice,■=block,@=robot,h=helper,*=goal+floor"
    puzzle = carom.parse("@ h\n■ *", legend=legend)
    assert carom.convert(puzzle, "grid", legend=legend) == "@ h\n■ *"
    with pytest.raises(carom.PuzzleError, match="without a letter"):
        carom.convert(carom.parse("R_G"), "grid", legend="_=block")


def test_the_command(cli):
    assert cli("solve", "-q", "R.GO", "--legend", "O=block").out == "1\n"
    assert cli("convert", "R.GD", "--to", "grid", "--legend", "■=block").out == "R.G■\n"


@pytest.mark.parametrize(
    ("legend", "words"),
    [
        ("O", "looks like"),
        ("O=stone", "cannot mean 'stone'; use ice, robot, helper, goal, block, floor, hole"),
        ("O=wall", "cannot mean"),
        ("O=block+floor", "one cell"),
        ("O=block,O=ice", "two meanings"),
        (7, "looks like"),
    ],
)
def test_a_faulty_legend(legend, words):
    with pytest.raises(carom.PuzzleError, match=words):
        carom.parse("R.G", legend=legend)


@pytest.mark.parametrize("rows", ["R.*/..*/..G", "***/R../..G", "R.G/..*/...", "R..G*/....."])
def test_a_star_before_the_slash_that_ends_its_row_is_a_cell(rows):
    expected = carom.parse(rows.replace("*", "D").split("/"))
    assert carom.parse(rows, legend="*=block") == expected
