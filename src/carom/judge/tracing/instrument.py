"""Rewrites a program so that it logs what it puts in and takes from any container.

It also logs each call of a recursive function, and each operand of each condition. Nothing here
knows which container is the search's queue. `searches.py` finds that out from the log.
"""

import re
from collections import defaultdict
from typing import Literal, NamedTuple

from tree_sitter import Node

from carom.judge.source import Source
from carom.judge.tracing import syntax
from carom.judge.tracing.syntax import descendants, enclosing, field, text_of

Kind = Literal["put", "take", "call", "test"]

PUT_METHODS = {
    *("append", "appendleft", "put", "put_nowait", "add", "addFirst", "addLast", "unshift"),
    *("push", "push_back", "push_front", "pb", "offer", "offerFirst", "offerLast"),
    *("enqueue", "insert", "heappush", "heap_push", "heapPush"),
}
EMPLACE_METHODS = {"emplace", "emplace_back", "emplace_front", "eb"}
TAKE_METHODS = {
    *("pop", "popleft", "popLeft", "shift", "dequeue", "get", "get_nowait", "heappop", "heapPop"),
    *("poll", "pollFirst", "pollLast", "remove", "removeFirst", "removeLast", "take"),
    *("peek", "peekFirst", "front", "top", "back", "heap_pop"),
}
WATCH = {"python": "_carom.", "js": "$caromWatch.", "java": "carom.Watch.", "cpp": "carom_watch::"}
NO_SPAN = range(0)


class Site(NamedTuple):
    """A place that logs. `loop` and `function` are the offsets of those that it lies in."""

    kind: Kind
    name: str  # of the container or the function
    line: int
    offset: int
    loop: range
    function: range


class Instrumented(NamedTuple):
    source: Source
    sites: list[Site]


def instrument(source: Source) -> Instrumented:
    rewriter = _Rewriter(source)
    return Instrumented(source._replace(text=rewriter.rewritten()), rewriter.sites)


