"""Properties of --pd-auto-layout, on seeded graphs and on published models."""

import itertools
import re
import subprocess
from functools import cache

import numpy as np
import pytest
from mlir import ir

import pdop
from harness.comparison import assert_matches
from harness.symbolic import run_passes
from layout_graphs import FULL, Writer, random_graph, transposed_bytes

# Each of these is one op, whose cost the search below can state.
SIMPLE = ["tanh", "cast", "add", "add", "softmax", "conv", "pool", "opaque"]
COMPOUND = ["bias", "lower_rank", "prelu", "gate", "drop_axis", "concat", "shuffle"]
EVERY_KIND = [*SIMPLE, *COMPOUND, "conv", "normalize"]

each_policy = pytest.mark.parametrize("policy", ["cpu", "paddle"])


@cache
def shared_context():
    context = ir.Context()
    context.enable_multithreading(False)
    return context


def transform(text, passes):
    module = ir.Module.parse(text, shared_context())
    run_passes(module, f"func.func({passes})")
    return module


def lay_out(text, policy):
    return str(transform(text, f"pd-auto-layout{{policy={policy}}}"))


def run_as_written(text, inputs):
    """Lowers first, so that the compiler's own layout pass finds nothing."""
    return pdop.compile(transform(text, "convert-pd-to-linalg"), "linalg")(*inputs)


@pytest.mark.parametrize("seed", range(12))
def test_results_do_not_change(seed):
    graph = random_graph(seed, 16, EVERY_KIND)
    text = Writer(graph).write()
    changed = lay_out(text, "paddle" if seed % 3 == 0 else "cpu")
    rng = np.random.default_rng(seed)
    inputs = [rng.standard_normal(FULL, np.float32) for _ in graph.inputs]
    expected = run_as_written(text, inputs)
    assert_matches(run_as_written(changed, inputs), expected, tolerance=1e-4)


@each_policy
def test_second_run_changes_nothing(policy):
    for seed in range(50):
        once = lay_out(Writer(random_graph(seed, 14, EVERY_KIND)).write(), policy)
        assert lay_out(once, policy) == once, f"seed {seed}"


@each_policy
def test_nhwc_graphs_gain_no_transposes(policy):
    kinds = [kind for kind in EVERY_KIND if kind != "shuffle"]
    texts = (Writer(random_graph(seed, 12, kinds)).write() for seed in range(200))
    in_nhwc = [text for text in texts if not re.search("NCHW|transpose", text)]
    assert len(in_nhwc) > 20
    for text in in_nhwc:
        assert "transpose" not in lay_out(text, policy)


def preference_cost(node, layout, graph):
    """Under Paddle's policy: twice the bytes of the op's input and output."""
    if node.kind == "pool" and node.axis % 2 == 1:
        assuming = [n for n in graph.nodes if n.kind in ("conv", "pool")]
        is_nhwc_model = all(n.layout == "NHWC" for n in assuming)
        return 4 * node.size * (layout == "NHWC" and not is_nhwc_model)
    return 4 * node.size * (node.kind in ("conv", "pool") and layout == "NCHW")


def labelling_cost(graph, layouts):
    needed = [{layout} for layout in layouts]
    for number, layout in graph.outputs:
        needed[number].add(layout)
    for node, layout in zip(graph.nodes, layouts, strict=True):
        for number in node.inputs:
            needed[number].add(layout)
    return sum(
        node.size * (len(both) - 1) + preference_cost(node, layout, graph)
        for node, layout, both in zip(graph.nodes, layouts, needed, strict=True)
    )


def test_cut_is_as_cheap_as_brute_force():
    improved = 0
    for seed in range(200):
        graph = random_graph(seed, 8, SIMPLE)
        choices = [[n.layout] if n.is_fixed else ["NCHW", "NHWC"] for n in graph.nodes]
        best = min(labelling_cost(graph, c) for c in itertools.product(*choices))
        improved += best < labelling_cost(graph, [n.layout for n in graph.nodes])

        # The pass keeps the order of ops, and this graph has no dead ones.
        result = lay_out(Writer(graph).write(), "paddle")
        assuming = [node for node in graph.nodes if node.kind in ("conv", "pool")]
        lines = re.findall(r"pd_op\.(?:conv2d|pool2d) .*", result)
        cost = transposed_bytes(result) + sum(
            preference_cost(node, "NHWC" if "NHWC" in line else "NCHW", graph)
            for node, line in zip(assuming, lines, strict=True)
        )
        assert cost == best, f"seed {seed}"
    assert improved > 100


@pytest.mark.parametrize(
    "name",
    [
        "lcnet_x0_25_textline_ori",
        "lcnet_x1_0_doc_ori",
        "ocrv5_mobile_det",
        "ocrv5_server_det",
        "ocrv6_medium_det",
        "ocrv6_tiny_det",
    ],
)
def test_models_transpose_only_at_their_ends(name, published_model, references):
    directory = published_model(name)
    if not (directory / "inference.pdiparams").exists():
        page = np.random.default_rng(0).standard_normal((1, 3, 224, 224), np.float32)
        directory = references.with_seeded_weights(directory, [page])
    module = pdop.load(directory)
    run_passes(module, "pd-graph-pipeline")
    text = module.operation.get_asm(large_elements_limit=0)
    assert all("NHWC" in op for op in re.findall(r"pd_op\.\w*(?:conv|pool)2d.*", text))

    explain = ["pd-opt", "--pd-auto-layout=remarks"]
    run = subprocess.run(
        explain, input=text, capture_output=True, text=True, check=True
    )
    remarks = re.findall(r"remark: (.*)", run.stderr)
    moving = [remark for remark in remarks if "it moves no data" not in remark]
    assert sum("function's argument" in remark for remark in moving) == 1
    assert sum("function's argument" not in remark for remark in moving) <= 1
