"""Draws numbered tiles as games show them, and things that are not, for training."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor
from torch.nn import functional

# The network's window, in which a digit is about 14 pixels high. Samples are drawn twice as large.
HEIGHT, WIDTH, DIGIT = 24, 32, 14
EMPTY, OTHER = 10, 11
# No letter that some font draws as a digit.
MARKS = "ACEFHKMNPRUVWXYacdefhkmnprtuvwxy#*+=<>?%@-:"
# Games mostly use their system's font, so these count several times.
COMMON = ("liberation2", "roboto-unhinted", "dejavu-core", "open-sans", "inter", "texgyre", "dseg")

Mask = npt.NDArray[np.uint8]


@dataclass
class Glyph:
    mask: Mask
    top: int
    """From the top of a digit."""


Font = dict[str, Glyph]


def load_font(path: Path) -> Font:
    """Empty if the file has no ten digits."""
    box = ImageFont.truetype(path, 100).getbbox("8")
    if box[3] <= box[1]:
        return {}
    font = ImageFont.truetype(path, 100 * 2 * DIGIT / (box[3] - box[1]))
    glyphs = {}
    for mark in "0123456789" + MARKS:
        image = Image.new("L", (128, 128))
        ImageDraw.Draw(image).text((32, 48 - font.getbbox("8")[1]), mark, 255, font)
        if ink := image.getbbox():
            glyphs[mark] = Glyph(np.asarray(image.crop(ink)), ink[1] - 48)
    digits = {glyphs[digit].mask.tobytes() for digit in "0123456789" if digit in glyphs}
    # A segment display draws S as 5, so it lends only its digits.
    kept = "0123456789" if "DSEG" in path.name else glyphs
    return {mark: glyphs[mark] for mark in kept} if len(digits) == 10 else {}


def load_families(folder: Path, packages: list[str]) -> list[list[Font]]:
    families = []
    for package in packages:
        unpacked = folder / package.removeprefix("@").replace("/", "-")
        paths = sorted([*unpacked.rglob("*.[ot]tf"), *unpacked.rglob("*-latin-[0-9]*-normal.woff")])
        # EB Garamond's initials are ornaments, and DSEG's weather is icons.
        paths = [p for p in paths if not any(word in p.name for word in ("Initials", "Weather"))]
        fonts = [font for path in paths if path.is_file() and (font := load_font(path))]
        if not fonts:
            raise SystemExit(f"{folder} has no fonts of the package {package}")
        families += [fonts] * (6 if package.removeprefix("fonts-") in COMMON else 1)
    return families


def paste(canvas: Mask, mask: Mask, top: int, left: int) -> None:
    mask = mask[max(-top, 0) :, max(-left, 0) :]
    place = canvas[max(top, 0) :, max(left, 0) :][: mask.shape[0], : mask.shape[1]]
    np.maximum(place, mask[: place.shape[0], : place.shape[1]], out=place)


def write(canvas: Mask, font: Font, text: str, centre: tuple[float, float], gap: int) -> None:
    glyphs = [font[mark] for mark in text if mark in font]
    left = round(centre[0] - (sum(glyph.mask.shape[1] + gap for glyph in glyphs) - gap) / 2)
    for glyph in glyphs:
        paste(canvas, glyph.mask, round(centre[1]) - DIGIT + glyph.top, left)
        left += glyph.mask.shape[1] + gap


def label(font: Font, random: np.random.Generator) -> tuple[str, int, int]:
    """A text, its tens and its units."""
    kind = random.random()
    if kind < 0.07:
        return "", 0, EMPTY
    if kind < 0.13 and all(mark in font for mark in MARKS):
        return "".join(random.choice(list(MARKS), random.integers(1, 5))), 0, OTHER
    if kind < 0.14:
        return str(random.integers(100, 3000)), 0, OTHER
    number = int(random.integers(10 if kind < 0.42 else 26 if kind < 0.68 else 100))
    return f"{number:02}" if random.random() < 0.04 else str(number), number // 10, number % 10


def inks(families: list[list[Font]], count: int, random: np.random.Generator) -> tuple[Tensor, ...]:
    """Labels on a canvas twice the window's, among neighbours that may reach into it."""
    canvases = np.zeros((count, 1, 4 * HEIGHT, 4 * WIDTH), np.uint8)
    answers = np.zeros((count, 2), np.int64)
    for canvas, answer in zip(canvases, answers, strict=True):
        family = families[random.integers(len(families))]
        font = family[random.integers(len(family))]
        text, answer[0], answer[1] = label(font, random)
        x, y, gap = (
            2 * WIDTH,
            2 * HEIGHT,
            int(random.integers(-2, 9 if random.random() < 0.9 else 24)),
        )
        write(canvas[0], font, text, (x, y), gap)
        if text in ("6", "9") and random.random() < 0.1:
            canvas[0, y + DIGIT + 2 : y + DIGIT + 5, x - 9 : x + 9] = 255
        if random.random() < 0.15:
            across = font["0"].mask.shape[1] * 2 + gap + random.uniform(14, 36)
            down = random.uniform(36, 50)
            for dx, dy in ((-across, 0), (across, 0), (0, -down), (0, down)):
                write(canvas[0], font, str(random.integers(30)), (x + dx, y + dy), gap)
    return torch.from_numpy(canvases).float() / 255, torch.from_numpy(answers)