class _Rewriter:
    def __init__(self, source: Source) -> None:
        self.language, self.data = source.language, source.text.encode()
        self.watch = WATCH[source.language]
        self.nodes = list(descendants(syntax.parse(source.text, source.language)))
        self.sites: list[Site] = []
        # By offset, the text to put before and after nodes, each with the size of its node.
        self.openings: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self.closings: dict[int, list[tuple[int, str]]] = defaultdict(list)

        functions = (node for node in self.nodes if node.type in syntax.FUNCTIONS)
        self.own_functions = set(map(syntax.name_of_function, functions))
        steps = [node for node in self.nodes if self._is_increment(node)]
        self.counters = {_last_name(field(n, "argument", "left") or n) for n in steps}
        in_bodies = (n for n in steps if not n.parent or n.parent.type not in syntax.LOOPS)
        self.tails = {_last_name(field(n, "argument", "left") or n) for n in in_bodies}

    def rewritten(self) -> str:
        for node in self.nodes:
            self._watch_puts(node)
        filled = {site.name for site in self.sites}
        for node in self.nodes:
            self._watch_takes(node, filled)
            self._watch_loop(node)
            self._watch_recursion(node)
            self._watch_condition(node)

        pieces, done = [], 0
        for at in sorted(self.openings.keys() | self.closings.keys()):
            pieces.append(self.data[done:at].decode())
            pieces += reversed(_outer_first(self.closings[at]))
            pieces += _outer_first(self.openings[at])
            done = at
        return "".join([*pieces, self.data[done:].decode()])

    def _watch_puts(self, node: Node) -> None:
        if call := syntax.invocation_of(node):
            self._watch_put_by_call(node, call)
        left, right = field(node, "left"), field(node, "right")
        if not (left and right):
            return
        if node.type in syntax.ASSIGNMENTS and left.type in syntax.SUBSCRIPTS:
            table, index = syntax.table_and_index(left)
            is_flat = table and table.type not in syntax.SUBSCRIPTS
            if is_flat and self.tails.intersection(re.findall(r"\w+", text_of(index))):
                self._put(right, table, f"carom_watch::Plain<decltype({text_of(left)})>")
        elif node.type == "augmented_assignment" and right.type in ("list", "list_comprehension"):
            self._log(right, "put_each", self._site("put", _last_name(left), right))

    def _watch_put_by_call(self, node: Node, call: syntax.Invocation) -> None:
        owner, name, arguments = call
        is_typed = self.language in ("cpp", "java")
        item = f"carom_watch::Item<decltype({text_of(owner)})>"
        if name == "heappush" and len(arguments) == 2:
            self._put(arguments[1], arguments[0])
        elif not (owner and arguments) or (self.language == "cpp" and name in self.own_functions):
            return
        elif name in EMPLACE_METHODS and self.language == "cpp":
            site = self._site("put", _last_name(owner), node)
            opening = f"carom_watch::put<{item}>({site}, carom_watch::make<{item}>("
            self._surround(arguments[0], opening, "))", last=arguments[-1])
        elif name == "extend" and not is_typed:
            self._log(arguments[0], "put_each", self._site("put", _last_name(owner), node))
        elif name in PUT_METHODS and (len(arguments) == 1 or self.language == "js"):
            for argument in arguments:
                if argument.type == "spread_element":
                    site = self._site("put", _last_name(owner), node)
                    self._log(argument.named_children[0], "put_each", site)
                elif not (name == "insert" and self.language == "cpp"):
                    self._put(argument, owner, item)

    def _put(self, value: Node, container: Node | None, cpp_type: str = "") -> None:
        """C++ needs the type, since the value may be a list in braces."""
        site = self._site("put", _last_name(container), value)
        self._log(value, f"put<{cpp_type}>" if self.language == "cpp" else "put", site)

    def _watch_takes(self, node: Node, filled: set[str]) -> None:
        container, call = None, syntax.invocation_of(node)
        if call and call.name == "heappop" and call.arguments:
            container = call.arguments[0]
        elif call and call.name in TAKE_METHODS:
            is_unused = node.parent and node.parent.type == "expression_statement"
            is_void = self.language == "cpp" and call.name == "pop"
            if not (is_unused or is_void) and all(map(self._is_head, call.arguments)):
                container = call.owner
        elif node.type in syntax.SUBSCRIPTS and not _is_written(node):
            table, index = syntax.table_and_index(node)
            is_flat = table and table.type not in syntax.SUBSCRIPTS
            if is_flat and index and _last_name(table) in filled and self._is_head(index):
                container = table
        if container:
            self._log(node, "take", self._site("take", _last_name(container), node))

    def _is_head(self, index: Node) -> bool:
        """Whether that index could point to the front of a queue."""
        is_argument = index.parent and index.parent.type == "argument_list"
        if is_argument and text_of(index) in ("0", "-1"):
            return True
        is_simple = re.fullmatch(r"(?:\+\+)?[\w.]+(?:\+\+)?", text_of(index))
        return bool(is_simple) and _last_name(index) in self.counters

    def _watch_loop(self, node: Node) -> None:
        """A loop over a list takes each of its items."""
        items, body = field(node, "right", "value"), field(node, "body")
        if not (node.type in syntax.LOOPS and items and body and items.type == "identifier"):
            return
        if self.language == "js" and text_of(field(node, "operator")) != "of":
            return
        site = self._site("take", text_of(items), items)
        if self.language in ("python", "js"):
            self._log(items, "take_each", site)
            return
        names = ", ".join(syntax.names_in(node))
        value = f"std::make_tuple({names})" if self.language == "cpp" else names
        self._surround(body, f"{{ {self.watch}take({site}, {value}); ", " }")

    def _watch_recursion(self, node: Node) -> None:
        body = field(node, "body")
        if node.type not in syntax.FUNCTIONS or not body:
            return
        name, calls = syntax.name_of_function(node), map(syntax.invocation_of, descendants(body))
        if not any(call and call.name == name and _is_own(call.owner) for call in calls):
            return
        site, names = self._site("call", name, node), ", ".join(syntax.parameters_of(node))
        if self.language == "python":
            indent = self.data[node.start_byte - node.start_point[1] : node.start_byte].decode()
            self._surround(node, f"@{self.watch}calls({site})\n{indent}", "")
        elif self.language == "cpp" and names:
            self._surround(body, f"{{ {self.watch}Call carom_call_({site}, {names}); ", " }")
        elif text_of(body).startswith("{"):
            values = f"new Object[] {{{names}}}" if self.language == "java" else names
            opening = f"{{ {self.watch}enter({site}, {values}); try "
            self._surround(body, opening, f" finally {{ {self.watch}leave({site}); }} }}")

    def _watch_condition(self, node: Node) -> None:
        condition = syntax.parts_of(node)[0] if node.type == "if_clause" else None
        if node.type in ("if_statement", "elif_clause", *syntax.LOOPS):
            condition = field(node, "condition")
        for operand in syntax.operands_of(condition) if condition else ():
            # Java reasons about constants and patterns, and would reject them inside a call.
            is_special = re.search(r"^(?:true|True|1|;)$|\binstanceof\b", text_of(operand))
            if not is_special and operand.type != "declaration":
                truth = "!!" if self.language == "cpp" else ""
                site = self._site("test", "", operand)
                self._surround(operand, f" {self.watch}test({site}, {truth}(", "))")

    def _site(self, kind: Kind, name: str, node: Node) -> int:
        spans = (enclosing(node, types) for types in (syntax.LOOPS, syntax.FUNCTIONS))
        loop, function = (range(n.start_byte, n.end_byte) if n else NO_SPAN for n in spans)
        self.sites.append(
            Site(kind, name, node.start_point[0] + 1, node.start_byte, loop, function)
        )
        return len(self.sites) - 1

    def _log(self, node: Node, method: str, site: int) -> None:
        self._surround(node, f" {self.watch}{method}({site}, ", ")")
        if self.language == "python" and node.type == "expression_list":  # a tuple without brackets
            self._surround(node, "(", ")")
        if node.type == "generator_expression":  # Its brackets are those of the call.
            self.openings[node.start_byte].insert(-1, (_size(node), "("))
            self.closings[node.end_byte].insert(-1, (_size(node), ")"))

    def _surround(self, node: Node, opening: str, closing: str, last: Node | None = None) -> None:
        end = (last or node).end_byte
        self.openings[node.start_byte].append((end - node.start_byte, opening))
        self.closings[end].append((end - node.start_byte, closing))

    @staticmethod
    def _is_increment(node: Node) -> bool:
        is_step = node.type in syntax.INCREMENTS | syntax.ASSIGNMENTS
        return is_step and bool(re.search(r"\+\+|\+=\s*1$", text_of(node)))


def _outer_first(insertions: list[tuple[int, str]]) -> list[str]:
    return [text for _, text in sorted(insertions, key=lambda insertion: -insertion[0])]


def _size(node: Node) -> int:
    return node.end_byte - node.start_byte


def _last_name(node: Node | None) -> str:
    """`queue` for `this.queue`, and for `queue[level]`."""
    names = re.findall(r"[^\W\d]\w*", text_of(node).partition("[")[0])
    return names[-1] if names else ""


def _is_own(owner: Node | None) -> bool:
    return text_of(owner) in ("", "self", "this")


def _is_written(node: Node) -> bool:
    """Whether the node is, or is a part of, the target of an assignment."""
    assignment = enclosing(node, syntax.ASSIGNMENTS | syntax.INCREMENTS)
    target = assignment and (field(assignment, "left") or assignment)
    return bool(target and target.start_byte <= node.start_byte < target.end_byte)
