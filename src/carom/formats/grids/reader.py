"""Claims the grids of a text: wall drawings first, then literals, and then plain rows."""

import re
from collections.abc import Iterator

from carom.formats.entries import Claim, ReadOptions, attempt, claims_in_turn, shifted
from carom.formats.grids import blocks, grid
from carom.formats.grids.legend import Legend, legend_of, own_letters
from carom.formats.text import Text
from carom.model.errors import PuzzleError
from carom.model.messages import Message
from carom.model.puzzle import Puzzle
from carom.rules import rule_set

RULES_LINE = r"""(?:[ \t>#]|//)*+(?i:rules)[ \t]*:"""
LEGEND_LINE = r"""(?:[ \t>#]|//)*+(?i:legend)[ \t]*:"""
# A line such as `rules: walk`, perhaps one with a legend, and the lines below up to a blank one.
HEADED = (
    rf"(?m)^{RULES_LINE}[ \t]*(?P<name>[\w-]+)[ \t,;]*+"
    rf"(?:\n{LEGEND_LINE}(?P<legend>.*+))?(?:\n(?P<gap>\n*+)|\Z)"
    rf"(?P<rows>(?:(?!{RULES_LINE})(?:[ \t]*+\S.*+| ++)\n?)*+)"
)
PAIRS = r"(?:[\s\[({]*+\d++[ \t,]++\d++(?:[\])}][\s,\])}]*+|[ \t]*+(?:\n|\Z)))++"
LANGUAGES = ("python", "js", "java", "cpp")


def read(source: Text, options: ReadOptions) -> list[Claim]:
    has_heading = ":" in source.text and options.format not in ("json", "jsonl")
    return claims_in_turn(source, [_headed, _grids] if has_heading else [_grids], options)


def read_best_guess(source: Text, options: ReadOptions) -> Iterator[Claim]:
    """Claim what is most like a board, in a text that has none. Mostly, that gives an error."""
    if options.format in ("json", "jsonl", "drawing"):
        return
    legend = legend_of(options.rules, options.letters)
    found = blocks.find(source, legend) or blocks.in_other_letters(source, legend)
    if found:
        yield _claim_of(max(found, key=lambda block: len(block.lines)), legend)


def _headed(source: Text, options: ReadOptions) -> Iterator[Claim]:
    """Claim each `rules:` line that has a board below it, and those boards."""
    headings = list(re.finditer(HEADED, source.text))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        try:
            name = rule_set(options.rules or heading["name"].lower()).name
            letters = dict(own_letters(heading["legend"])) | dict(options.letters)
            own = options._replace(rules=name, legend=tuple(letters.items()))
            legend_of(own.rules, own.letters)
        except PuzzleError as error:
            yield Claim(*heading.span(), [source.error(heading.start("name"), error.cause)])
            continue
        section = source.part(*heading.span("rows"))
        claims = _grids(section, own) or list(read_best_guess(section, own))
        if not claims:
            continue
        rest = source.part(heading.end(), following.start() if following else None)
        if heading["gap"] and not options.rules and _grids(rest, own):
            cause = Message(
                "this line could name the rules of the next board only, or of all below it",
                hint=Message("put it directly above each board, or use {flag}", flag="--rules"),
            )
            end = heading.end() + len(rest.text)
            yield Claim(heading.start(), end, [source.error(heading.start(), cause)])
            continue
        yield Claim(heading.start(), heading.start("rows"))
        yield from (shifted(claim, heading.start("rows")) for claim in claims)


def _grids(source: Text, options: ReadOptions) -> list[Claim]:
    if options.format == "drawing":
        return list(_drawings(source, options))
    if options.format in ("json", "jsonl"):
        return list(_literals(source, options))

    literals: set[Puzzle] = set()

    def noted_literals(text: Text, options: ReadOptions) -> Iterator[Claim]:
        for claim in _literals(text, options):
            literals.update(entry for entry in claim.entries if isinstance(entry, Puzzle))
            yield claim

    def new_rows(text: Text, options: ReadOptions) -> Iterator[Claim]:
        """A page often shows its literal as plain rows too. That is one puzzle, not two."""
        for claim in _plain_rows(text, options):
            is_repeat = literals and claim.entries[0] in literals
            yield claim._replace(entries=()) if is_repeat else claim

    readers = [noted_literals, new_rows]
    claims = claims_in_turn(source, readers if options.format else [_drawings, *readers], options)
    if len(claims) < 2:
        return claims
    from carom.formats.code import without_locals

    return [_with_places_aside(source, claim) for claim in without_locals(source, claims)]


def _with_places_aside(source: Text, claim: Claim) -> Claim:
    """Pairs of numbers that make no board are probably cells, which could belong to another."""
    is_faulty = any(isinstance(entry, PuzzleError) for entry in claim.entries)
    if is_faulty and re.compile(PAIRS).fullmatch(source.text, claim.start, claim.end):
        return claim._replace(asides=[*claim.asides, source.part(claim.start, claim.end)])
    return claim


def _drawings(source: Text, options: ReadOptions) -> Iterator[Claim]:
    if "+" in source.text:
        from carom.formats.grids import drawing

        legend = legend_of(options.rules, options.letters)
        yield from drawing.claims(source, legend, is_named=options.format == "drawing")


def _literals(source: Text, options: ReadOptions) -> Iterator[Claim]:
    if not any(bracket in source.text for bracket in "[{("):
        return
    from carom.formats.grids import literal
    from carom.formats.json.syntax import check_depth

    if re.search(r"[\[{]\s*[\[{]\s*[\[{]\s*[\[{]", source.text):
        check_depth(source)
    legend = legend_of(options.rules, options.letters)
    yield from literal.claims(source, legend, is_named=options.format in LANGUAGES)


def _plain_rows(source: Text, options: ReadOptions) -> Iterator[Claim]:
    legend = legend_of(options.rules, options.letters)
    if source.text.strip(" \t\n,[]"):
        found = blocks.find(source, legend)
        yield from (_claim_of(block, legend) for block in found if block.is_board(legend))


def _claim_of(block: blocks.Block, legend: Legend) -> Claim:
    return Claim(*block.span, [attempt(_read_block, block, legend)], block.asides)


def _read_block(block: blocks.Block, legend: Legend) -> Puzzle:
    puzzle = grid.read(block.grid(legend), legend)
    block.check_size(puzzle.board.rows, puzzle.board.cols)
    is_one_row = len(block.lines) == 1 and puzzle.board.rows == 1
    if is_one_row and re.match(r"\s*[\[{]\s*\d", block.lines[0].body):
        cause = Message(
            "this flat list does not show where its rows end", hint=Message("write a list of rows")
        )
        raise block.source.error(block.lines[0].start, cause)
    return puzzle
