"""Drawing a module through Graphviz."""

import itertools
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlir import ir

from .._error import Error
from . import _native
from .arrays import constant_value, find_dtype
from .files import write_atomically
from .handles import Op, checked_root
from .layouts import find_layouts, is_constant
from .shapes import Shapes

_RENDERED = (".pdf", ".png", ".svg")
_FILLS = {None: "#ffffff", "NCHW": "#fde7c8", "NHWC": "#d6e8fa"}
_MAX_LINE = 120
_MAX_ELEMENTS_SHOWN = 4


def to_dot(root: ir.Module | Op) -> str:
    """Returns the graph of a module or a function in Graphviz's language.

    Each op shows its layer, its constant operands, and each result's symbolic shape
    and layout. A region is a cluster.
    """
    container = checked_root(root)
    _native.verify(container)
    ops = [container, *_native.nested_ops(container)]
    functions = [op for op in ops if op.name == "func.func"]
    if not functions:
        raise Error(f"there is no func.func to draw in this {container.name}")
    graph = _Graph()
    for function in functions:
        with graph.cluster("@" + _text_of(function.attributes["sym_name"])):
            _FunctionDrawer(graph, function).draw()
    return graph.finish()


def draw(root: ir.Module | Op, path: str | os.PathLike[str]) -> None:
    """Writes the graph as `.dot`, or through Graphviz as `.svg`, `.png` or `.pdf`."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in (".dot", ".gv", *_RENDERED):
        raise Error(f"cannot draw {path}: the suffix must be .dot, .svg, .png or .pdf")
    contents = to_dot(root).encode()
    if suffix in _RENDERED:
        program = shutil.which("dot")
        if program is None:
            raise Error(
                f"cannot draw {path}: Graphviz's `dot` is not on PATH. "
                "Install the package graphviz, or write a .dot file"
            )
        command = [program, f"-T{suffix[1:]}"]
        tool = subprocess.run(command, input=contents, capture_output=True)
        if tool.returncode != 0:
            problem = tool.stderr.decode(errors="replace").strip()
            raise Error(f"cannot draw {path}: `dot` failed: {problem}")
        contents = tool.stdout
    write_atomically(path, contents)


def _text_of(string: ir.StringAttr) -> str:
    return str(string.value_bytes.decode(errors="replace"))


def _quote(*lines: str) -> str:
    """A label that shows `lines` as they are, whatever they hold."""

    def escape(line: str) -> str:
        line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
        if len(line) > _MAX_LINE:
            line = f"{line[: _MAX_LINE // 2]} ... {line[-_MAX_LINE // 2 :]}"
        # Graphviz expands both its own escapes and HTML's entities.
        return line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")

    return '"' + "\\n".join(escape(line) for line in lines if line) + '"'


class _Graph:
    """DOT text. Identifiers are numbers, so names reach it only as labels."""

    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._depth = 1
        self._lines = [
            "digraph {",
            '  graph [fontname="Helvetica", fontsize=11, labeljust=l, ranksep=0.3];',
            '  node [fontname="Helvetica", fontsize=10, shape=box];',
        ]
        # An edge inside a cluster would pull its ends into it.
        self._edges: list[str] = []

    def node(self, lines: list[str], fill: str, *, is_op: bool) -> str:
        name = f"n{next(self._numbers)}"
        style = "filled" if is_op else "filled,rounded"
        label = _quote(*lines)
        self._add(f'{name} [label={label}, style="{style}", fillcolor="{fill}"];')
        return name

    def edge(self, source: str, target: str) -> None:
        self._edges.append(f"  {source} -> {target};")

    @contextmanager
    def cluster(self, label: str) -> Iterator[None]:
        self._add(f"subgraph cluster_{next(self._numbers)} {{")
        self._depth += 1
        self._add(f'label={_quote(label)}; color="#909090";')
        yield
        self._depth -= 1
        self._add("}")

    def finish(self) -> str:
        return "\n".join([*self._lines, *self._edges, "}", ""])

    def _add(self, line: str) -> None:
        self._lines.append("  " * self._depth + line)


class _FunctionDrawer:
    def __init__(self, graph: _Graph, function: ir.Operation) -> None:
        self._graph = graph
        self._function = function
        self._layouts = find_layouts(function)
        self._nodes: dict[ir.Value, str] = {}
        self._uses: list[tuple[ir.Value, str]] = []
        try:
            self._shapes: Shapes | None = Shapes(function)
        except Error:
            # The picture may be how the user looks for that contradiction.
            self._shapes = None

    def draw(self) -> None:
        for number, block in enumerate(self._function.regions[0].blocks):
            for index, argument in enumerate(block.arguments):
                name = "" if number else self._name("arg_attrs", index)
                self._nodes[argument] = self._port(name or f"arg{index}", argument)
            for op in block:
                if op.operation.name != "func.return":
                    self._draw_op(op.operation)
                    continue
                for index, value in enumerate(op.operands):
                    name = self._name("res_attrs", index) or f"result{index}"
                    self._uses.append((value, self._port(name, value)))
        for value, user in self._uses:
            if value in self._nodes:
                self._graph.edge(self._nodes[value], user)

    def _draw_op(self, op: ir.Operation) -> None:
        if _native.is_constant(op):
            return
        name = op.name.removeprefix("pd_op.")
        operands = list(op.operands)
        if op.name == "pd_op.fused":
            # Its result is that of its last op.
            *body, terminator = op.regions[0].blocks[0]
            with self._graph.cluster(name):
                for inner in body:
                    self._draw_op(inner.operation)
            if terminator.operands[0] in self._nodes:
                self._nodes[op.result] = self._nodes[terminator.operands[0]]
        elif len(op.regions) == 0:
            self._op_node(op, operands)
        else:
            with self._graph.cluster(name):
                self._draw_regions(op, operands)

    def _draw_regions(self, op: ir.Operation, operands: list[ir.Value]) -> None:
        titles = {"pd_op.if": ["then", "else"], "pd_op.while": ["body"]}.get(op.name)
        is_loop = op.name == "pd_op.while"
        exits = []
        for number, region in enumerate(op.regions):
            with self._graph.cluster(titles[number] if titles else f"region {number}"):
                for block in region.blocks:
                    for index, argument in enumerate(block.arguments):
                        self._nodes[argument] = self._port(f"arg{index}", argument)
                        if is_loop:
                            self._uses.append((operands.pop(1), self._nodes[argument]))
                    if len(block.operations) == 0:
                        continue
                    *body, last = (inner.operation for inner in block)
                    for inner in body:
                        self._draw_op(inner)
                    exits.append(self._op_node(last, list(last.operands)))
        node = self._op_node(op, operands)
        for source in exits:
            self._graph.edge(source, node)

    def _op_node(self, op: ir.Operation, operands: list[ir.Value]) -> str:
        lines = [op.name.removeprefix("pd_op."), _native.layer_name(op)]
        lines += [self._describe_constant(v) for v in operands if is_constant(v)]
        used = [result for result in op.results if list(result.uses)]
        shown = used or list(op.results)[:1]
        lines += ["→ " + self._describe(result) for result in shown]
        layout = self._layouts.get(shown[0]) if shown else None
        node = self._graph.node(lines, _FILLS[layout], is_op=True)
        self._nodes.update(dict.fromkeys(op.results, node))
        self._uses += [(operand, node) for operand in operands]
        return node

    def _port(self, name: str, value: ir.Value) -> str:
        fill = _FILLS[self._layouts.get(value)]
        return self._graph.node([name, self._describe(value)], fill, is_op=False)

    def _name(self, attribute: str, index: int) -> str:
        if attribute not in self._function.attributes:
            return ""
        for entry in ir.DictAttr(self._function.attributes[attribute][index]):
            if entry.name == "pd_op.name" and ir.StringAttr.isinstance(entry.attr):
                return _text_of(ir.StringAttr(entry.attr))
        return ""

    def _describe(self, value: ir.Value) -> str:
        if not ir.RankedTensorType.isinstance(value.type):
            return str(value.type)
        if self._shapes is not None:
            extents = list(map(str, self._shapes[value]))
        else:
            extents = ["?" if n < 0 else str(n) for n in value.type.shape]
        text = f"{value.type.element_type}[{', '.join(extents)}]"
        return f"{text} {self._layouts[value]}" if value in self._layouts else text

    def _describe_constant(self, value: ir.Value) -> str:
        op = value.owner.operation
        if op.name == "pd_op.parameter":
            return f"{_text_of(op.attributes['name'])}: {self._describe(value)}"
        if find_dtype(value) is not None and _is_short(value.type):
            try:
                array = constant_value(value)
            except Error:
                array = None
            if array is not None:
                return "[" + ", ".join(map(str, array.flat)) + "]"
        return f"constant {self._describe(value)}"


def _is_short(tensor: ir.RankedTensorType) -> bool:
    return bool(tensor.rank <= 1 and sum(tensor.shape) <= _MAX_ELEMENTS_SHOWN)
