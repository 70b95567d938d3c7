"""Real models, as they are written for torch."""

import types
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
import safetensors.torch
import torch
from click.testing import CliRunner

import bench.models
import reference_impl
from flowcheck.cli import main

MODELS = Path(bench.models.__file__).parent


def written_for(t, name):
    """A model's file, with only its imports changed."""
    source = (MODELS / f"{name}.py").read_text()
    source = source.replace("import torch\n", f"import {t.__name__} as torch\n")
    for statement in ("import {}.", "from {}"):
        source = source.replace(statement.format("torch"), statement.format(t.__name__))
    module = types.ModuleType(__name__)
    exec(source, vars(module))
    return module


@pytest.mark.parametrize("name", ["mobilenet", "gpt", "lstm_tagger", "gan"])
def test_each_layer_trains_as_on_torch(name):
    result = CliRunner().invoke(main, ["model", name, "--steps", "2"])
    assert result.exit_code == 0, result.output


def test_a_whole_training_loop_follows_torch():
    tokens = np.random.default_rng(0).integers(0, 32, (12, 4, 16))
    start = {}

    def losses(t):
        gpt = written_for(t, "gpt")
        model = gpt.GPT(gpt.Config(32, context=16, layers=2, width=32, dropout=0.0))
        for name, values in model.state_dict().items():
            values.copy_(t.tensor(start.setdefault(name, values.numpy().copy())))
        optimizer = t.optim.AdamW(model.parameters(), eps=1e-6)
        scheduler = t.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=len(tokens))
        for batch in t.tensor(tokens):
            optimizer.zero_grad()
            loss = gpt.next_token_loss(model(batch), batch)
            loss.backward()
            norm = t.nn.utils.clip_grad_norm_(model.parameters(), 0.5)
            optimizer.step()
            scheduler.step()
            yield loss.item(), norm.item()

    np.testing.assert_allclose(list(losses(reference_impl)), list(losses(torch)), rtol=1e-4)


def test_resnet50_with_published_weights_gives_torchs_logits():
    try:
        path = huggingface_hub.hf_hub_download("timm/resnet50.a1_in1k", "model.safetensors")
    except huggingface_hub.errors.LocalEntryNotFoundError as error:
        pytest.skip(f"the model hub cannot be reached: {error}")
    coarse = np.random.default_rng(0).standard_normal((2, 3, 28, 28), np.float32)
    images = coarse.repeat(8, 2).repeat(8, 3)

    def logits(t, load):
        model = written_for(t, "resnet50").ResNet50().eval()
        model.load_state_dict(load(path))
        with t.no_grad():
            return model(t.tensor(images)).numpy()

    ours = logits(reference_impl, reference_impl.load)
    theirs = logits(torch, safetensors.torch.load_file)
    assert theirs.std() > 0.5
    np.testing.assert_allclose(ours, theirs, atol=1e-4)
