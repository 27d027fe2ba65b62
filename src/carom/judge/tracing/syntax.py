"""The few things that tracing needs to know about each language's syntax tree."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

GRAMMARS = {"python": "python", "js": "javascript", "cpp": "cpp", "java": "java"}

LOOPS = {
    *("while_statement", "for_statement", "do_statement"),
    *("for_in_statement", "enhanced_for_statement", "for_range_loop"),
}
FUNCTIONS = {
    *("function_definition", "function_declaration", "method_declaration"),
    *("method_definition", "function_expression", "arrow_function"),
}
SUBSCRIPTS = {"subscript", "subscript_expression", "array_access"}
ASSIGNMENTS = {"assignment", "assignment_expression"}
INCREMENTS = {"update_expression", "augmented_assignment", "augmented_assignment_expression"}


class Invocation(NamedTuple):
    """A call such as `owner.name(arguments)`."""

    owner: Node | None
    name: str
    arguments: list[Node]


def parse(text: str, language: str) -> Node:
    grammar = import_module(f"tree_sitter_{GRAMMARS[language]}")
    return Parser(Language(grammar.language())).parse(text.encode()).root_node


def text_of(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def field(node: Node, *names: str) -> Node | None:
    """The first of those fields that the node has. The grammars name one thing in several ways."""
    return next(filter(None, map(node.child_by_field_name, names)), None)


def parts_of(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def descendants(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order of the text."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.named_children)


def enclosing(node: Node, types: set[str]) -> Node | None:
    """The nearest node of those types above it, within its function."""
    above = node.parent
    while above and above.type not in types:
        above = None if above.type in FUNCTIONS else above.parent
    return above


def invocation_of(node: Node) -> Invocation | None:
    if node.type not in ("call", "call_expression", "method_invocation"):
        return None
    listed = field(node, "arguments")
    arguments = [listed] if listed and listed.type == "generator_expression" else parts_of(listed)
    callee = field(node, "function") or node
    name = field(callee, "attribute", "property", "field", "name") or callee
    return Invocation(field(callee, "object", "argument"), text_of(name), arguments)


def table_and_index(subscript: Node) -> tuple[Node | None, Node | None]:
    table = field(subscript, "value", "object", "array", "argument")
    index = field(subscript, "subscript", "index")
    return table, index or next(iter(parts_of(field(subscript, "indices"))), None)


def name_of_function(node: Node) -> str:
    declarator = field(node, "declarator")
    named = field(node, "name") or (declarator and field(declarator, "declarator"))
    if not named and node.parent and node.parent.type == "variable_declarator":
        named = field(node.parent, "name")
    return text_of(named)


def parameters_of(function: Node) -> list[str]:
    listed = field(field(function, "declarator") or function, "parameters", "parameter")
    parameters = [listed] if listed and listed.type == "identifier" else parts_of(listed)
    return [name for parameter in parameters for name in names_in(parameter)]


def names_in(declaration: Node) -> list[str]:
    """The variables that a parameter or a loop declares."""
    declared = field(declaration, "declarator", "name", "left") or declaration
    is_array = declared.type == "array_declarator"
    kinds = ("identifier", "shorthand_property_identifier_pattern")
    return [] if is_array else [text_of(n) for n in descendants(declared) if n.type in kinds]


def operands_of(condition: Node) -> Iterator[Node]:
    """The parts of a condition that `and` and `or` join."""
    inner = parts_of(condition)
    if condition.type in ("parenthesized_expression", "condition_clause", "expression_statement"):
        yield from operands_of(inner[0]) if len(inner) == 1 else ()
    elif text_of(field(condition, "operator")) in ("and", "or", "&&", "||"):
        for side in inner:
            yield from operands_of(side)
    else:
        yield condition
