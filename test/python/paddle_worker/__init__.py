"""The child process that runs Paddle on behalf of `harness.jobs`."""

# Loaded first, so that `harness.paddle_names` hands the real modules to cases.
import paddle

paddle.enable_static()
