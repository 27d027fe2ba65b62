"""Turns Tiled's XML into its JSON form, and back. One reader and one writer serve both."""

import re
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from carom.formats.editors.level import Json
from carom.formats.text import Text
from carom.model.errors import PuzzleError
from carom.model.messages import Message

# Only the root element is parsed, so a DOCTYPE can define no entity.
ROOT = r"(?:<\?xml[^<>]*>\s*+)?(?:<!DOCTYPE[^<>]*>\s*+)?(?P<root><(?P<tag>map|tileset|template)\b)"
LAYER_TAGS = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
SHAPES = ("polygon", "polyline", "text")


def xml_in(source: Text) -> tuple[int, int, Json] | None:
    """The first map, tileset or template in a text, with its span."""
    found = re.search(ROOT, source.text)
    if not found:
        return None
    start = found.start("root")
    closing = re.compile(rf"</{found['tag']}\s*>").search(source.text, start)
    end = closing.end() if closing else len(source.text)
    try:
        root = ElementTree.fromstring(source.text[start:end])
    except ElementTree.ParseError as error:
        line, column = error.position
        above = source.text[start:end].split("\n")[: line - 1]
        offset = start + sum(len(each) + 1 for each in above) + column
        raise source.error(offset, Message("this XML is damaged or cut off")) from None
    return found.start(), end, _as_json(root) | {"type": root.tag}


def _as_json(element: Element) -> Json:
    """Numbers stay text, as the reader converts them anyway."""
    record: Json = dict(element.attrib)
    for child in element:
        if child.tag == "properties":
            record["properties"] = [_property(each) for each in child]
        elif child.tag == "data":
            record |= child.attrib | _cells(child)
        elif child.tag in LAYER_TAGS and element.tag != "tile":
            layer = _as_json(child) | {"type": LAYER_TAGS[child.tag]}
            record.setdefault("layers", []).append(layer)
        elif element.tag == "template":
            record[child.tag] = _as_json(child)
        elif child.tag in LISTS:
            record.setdefault(LISTS[child.tag], []).append(_as_json(child))
        elif child.tag in SHAPES:
            record[child.tag] = True
    return record


def _property(element: Element) -> Json:
    value: Any = element.get("value", element.text or "")
    if element.get("type") == "bool":
        value = value == "true"
    elif element.get("type") in ("int", "object"):
        value = int(value)
    return element.attrib | {"value": value}


def _cells(element: Element) -> Json:
    if chunks := element.findall("chunk"):
        return {"chunks": [chunk.attrib | _cells(chunk) for chunk in chunks]}
    tiles = [int(tile.get("gid", 0)) for tile in element.findall("tile")]
    return {"data": tiles or (element.text or "").strip()}


def as_xml(map: Json) -> str:
    root = _element("map", map)
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode")
    if re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", text):
        what = Message("a name with control characters")
        hint = Message("JSON can")
        raise PuzzleError(
            Message("{format} cannot hold {what}", format="TMX", what=what, hint=hint)
        )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'


def _element(tag: str, record: Json) -> Element:
    element = Element(tag)
    for key, value in record.items():
        if key == "properties":
            listed = ElementTree.SubElement(element, key)
            listed.extend(_element("property", each) for each in value)
        elif key == "data":
            width = record["width"]
            rows = (
                ",".join(map(str, value[at : at + width])) for at in range(0, len(value), width)
            )
            data = ElementTree.SubElement(element, key, encoding="csv")
            data.text = "\n" + ",\n".join(rows) + "\n"
        elif key == "image":
            size = {side: str(record[f"image{side}"]) for side in ("width", "height")}
            ElementTree.SubElement(element, key, size, source=value)
        elif key == "layers":
            tags = {kind: name for name, kind in LAYER_TAGS.items()}
            element.extend(_element(tags[layer["type"]], layer) for layer in value)
        elif isinstance(value, list):
            element.extend(_element(key.removesuffix("s"), each) for each in value)
        elif key == "value" and isinstance(value, bool):
            element.set(key, str(value).lower())
        elif not key.startswith("image") and (key != "type" or tag in ("tile", "property")):
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element
