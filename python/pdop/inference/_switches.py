"""The methods of Paddle's `Config` that choose a device or tune its executor."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import NoReturn, TypeVar

from ._types import InferenceError, PrecisionType

T = TypeVar("T")


def _ignore(self: object, /, *arguments: object, **options: object) -> None:
    """Tunes Paddle's executor, and has no effect on PdOp."""


def _refuse(device: str) -> Callable[..., NoReturn]:
    def method(self: object, /, *arguments: object, **options: object) -> NoReturn:
        """Is an error: PdOp runs on the CPU only."""
        raise InferenceError(f"PdOp runs on the CPU only, and cannot use {device}")

    return method


def _answer(value: T) -> Callable[[object], T]:
    return lambda self: value


def _turn(switch: str, *, on: bool) -> Callable[..., None]:
    def method(self: "Switches", /, *arguments: object, **options: object) -> None:
        """Is remembered, but has no effect on PdOp."""
        self._switches[switch] = on

    return method


def _set(switch: str) -> Callable[..., None]:
    def method(self: "Switches", x: bool = True) -> None:
        """Is remembered, but has no effect on PdOp."""
        self._switches[switch] = bool(x)

    return method


def _get(switch: str, *, default: bool = False) -> Callable[["Switches"], bool]:
    return lambda self: self._switches.get(switch, default)


class XpuConfig(SimpleNamespace):
    """Settings of an accelerator that PdOp cannot use."""


class PassBuilder:
    """Paddle's list of passes. PdOp runs none of them, so it stays empty."""

    append_analysis_pass = append_pass = delete_pass = insert_pass = _ignore
    set_passes = turn_on_debug = _ignore
    debug_string = _answer("")

    def all_passes(self) -> list[str]:
        return []

    analysis_passes = all_passes


class Switches:
    """Each method is listed, so that a misspelt one is an AttributeError."""

    def __init__(self) -> None:
        self._switches: dict[str, bool] = {}

    # Asking for an accelerator.
    enable_use_gpu = _refuse("a GPU")
    enable_tensorrt_engine = enable_tensorrt_dla = _refuse("TensorRT on a GPU")
    collect_shape_range_info = _refuse("TensorRT on a GPU")
    enable_xpu = _refuse("an XPU")
    enable_ipu = load_ipu_config = _refuse("an IPU")
    enable_custom_device = _refuse("a custom device")

    # Questions about accelerators, with the answers of Paddle's CPU build.
    use_gpu = use_xpu = _answer(False)
    gpu_device_id = xpu_device_id = _answer(0)
    memory_pool_init_size_mb = _answer(100)
    fraction_of_gpu_memory_for_pool = _answer(0.0)
    tensorrt_engine_enabled = tensorrt_dla_enabled = _answer(False)
    tensorrt_dynamic_shape_enabled = tuned_tensorrt_dynamic_shape = _answer(False)
    tensorrt_explicit_quantization_enabled = _answer(False)
    tensorrt_inspector_enabled = tensorrt_varseqlen_enabled = _answer(False)
    trt_allow_build_at_runtime = shape_range_info_collected = _answer(False)
    tensorrt_optimization_level = _answer(3)
    tensorrt_precision_mode = _answer(PrecisionType.Float32)
    shape_range_info_path = _answer("")

    def xpu_config(self) -> XpuConfig:
        return XpuConfig()

    # Tuning an accelerator that is not in use.
    disable_gpu = enable_low_precision_io = exp_enable_use_cutlass = _ignore
    exp_disable_mixed_precision_ops = exp_enable_mixed_precision_ops = _ignore
    exp_sparse_conv_using_buffer = _ignore
    set_xpu_config = set_xpu_device_id = set_ipu_config = set_ipu_custom_info = _ignore
    enable_tensorrt_explicit_quantization = enable_tensorrt_inspector = _ignore
    enable_tensorrt_memory_optim = enable_tensorrt_varseqlen = _ignore
    enable_tuned_tensorrt_dynamic_shape = set_trt_dynamic_shape_info = _ignore
    exp_disable_tensorrt_dynamic_shape_ops = exp_disable_tensorrt_ops = _ignore
    exp_disable_tensorrt_subgraph = exp_specify_tensorrt_subgraph_precision = _ignore
    mark_trt_engine_outputs = set_tensorrt_optimization_level = _ignore

    # Paddle's engines for the CPU.
    enable_onednn = enable_mkldnn = _turn("onednn", on=True)
    disable_onednn = disable_mkldnn = _turn("onednn", on=False)
    onednn_enabled = mkldnn_enabled = _get("onednn", default=True)
    enable_onednn_int8 = enable_mkldnn_int8 = _turn("int8", on=True)
    onednn_int8_enabled = mkldnn_int8_enabled = _get("int8")
    enable_onednn_bfloat16 = enable_mkldnn_bfloat16 = set_bfloat16_op = _ignore
    set_onednn_cache_capacity = set_mkldnn_cache_capacity = _ignore
    disable_onednn_fc_passes = disable_mkldnn_fc_passes = _ignore
    set_onednn_op = set_mkldnn_op = _ignore
    enable_onnxruntime = disable_onnxruntime = enable_ort_optimization = _ignore
    enable_openvino_engine = enable_cinn = _ignore
    onnxruntime_enabled = openvino_engine_enabled = _answer(False)

    # Paddle's passes, executor and logs.
    switch_ir_optim = _set("ir_optim")
    ir_optim = _get("ir_optim", default=True)
    enable_new_ir = _set("new_ir")
    new_ir_enabled = _get("new_ir")
    switch_specify_input_names = _set("input_names")
    specify_input_name = _get("input_names")
    disable_glog_info = _turn("quiet", on=True)
    glog_info_disabled = _get("quiet")
    switch_use_feed_fetch_ops = _ignore
    use_feed_fetch_ops_enabled = _answer(False)
    delete_pass = enable_custom_passes = set_optimization_level = _ignore
    enable_memory_optim = enable_new_executor = _ignore
    enable_save_optim_model = use_optimized_model = _ignore
    enable_profile = switch_ir_debug = _ignore

    def pass_builder(self) -> PassBuilder:
        return PassBuilder()
