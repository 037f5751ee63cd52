"""Screenshots as paths, bytes and PIL images."""

import io
import pickle
import random

import numpy
import pytest
from PIL import Image, ImageDraw, ImageFont

import tilewise

TILES = [[4, 1, 2], [7, 5, 3], [8, 0, 6]]
LIGHTS = ["1100", "1001", "0011", "0001"]


def window(board, draw_cell):
    image = Image.new("RGB", (420, 520), "#f4f1ea")
    for row, cells in enumerate(board):
        for column, cell in enumerate(cells):
            x, y = 50 + 80 * column, 120 + 80 * row
            draw_cell(image, cell, (x + 3, y + 3, x + 77, y + 77))
    return image


def number(image, tile, box):
    if tile:
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(36)
        pen.rounded_rectangle(box, 8, "#27567d")
        pen.text((box[0] + 37, box[1] + 37), str(tile), "white", font, anchor="mm")


def lamp(image, state, box):
    ImageDraw.Draw(image).ellipse(box, "gold" if state == "1" else "#444")


def test_a_path_bytes_and_a_pil_image_give_one_answer(tmp_path):
    image, path = window(TILES, number), tmp_path / "shot.jpg"
    image.save(path)
    deep = Image.fromarray(numpy.asarray(image.convert("L"), numpy.uint16) * 257)
    modes = (image, image.convert("P"), image.convert("CMYK"), deep)
    for given in (path, path.read_bytes(), bytearray(path.read_bytes()), *modes):
        answer = tilewise.solve(given)
        assert answer.tiles == tilewise.solve(TILES).tiles
        assert (answer.reading["confident"], answer.reading["doubts"]) == (True, [])
    assert [answer.length for answer in tilewise.solve_many([image, path])] == [7, 7]


def test_a_board_keeps_its_reading():
    [board] = tilewise.read(window(TILES, number))
    assert board.board == TILES
    assert board.reading["corners"][0] == pytest.approx([50, 120], abs=4)
    assert tilewise.solve(pickle.loads(pickle.dumps(board))).reading == board.reading


def test_a_pil_image_is_turned_as_its_exif_says():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    window(TILES, number).rotate(90, expand=True).save(file, "JPEG", exif=exif)
    assert tilewise.read(Image.open(file))[0].board == TILES


def test_keywords_narrow_the_reading():
    image = window(LIGHTS, lamp)
    assert tilewise.read(image, crop=(30, 100, 360, 360))[0].board == LIGHTS
    assert tilewise.read(image, invert=True)[0].board == ["0011", "0110", "1100", "1110"]
    with pytest.raises(tilewise.Error, match="no board") as raised:
        tilewise.read(image, crop=(0, 0, 420, 100))
    assert raised.value.kind == "no-board"


def test_picture_tiles():
    picture = Image.frombytes("RGB", (9, 9), random.Random(1).randbytes(243)).resize((240, 240))

    def piece(image, tile, box):
        y, x = (80 * at for at in divmod(tile - 1, 3))
        if tile:
            image.paste(picture.crop((x + 3, y + 3, x + 77, y + 77)), box)

    assert tilewise.read(window(TILES, piece), picture=picture)[0].board == TILES


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ("shots/today.PNG", {}, "pathlib.Path"),
        (b"\x89PNG\r\n\x1a\n\0\0", {}, "damaged"),
        (numpy.zeros((40, 40, 3), numpy.uint8), {}, "fromarray"),
        (Image.new("RGB", (30_001, 1)), {}, "30001 by 1 pixels"),
        ("1 2/3 0", {"crop": (1, 2)}, "crop: give four"),
        ("1 2/3 0", {"picture": b"words"}, "picture: this is not a PNG"),
        (window(TILES, number), {"crop": (-5, 0, float("nan"), 9)}, "crop"),
    ],
)
def test_mistakes_are_explained(board, options, words):
    with pytest.raises(tilewise.Error, match=words):
        tilewise.solve(board, **options)
