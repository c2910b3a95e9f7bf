"""What `paddle.inference` holds once it is patched."""

from types import ModuleType

from .. import inference
from .rebinding import replace_attributes

# The rest of the module, such as the conversion of models, runs nothing.
_RUNS_MODELS = [
    "DataType",
    "PlaceType",
    "PrecisionType",
    "Predictor",
    "PredictorPool",
    "Tensor",
    "create_predictor",
    "get_num_bytes_of_data_type",
]


class Config(inference.Config):
    """A toolkit that sets no number of threads has not chosen Paddle's one."""

    _default_threads = None


def take_over(module: ModuleType) -> None:
    names = {*_RUNS_MODELS, *(set(inference.__all__) - vars(module).keys())}
    replacements = {name: getattr(inference, name) for name in names}
    replace_attributes(module, replacements | {"Config": Config})
