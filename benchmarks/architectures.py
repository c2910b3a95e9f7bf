"""Exports a network of Paddle's toolkits. It runs under Paddle's interpreter.

usage: architectures.py PACKAGES NAME FOLDER
"""

import importlib.abc
import importlib.machinery
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

CLASSES = 19


class _StandIns(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Takes the place of what the toolkits import to train and to read data."""

    def __init__(self, names: Sequence[str] | None = None) -> None:
        self.names = names

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if self.names is not None and name not in self.names:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> Any:
        return MagicMock(__path__=[], __spec__=spec)

    def exec_module(self, module: ModuleType) -> None:
        pass


def classifier(name: str) -> Callable[[], Any]:
    def build() -> Any:
        from ppcls.arch import backbone

        return getattr(backbone, name)(class_num=1000)

    return build


def segformer() -> Any:
    from paddleseg import models

    return models.SegFormer(CLASSES, models.backbones.MixVisionTransformer_B0(), 256)


def pp_liteseg() -> Any:
    from paddleseg import models

    return models.PPLiteSeg(
        CLASSES,
        models.backbones.STDC1(),
        arm_out_chs=[32, 64, 128],
        seg_head_inter_chs=[32, 64, 64],
    )


def pp_yoloe() -> Any:
    """The backbone and the neck of PP-YOLOE-s. Not every peer can run its head."""
    import paddle
    from ppdet.modeling import backbones, necks

    size = {"width_mult": 0.5, "depth_mult": 0.33}
    backbone = backbones.CSPResNet(return_idx=[1, 2, 3], use_large_stem=True, **size)
    neck = necks.CustomCSPPAN(
        [128, 256, 512], [768, 384, 192], act="swish", spp=True, **size
    )

    class Features(paddle.nn.Layer):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.backbone, self.neck = backbone, neck

        def forward(self, x: Any) -> Any:
            return self.neck(self.backbone({"image": x}))

    network = Features()
    for layer in network.sublayers():
        if hasattr(layer, "convert_to_deploy"):
            layer.convert_to_deploy()
    return network


# Each network, and the side of its pictures.
ARCHITECTURES: dict[str, tuple[Callable[[], Any], int]] = {
    "deit_tiny": (classifier("DeiT_tiny_patch16_224"), 224),
    "pvt_v2_b0": (classifier("PVT_V2_B0"), 224),
    "mobilevit_xxs": (classifier("MobileViT_XXS"), 256),
    "convnext_tiny": (classifier("ConvNeXt_tiny"), 224),
    "mixnet_s": (classifier("MixNet_S"), 224),
    "segformer_b0": (segformer, 512),
    "pp_liteseg": (pp_liteseg, 512),
    "pp_yoloe_s": (pp_yoloe, 416),
}


def export(packages: Path, name: str, folder: Path) -> None:
    import paddle

    sys.path += [str(packages), str(packages / "paddleclas")]
    # The last would take a stand-in for one of its optional packages.
    unused = ["ppdet.engine", "ppdet.metrics", "ppdet.slim", "requests"]
    sys.meta_path.insert(0, _StandIns(unused))
    sys.meta_path.append(_StandIns())
    build, side = ARCHITECTURES[name]
    network = build()
    del sys.meta_path[-1]
    network.eval()
    signature = [paddle.static.InputSpec([1, 3, side, side], name="x")]
    traced = paddle.jit.to_static(network, signature, full_graph=True)
    paddle.jit.save(traced, str(folder / "inference"))


if __name__ == "__main__":
    export(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
