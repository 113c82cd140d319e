"""Run a network's linear layers in signed bytes, which a processor with VNNI multiplies twice as fast as bfloat16."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

STEPS = 126  # not 127, which rounding in bfloat16 could carry past a byte


class ByteLinear(nn.Module):
    """Each row of the input has a scale of its own, so that no row depends on the rest of its batch.

    A few inputs of a transformer are always large, and would leave the others no precision. `peaks`, each input's
    largest value on some text, moves half of that range into the weights.
    """

    def __init__(self, linear: nn.Linear, peaks: Tensor) -> None:
        super().__init__()
        number_type = linear.weight.dtype
        self._damping = peaks.float().clamp(min=float(peaks.median())).rsqrt().to(number_type)
        weight = linear.weight.detach().float() / self._damping
        self._scale = (weight.abs().amax(dim=1) / STEPS).to(number_type)
        self._weight = (weight / self._scale[:, None]).round().to(torch.int8).T.contiguous()
        self._bias = torch.zeros_like(self._scale) if linear.bias is None else linear.bias.detach()

    def forward(self, states: Tensor) -> Tensor:
        rows = states.reshape(-1, states.shape[-1]) * self._damping
        scale = rows.abs().amax(dim=1, keepdim=True).clamp_(min=1e-9) / STEPS
        sums = torch._int_mm(rows.div_(scale).round_().to(torch.int8), self._weight).to(rows.dtype).mul_(scale)
        return torch.addcmul(self._bias, sums, self._scale, out=sums).unflatten(0, states.shape[:-1])


def use_bytes(layers: nn.Module, read_some_text: Callable[[], object]) -> None:
    """Replace the linear layers, where that is faster. `read_some_text` must run each of them once."""
    if not torch.cpu._is_vnni_supported():
        return
    peaks: dict[nn.Module, Tensor] = {}
    for linear in layers.modules():
        if isinstance(linear, nn.Linear):
            linear.register_forward_pre_hook(lambda own, inputs: peaks.update({own: inputs[0].abs().amax(dim=(0, 1))}))
    read_some_text()
    for parent in list(layers.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, ByteLinear(child, peaks[child]))
