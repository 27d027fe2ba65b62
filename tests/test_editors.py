"""Maps of Tiled and projects of LDtk, in and out."""

import gzip
import json
import os
import struct
import subprocess
import sys
import zlib
from base64 import b64encode

import jsonschema
import pytest
from PIL import Image
from support import DATA, EXAMPLES, need

import carom

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

H, V, D = 1 << 31, 1 << 30, 1 << 29
TILES = """name="t" tilewidth="16" tileheight="16" tilecount="9" columns="3">
 <tile id="0" type="Block"/><tile id="1" class="robot"/><tile id="2" type="GOAL"/>
 <tile id="3" type="one-way"><properties><property name="direction" value="right"/></properties>
 </tile><tile id="4" type="floor"/><tile id="5" type="Boulder"/><tile id="6" type="ice"/>
 <tile id="7" type="wall"/></tileset>"""
CELLS = [2, 0, 0, 1, 0, 0, 3, 0]
LEVEL = carom.parse("R..D/..G.")
EVERYTHING = [
    *(p for name in ("changing.jsonl", "shape.json") for p in carom.load_all(EXAMPLES / name)),
    *carom.load_all(EXAMPLES.parent / "src/carom/web/examples.jsonl"),
    carom.parse("1A 2D 3B 4C red=0,2 green=3,4 blue=5,5 yellow=9,9 target=vortex").replace(id=7),
    LEVEL.replace(id='<a & "b">\n한 {} \\n &amp;'),
]


def layer(cells=CELLS, name="main", more=""):
    numbers = ",".join(map(str, cells))
    return f'<layer name="{name}" {more}><data encoding="csv">{numbers}</data></layer>'


def tmx(body, tileset=f'<tileset firstgid="1" {TILES}', more='orientation="orthogonal"'):
    size = 'width="4" height="2" tilewidth="16" tileheight="16"'
    return f'<?xml version="1.0"?>\n<map {size} {more}>\n{tileset}\n{body}\n</map>\n'


def objects(*attributes):
    listed = (f'<object id="{id}" {each}/>' for id, each in enumerate(attributes, 1))
    return f'<objectgroup name="things">{"".join(listed)}</objectgroup>'


def packed(method, data):
    compress = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
    text = b64encode(compress[method](data)).decode()
    return f'<layer name="a"><data encoding="base64" compression="{method}">{text}</data></layer>'


def refusal(text, **how):
    with pytest.raises(carom.PuzzleError) as caught:
        carom.parse(text, **how)
    return str(caught.value)


@pytest.mark.parametrize("to", ["tmx", "tmj", "ldtk"])
def test_every_tile_and_name_comes_back(to):
    for puzzle in EVERYTHING:
        back = carom.parse(carom.convert(puzzle, to))
        assert (back, back.id) == (puzzle, puzzle.id)


def test_the_real_tiled_reads_what_is_written_and_what_it_writes_is_read(cli, tmp_path):
    need("tiled")
    (pack := tmp_path / "pack.jsonl").write_text("\n".join(map(carom.convert, EVERYTHING[::3])))
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)}
    for ours, theirs in (("tmx", "json"), ("tmj", "tmx")):
        assert cli("convert", pack, "-o", tmp_path / f"{{}}.{ours}") == (0, "", "")
        for number, puzzle in enumerate(EVERYTHING[::3], 1):
            saved = tmp_path / f"saved.{theirs}"
            command = ["tiled", "--export-map", theirs, tmp_path / f"{number}.{ours}", saved]
            subprocess.run(command, check=True, env=environment, capture_output=True)
            assert (carom.load(saved), carom.load(saved).id) == (puzzle, puzzle.id)
    [tileset] = json.loads((tmp_path / "1.tmj").read_text())["tilesets"]
    with Image.open(tmp_path / tileset["image"]) as image:
        assert image.size == (tileset["imagewidth"], tileset["imageheight"])
        for tile in tileset["tiles"]:
            top, left = (32 * at for at in divmod(tile["id"], tileset["columns"]))
            assert image.crop((left, top, left + 32, top + 32)).getbbox()


def test_a_pack_is_one_valid_project(cli, tmp_path):
    text = "\n".join(map(carom.convert, EVERYTHING))
    project = tmp_path / "a.ldtk"
    assert cli("convert", "-", "-o", project, stdin=text).code == 0
    schema = json.loads((DATA / "editors/ldtk-schema.json").read_text())
    jsonschema.Draft7Validator(schema).validate(record := json.loads(project.read_text()))
    assert (tmp_path / record["defs"]["tilesets"][0]["relPath"]).exists()
    assert list(carom.load_all(project)) == EVERYTHING


