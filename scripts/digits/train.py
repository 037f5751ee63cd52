"""Trains the network that reads a tile's number. docs/contributing/images.md tells how."""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from samples import HEIGHT, WIDTH, batch, load_families
from torch import Tensor, nn

HERE = Path(__file__).parent
MODEL = HERE.parents[1] / "crates/tilewise/src/picture/digits.weights"
SEED, BATCH, BATCHES, EPOCHS = 15, 128, 6000, 4
# Weights of seven bits compress better than those of eight.
LEVELS = 63


def network() -> nn.Sequential:
    def convolution(inputs: int, outputs: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs)]

    return nn.Sequential(
        *[*convolution(1, 16), nn.MaxPool2d(2), nn.ReLU()],
        *[*convolution(16, 32), nn.MaxPool2d(2), nn.ReLU()],
        *[*convolution(32, 48), nn.ReLU()],
        *[*convolution(48, 48), nn.MaxPool2d(2), nn.ReLU()],
        *[nn.Conv2d(48, 64, (HEIGHT // 8, WIDTH // 8), bias=False), nn.BatchNorm2d(64), nn.ReLU()],
        *[nn.Conv2d(64, 22, 1, bias=False), nn.BatchNorm2d(22), nn.Flatten()],
    )


def loss(scores: Tensor, answers: Tensor) -> Tensor:
    tens, units = scores[:, :10], scores[:, 10:]
    entropy = nn.functional.cross_entropy
    return entropy(tens, answers[:, 0]) + entropy(units, answers[:, 1])


def packed(model: nn.Sequential) -> bytes:
    """For each layer: a scale and a bias for each output, then weights by row, column and input."""
    parts = []
    for layer, norm in pairwise(model):
        if isinstance(layer, nn.Conv2d):
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            step = layer.weight.abs().amax((1, 2, 3)) / LEVELS
            weights = (layer.weight.permute(2, 3, 1, 0) / step).round()
            parts += [(step * gain).numpy().astype("<f4")]
            parts += [(norm.bias - norm.running_mean * gain).numpy().astype("<f4")]
            parts += [weights.numpy().astype("i1")]
    return b"".join(part.tobytes() for part in parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="holds each package of fonts.tsv, unpacked")
    lines = (HERE / "fonts.tsv").read_text().splitlines()[1:]
    packages = [line.split("\t")[0] for line in lines]
    families = load_families(parser.parse_args().fonts, packages)
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    random = np.random.default_rng(SEED)
    drawn = (batch(families, BATCH, random) for _ in range(BATCHES))
    batches = [(windows.half(), answers) for windows, answers in drawn]

    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, BATCHES * EPOCHS, pct_start=0.1)
    for epoch in range(EPOCHS):
        total = 0.0
        for index in random.permutation(BATCHES):
            windows, answers = batches[index]
            optimiser.zero_grad()
            error = loss(model(windows.float()), answers)
            error.backward()
            optimiser.step()
            schedule.step()
            total += error.item()
        print(f"epoch {epoch + 1}: loss {total / BATCHES:.4f}", flush=True)

    with torch.no_grad():
        windows, answers = batch(families, 4000, random)
        scores = model.eval()(windows)
        read = torch.stack([scores[:, :10].argmax(1), scores[:, 10:].argmax(1)], 1)
        print(f"right on new samples: {(read == answers).all(1).float().mean():.2%}")
        MODEL.write_bytes(packed(model))


if __name__ == "__main__":
    main()
