import pytest

torch = pytest.importorskip("torch")


@pytest.mark.parametrize("number_type", [torch.float32, torch.bfloat16])
def test_layers_in_bytes_agree_with_the_originals_even_with_one_large_input(monkeypatch, number_type):
    from relstore.vectors.bytewise import ByteLinear, use_bytes

    monkeypatch.setattr(torch.cpu, "_is_vnni_supported", lambda: True)
    torch.manual_seed(0)
    layers = torch.nn.Sequential(torch.nn.Linear(64, 32), torch.nn.Linear(32, 16, bias=False)).to(number_type)
    states = torch.randn(4, 9, 64).to(number_type)
    states[..., 0] *= 50
    with torch.inference_mode():
        exact = layers(states)
        use_bytes(layers, lambda: layers(states))
        rounded, alone = layers(states), layers(states[:1])
    assert all(isinstance(layer, ByteLinear) for layer in layers)
    assert torch.cosine_similarity(exact.float(), rounded.float(), dim=-1).min() > 0.99
    assert torch.equal(alone, rounded[:1])