def blur(images: Tensor) -> Tensor:
    padded = functional.pad(images, (1, 1, 1, 1), "replicate")
    rows = padded[..., :-2] + 2 * padded[..., 1:-1] + padded[..., 2:]
    return (rows[..., :-2, :] + 2 * rows[..., 1:-1, :] + rows[..., 2:, :]) / 16


class Painter:
    """Paints a batch of labels on tiles. Grey levels run from 0 to 255."""

    def __init__(self, count: int) -> None:
        self.count = count

    def between(self, low: float, high: float) -> Tensor:
        return torch.empty(self.count, 1, 1, 1).uniform_(low, high)

    def chance(self, share: float) -> Tensor:
        return (self.between(0, 1) < share).float()

    def place(self, ink: Tensor) -> Tensor:
        """Scales, slants and shifts each label, as an imperfect search for it would."""
        zoom = 0.5 / self.between(-0.33, 0.2).exp()
        wide = zoom * (0.1 * torch.randn_like(zoom)).exp()
        turn, slant = (0.05 * torch.randn_like(zoom) for _ in range(2))
        slip = 0.3 + 0.7 * self.chance(0.3)
        dx, dy = self.between(-0.17, 0.17) * slip, self.between(-0.13, 0.13) * slip
        shape = HEIGHT / WIDTH
        rows = [wide, (turn + slant) * zoom * shape, dx, -turn * zoom / shape, zoom, dy]
        size = [self.count, 1, 2 * HEIGHT, 2 * WIDTH]
        grid = functional.affine_grid(torch.cat(rows, 1).view(-1, 2, 3), size, align_corners=False)
        # A hand bends its strokes.
        bends = torch.randn(self.count, 2, 5, 6) * self.between(0, 0.035) * self.chance(0.35)
        bends = functional.interpolate(bends, size[2:], mode="bilinear")
        grid = grid + bends.permute(0, 2, 3, 1)
        return functional.grid_sample(ink, grid, align_corners=False)

    def shape(self, width: Tensor, height: Tensor, spread: float) -> Tensor:
        """The distance beyond the edge of a rounded box or a disc near the centre."""
        x = torch.arange(WIDTH) - WIDTH / 2 + self.between(-spread, spread)
        y = torch.arange(HEIGHT)[:, None] - HEIGHT / 2 + self.between(-spread, spread)
        radius = torch.minimum(width, height) * self.between(-0.3, 1.3).clamp(0.05, 1)
        x, y = (x.abs() - width + radius).relu(), (y.abs() - height + radius).relu()
        return torch.hypot(x, y) - radius

    def cloud(self, rows: int, columns: int) -> Tensor:
        noise = torch.randn(self.count, 1, rows, columns)
        return functional.interpolate(noise, (HEIGHT, WIDTH), mode="bilinear")

    def paint(self, ink: Tensor) -> Tensor:
        ink = self.place(ink)
        soft = blur(blur(ink))
        bolder = self.chance(0.2)
        ink = torch.lerp(ink, ((soft - self.between(0.15, 0.45)) * 3).clamp(0, 1), bolder)
        rim = functional.avg_pool2d((blur(blur(soft)) * self.between(3, 9)).clamp(0, 1), 2)
        ink = functional.avg_pool2d(ink, 2)
        contrast = 30 * self.between(0, 2.1).exp()

        image = self.cloud(2, 2) * contrast * self.between(0, 0.25) * self.chance(0.4)
        busy = (self.cloud(4, 5) + 0.6 * self.cloud(9, 12)).tanh() * contrast
        image = image + busy * self.between(0, 0.55) * self.chance(0.15)
        edge = self.shape(self.between(10, 22), self.between(8.5, 18), 2)
        beyond = (self.between(-1.3, 1.3) * contrast).clamp(-200, 200) + busy * self.chance(0.15)
        image = torch.lerp(image, beyond, edge.clamp(0, 1) * self.chance(0.55))
        border = (self.between(0.7, 2) - (edge - 1).abs()).clamp(0, 1) * self.chance(0.3)
        image = torch.lerp(image, self.between(-1, 1.3) * contrast, border)

        shadow = torch.lerp(ink, blur(ink), self.chance(0.5))
        shadow = shadow.roll([int(step) for step in torch.randint(-1, 3, (2,))], (2, 3))
        image = torch.lerp(image, self.between(-1.6, 0.5) * contrast, shadow * self.chance(0.15))
        outlined = self.chance(0.1)
        image = torch.lerp(image, self.between(0.5, 1.5) * -contrast, rim * outlined)
        fill = contrast * (1 + 0.2 * self.cloud(3, 2) * self.chance(0.3))
        image = torch.lerp(image, fill * (1 - outlined * self.chance(0.3)), ink)
        pointer = self.shape(self.between(1, 3), self.between(1, 4), 9)
        cover = (1 - pointer).clamp(0, 1) * self.chance(0.05)
        image = torch.lerp(image, self.between(-1, 1.5) * contrast, cover)

        small = float(torch.empty(1).uniform_(0.48, 0.9))
        coarse = functional.interpolate(image, scale_factor=small, mode="bilinear", antialias=True)
        coarse = functional.interpolate(coarse, (HEIGHT, WIDTH), mode="bilinear")
        image = torch.lerp(image, coarse, self.chance(0.25))
        image = torch.lerp(image, blur(image), self.between(-0.5, 1) * self.chance(0.3))
        noise = torch.randn_like(image) * contrast * self.between(0, 0.1) * self.chance(0.4)
        return normalise((image + noise) * (1 - 2 * self.chance(0.5)))


def normalise(windows: Tensor) -> Tensor:
    """As `normalised` does in the library: the middle's ink comes out positive."""
    middle = windows[..., 5:19, 7:25]
    mean = middle.mean((2, 3), keepdim=True)
    deviation = (middle - mean).square().mean((2, 3), keepdim=True).sqrt()
    skew = (middle - mean).pow(3).mean((2, 3), keepdim=True)
    return ((windows - mean) * torch.where(skew < 0, -1, 1) / (deviation + 4)).clamp(-4, 4)


def batch(
    families: list[list[Font]], count: int, random: np.random.Generator
) -> tuple[Tensor, ...]:
    """Windows, and the tens and units of each."""
    ink, answers = inks(families, count, random)
    return Painter(count).paint(ink), answers
