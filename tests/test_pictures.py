"""Pictures in every format."""

import errno
from io import BytesIO
from itertools import combinations, pairwise, product
from math import dist
from xml.etree import ElementTree

import pytest
from PIL import Image
from support import ENDLESS, EXAMPLES, NO_ROUTE, PIVOT, RECORD, SLIDE, seeds, swept
from test_analyze import explore, random_puzzle

import carom
from carom.design.layers import layers_of
from carom.pictures import paths, svg
from carom.pictures.compose import Composer
from carom.pictures.palette import THEMES, palette_of
from carom.pictures.scene import Scene
from carom.rules import rules_for
from carom.search.budget import Budget

LEVEL = carom.load(EXAMPLES / "level.txt")


def texts(svg, layer):
    return [
        text.text for text in ElementTree.fromstring(svg).findall(f"*[@class='{layer}']/{{*}}text")
    ]


@pytest.mark.parametrize(
    ("puzzle", "ending"),
    [
        *product(["pivot.json", "everything.json", "no_route.txt"], ["svg", "png", "txt"]),
        ("no_route.txt", "gif"),
        *swept(("everything.json", "gif"), ("pivot.json", "gif")),
    ],
)
def test_each_overlay_changes_the_picture(cli, tmp_path, puzzle, ending):
    pictures = set()
    for flags in ("--solution", "--distances", "--traps", "--search"):
        file = tmp_path / f"a.{ending.upper()}"
        assert cli("draw", EXAMPLES / puzzle, flags, "-o", file) == (0, "", "")
        pictures.add(file.read_bytes())
        if ending in ("png", "gif"):
            assert Image.open(file).format == ending.upper()
    assert len(pictures) == 4


def test_every_move_has_its_number_and_no_two_arrows_lie_on_each_other():
    result = carom.solve(RECORD)
    whole = Composer(Scene(rules_for(result.puzzle), result.moves), palette_of("light")).drawing()
    assert texts(svg.write(whole), "labels")[:24] == [
        f"{m.robot[0].upper()}{n}" for n, m in enumerate(result.moves, 1)
    ]
    legs = [
        leg
        for path in paths.paths_of([m.motions[0] for m in result.moves])
        for leg in pairwise(path)
    ]
    for first, second in combinations(map(sorted, legs), 2):
        for axis in (0, 1):
            if len({point[1 - axis] for point in first + second}) == 1:
                assert min(first[1][axis], second[1][axis]) <= max(first[0][axis], second[0][axis])


def test_a_turn_is_an_arc_from_cell_to_cell():
    for move in carom.solve(PIVOT).moves:
        ends = {
            (round(row - 0.5, 6), round(col - 0.5, 6))
            for col, row in paths.figure_during(*move.motions, 1).points
        }
        assert ends == set(move.after)
        assert dist(*paths.figure_during(*move.motions, 0.4).points) == pytest.approx(1)


def test_pixels_show_the_cells_where_they_are():
    image = Image.open(BytesIO(carom.draw(SLIDE, format="png", theme="dark")))

    def color_at(row, col):
        return "#" + bytes(image.getpixel((64 * (col + 1) + 12, 64 * (row + 1) - 2))).hex()

    dark = THEMES["dark"]
    assert [color_at(0, 3), color_at(3, 3), color_at(0, 6)] == [
        dark.block,
        dark.ice,
        dark.robots["red"],
    ]


def test_the_layers_of_a_search_agree_with_the_rules():
    for rng in seeds(150):
        rules = rules_for(puzzle := random_puzzle(rng))
        depths = explore(puzzle)[0]
        last = min((depths[at] for at in depths if rules.won(at)), default=max(depths.values()))
        layers = layers_of(rules, Budget())
        assert layers.sizes == {n: list(depths.values()).count(n) for n in range(last + 1)}
        assert all(layers.cells[end] == layers.cells[start] + 1 for start, end in layers.links)


def test_an_animation_has_a_frame_for_each_layer():
    assert Image.open(BytesIO(carom.draw(LEVEL, format="gif", search=True))).n_frames == 10


def test_the_terminal_shows_traps_and_distances(cli):
    assert cli("draw", EXAMPLES / "level.txt", "--traps").out.count("×") == 4
    assert "(R)  ·  [G]  1 " in cli("draw", "R.G.", "--distances").out


def test_an_id_and_a_name_stay_text():
    markup = "</text><script>&\x1b[2J"
    record = {"id": markup, "rows": 1, "cols": 30, "robots": {"<b>": [0, 0]}}
    puzzle = record | {"goals": [{"cell": [0, 1]}]}
    assert texts(carom.draw(puzzle), "labels") == ["</text><script>&\\x1b[2J", "B: <b>"]
    assert "\x1b" not in carom.draw(puzzle, format="txt")


def test_a_notebook_shows_puzzles_results_and_pictures():
    assert LEVEL._repr_svg_() == carom.draw(LEVEL)._repr_svg_()
    assert carom.solve(LEVEL)._repr_svg_() == carom.draw(LEVEL, solution=True)
    assert carom.solve(NO_ROUTE)._repr_svg_().startswith("<svg")
    assert "data:image/png" in carom.draw(LEVEL, format="png")._repr_html_()
    assert carom.parse(["R" + "." * 2000 + "G"])._repr_svg_() is None


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["R" + "." * 2000 + "G", "-o", "a.png"], 2, "too large to draw"),
        (["R" + "." * 200 + "G"], 2, "too large for the terminal"),
        (["R.G", "-o", "a.jpg"], 2, ".svg, .png, .gif"),
        (["R.G", "-o", "missing/a.svg"], 2, "missing/a.svg: No such file"),
        (["R.G", "--search", "--distances", "-o", "a.svg"], 2, "not both"),
        ([RECORD, "--traps", "-o", "a.svg"], 2, "too many positions"),
        (
            [carom.convert(ENDLESS), "--solution", "--time-limit=0.1", "-o", "a.svg"],
            3,
            "time limit",
        ),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_cannot_be_drawn_leaves_no_file(cli, tmp_path, monkeypatch, words, code, message):
    monkeypatch.chdir(tmp_path)
    run = cli("draw", *words)
    assert (run.code, list(tmp_path.iterdir())) == (code, [])
    assert message in run.err


def test_a_failed_write_leaves_the_old_file_and_no_half_one(cli, tmp_path, monkeypatch):
    def fill_the_disk(target, draft):
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "a.svg").write_text("old")
    monkeypatch.setattr("shutil.copymode", fill_the_disk)
    assert cli("draw", "R.G", "-o", file) == (2, "", f"carom: {file}: No space left on device\n")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_batch_is_drawn_to_numbered_files(cli, tmp_path):
    levels = cli("generate", "slide", "--count=3").out
    assert "put {} in the name" in cli("draw", "-", "-o", tmp_path / "a.gif", stdin=levels).err
    assert cli("draw", "-", "-o", tmp_path / "a{}.svg", stdin=levels).code == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a1.svg", "a2.svg", "a3.svg"]