@pytest.mark.parametrize("method", ["", "zlib", "gzip", "zstd"])
def test_base64_layers_and_one_that_is_larger_than_its_map(method):
    assert carom.parse(tmx(packed(method, struct.pack("<8I", *CELLS)))) == LEVEL
    assert "not as large as its map" in refusal(tmx(packed(method, bytes(10**6))))


@pytest.mark.parametrize(
    ("flips", "arrow"), [(0, ">"), (H, "<"), (V, ">"), (D, "v"), (D | H, "v"), (D | V, "^")]
)
def test_a_flipped_arrow_points_as_it_is_seen(flips, arrow):
    cells = [2 | flips, 4 | flips, 0, 1 | flips, 0, 0, 3, 0]
    assert carom.parse(tmx(layer(cells))) == carom.parse(f"R{arrow}.D/..G.")


@pytest.mark.parametrize(
    "robot",
    [
        'type="robot" x="16" y="0" width="16" height="16"',
        'class="Robot" x="19" y="2" width="10" height="12"',
        'type="robot" x="24" y="8"',
        'type="robot" x="17" y="-1" width="16" height="16"',
        'gid="2" x="16" y="16" width="16" height="16"',
        'gid="2" x="16" y="0" width="16" height="16" rotation="90"',
        'gid="6" type="robot" x="16" y="16"',
    ],
)
def test_an_object_is_anchored_by_its_kind(robot):
    assert carom.parse(tmx(layer([0, *CELLS[1:]]) + objects(robot))) == carom.parse(".R.D/..G.")


def test_layers_stack_shift_and_are_ignored_by_their_group():
    ground = layer([5, 5, 7, 5, 0, 0, 0, 0], more='visible="0"')
    shifted = f'<group offsetx="16">{layer([0] * 4 + [1, 0, 0, 0])}</group>'
    art = f'<group name="Art">{layer([9] * 8)}</group>'
    found = carom.parse(tmx(ground + layer() + shifted + art), legend="art=ignore")
    assert found.board == carom.parse("R_.D/.DG.").board.flipped((0, 0), 2)


def test_an_infinite_map_ends_where_its_tiles_do():
    chunks = """<chunk x="-2" y="-1" width="2" height="3">0,0,2,0,0,0</chunk>
        <chunk x="0" y="0" width="3" height="2">0,1,0,3,0,0</chunk>"""
    body = f'<layer name="a"><data encoding="csv">{chunks}</data></layer>'
    assert carom.parse(tmx(body, more='orientation="orthogonal" infinite="1"')) == LEVEL


def test_a_legend_takes_whole_names_and_numbers_and_is_not_used_for_writing():
    text = tmx(layer([0, 9, 0, 6, 0, 17, 3, 0]) + objects('name="Penguin" x="4" y="4"'))
    assert "'9', 'Boulder', '17' in the layer 'main'; 'Penguin' in" in refusal(text)
    legend = "Boulder=block,Penguin=robot,17=floor,9=ignore"
    assert carom.convert(text, "grid", legend=legend) == "R..D\n._G."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(layer(), more='orientation="isometric"'), "not orthogonal"),
        (tmx(layer([*CELLS[:7], 8])), "needs the property side"),
        (tmx(layer(CELLS[:7])), "7 cells"),
        (tmx(layer([0, *CELLS[1:]])), "means robot"),
        (tmx(layer() + layer([7] * 8)), "covers a block"),
        (tmx(layer() + objects('type="hole" x="24" y="0" width="16" height="16"')), "between"),
        (tmx(layer() + objects('type="hole" x="99" y="0"')), "outside"),
        (tmx(layer() + objects('type="teleporter" x="20" y="0"')), "pair"),
        (tmx(layer() + objects('type="robot" x="16" y="0" width="16" height="32"')), "several"),
        (
            tmx('<properties><property name="must_trun" value="1"/></properties>' + layer()),
            "must_turn",
        ),
        (tmx(layer())[:-30], "line 8"),
        (tmx(layer()).replace('width="4" height="2"', 'width="99999" height="99999"'), "1,000,000"),
        (tmx(layer()) + "R..\n", "line 10"),
        (f"<tileset {TILES}", "none itself"),
    ],
)
def test_what_is_in_doubt_is_refused(text, cause):
    assert cause in refusal(text)


def test_a_folder_with_tilesets_and_templates_is_checked(cli, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/t.tsx").write_text(f"<tileset {TILES}")
    (tmp_path / "art/other.json").write_text('{"type": "tileset", "tilewidth": 16}')
    (tmp_path / "art/hero.tx").write_text(
        '<template><tileset firstgid="11" source="t.tsx"/><object gid="12"/></template>'
    )
    (tmp_path / "game.tiled-project").write_text("{}")
    body = layer([0, *CELLS[1:]]) + objects('template="art/hero.tx" x="0" y="16"')
    (tmp_path / "첫.tmx").write_text(tmx(body, '<tileset firstgid="1" source="art/t.tsx"/>'))
    assert cli("check", tmp_path) == (0, f"{tmp_path}/첫.tmx: level 1 (첫): ok: 2 moves\n", "")


@pytest.mark.parametrize("name", ["secret.txt", "link.tsx", "secret.json", "pipe.tsx", "{}/t.tsx"])
def test_a_map_reads_no_other_file(cli, tmp_path, name):
    for own in ("secret.txt", "t.tsx"):
        (tmp_path / own).write_text(f"<tileset {TILES}")
    (tmp_path / "secret.json").write_text('{"password": "hunter2"}')
    (tmp_path / "link.tsx").symlink_to("secret.txt")
    os.mkfifo(tmp_path / "pipe.tsx")
    tileset = f'<tileset firstgid="1" source="{name.format(tmp_path)}"/>'
    (path := tmp_path / "a.tmx").write_text(tmx(layer(), tileset))
    code, out, err = cli("solve", path)
    assert (code, out, "hunter2" in err) == (2, "", False)


def test_a_folder_is_checked_in_the_order_of_its_numbers_and_without_ldtks_copies(cli, tmp_path):
    assert cli("convert", "R..G", "-o", tmp_path / "10.ldtk").code == 0
    assert cli("convert", "R.G", "-o", tmp_path / "9.tmx").code == 0
    for copy in ("backups/old.ldtk", "simplified/Level_1/Ground.csv", "tiled/Level_1.tmx"):
        (path := tmp_path / "10" / copy).parent.mkdir(parents=True)
        path.write_text("0,0,1")
    lines = cli("check", "--json", tmp_path).out.splitlines()
    names = [os.path.basename(json.loads(line)["source"]) for line in lines]
    assert names == ["9.tmx", "10.ldtk"]


def test_text_that_is_no_file_reads_nothing_from_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.tsx").write_text(f"<tileset {TILES}")
    assert "needs the file" in refusal(tmx(layer(), '<tileset firstgid="1" source="t.tsx"/>'))


def test_worlds_separate_levels_pivots_and_references(tmp_path):
    puzzle = carom.parse("RT.U/T.UG")
    project = json.loads(carom.convert(puzzle, "ldtk"))
    [level] = project["levels"]
    level["fieldInstances"] = []
    entities = level["layerInstances"][0]["entityInstances"]
    for entity in entities:
        entity |= {"__pivot": [0.5, 1], "px": [entity["px"][0] + 16, entity["px"][1] + 32]}
    for one, other in (entities[:2], entities[2:4]):
        link = {"__type": "EntityRef", "__value": {"entityIid": other["iid"]}}
        one["fieldInstances"][0] |= link
        other["fieldInstances"] = []
    (tmp_path / "b.ldtkl").write_text(json.dumps(level))
    outside = level | {"layerInstances": None, "externalRelPath": "b.ldtkl"}
    worlds = [{"identifier": "A", "levels": [level]}, {"identifier": "B", "levels": [outside]}]
    (path := tmp_path / "a.ldtk").write_text(json.dumps(project | {"levels": [], "worlds": worlds}))
    assert [(p, p.id) for p in carom.load_all(path)] == [
        (puzzle, "A/Level_1"),
        (puzzle, "B/Level_1"),
    ]


def test_a_file_is_written_whole_and_never_over_an_input(cli, tmp_path):
    (path := tmp_path / "a.tmx").write_text(text := tmx(layer()))
    assert "never written over" in cli("convert", path, "-o", path).err
    assert "holds one puzzle" in cli("convert", EXAMPLES / "changing.jsonl", "-o", path).err
    assert (os.listdir(tmp_path), path.read_text()) == (["a.tmx"], text)
