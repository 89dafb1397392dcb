"""Reads PDF and SVG figures back with other people's programs. `nimsieve` must be on the path."""

import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pymupdf

FIGURES = [
    "grid A307296 --highlight 0,5",
    "grid A307296 --size 800 --label 'value=G(x, y)'",
    "grid wythoff --size 12 --colormap plain --numbers",
    "grid wythoff --size 50 --scale 2",
    "gallery wythoff A307296",
    "seq A130747 --terms 1e6",
    "seq A130747 --terms 14 --passes 4",
    "pi --terms 1e5 --to 1e8 --samples 5000",
    "zeros A307296 --xlim 1e3..1e5",
    "zeros '(3,5)-GDWN' --panel swing",
    "pi --terms 1e4 --panel histogram",
    "zeros queens",
    "gallery queens maharaja --size 100",
    "board 34",
    "board 0..300",
]
# Debian's fonts-lmodern has CFF outlines, and its fonts-liberation TrueType ones.
FONTS = {
    "LMRoman10": ["lmroman10-regular.otf", "lmroman10-italic.otf"],
    "LiberationSans": ["LiberationSans-Regular.ttf", "LiberationSans-Italic.ttf"],
}
CENTIMETRE = 72 / 2.54
MIN_LINE_POINTS = 0.5


def make(line: str, output: Path) -> Path:
    command = ["nimsieve", "-q", *shlex.split(line), "-o", str(output)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return output


def spans_of(page: Any) -> list[Any]:
    # A span is then one em high. A font's own ascent may include the space between lines.
    pymupdf.TOOLS.set_small_glyph_heights(True)
    lines = [line for block in page.get_text("dict")["blocks"] for line in block.get("lines", [])]
    return [span for line in lines for span in line["spans"]]


def check_text(page: Any, font_size: float) -> None:
    assert all(kind == "Type0" and "+" in name for _, _, kind, name, *_ in page.get_fonts())
    assert len(spans_of(page)) > 10
    for span in spans_of(page):
        is_exponent = span["text"].strip("−0123456789 ") == "" and span["size"] < font_size
        assert abs(span["size"] - font_size) < 0.01 or is_exponent, span
        assert page.rect.contains(pymupdf.Rect(span["bbox"])), span


def check_for_publishers(path: Path, page: Any, dpi: int) -> None:
    content = path.read_bytes()
    assert content.startswith(b"%PDF-1.4")
    assert not any(key in content for key in [b"Mask", b"/Group", b"/ExtGState"])
    assert min(page.get_pixmap(alpha=True).samples[3::4][:10]) == 255, "the page has no colour"
    for image in page.get_image_info():
        box = pymupdf.Rect(image["bbox"])
        assert min(image["width"] / box.width, image["height"] / box.height) * 72 > dpi - 0.5, image
    for mark in page.get_drawings():
        thickness = mark["width"] or min(mark["rect"].width, mark["rect"].height)
        assert thickness >= MIN_LINE_POINTS, mark


def check_page(path: Path, width: float, font_size: float, dpi: int) -> None:
    document: Any = pymupdf.open(path)
    [page] = document
    assert abs(page.rect.width - width) < 0.01 and path.stat().st_size < 4_000_000
    assert not document.metadata["creationDate"]
    assert document.metadata["subject"].startswith("nimsieve ")
    check_text(page, font_size)
    check_for_publishers(path, page, dpi)


def check_font(name: str, files: list[str], folder: Path) -> None:
    paths = ",".join(str(next(Path("/usr/share").rglob(file))) for file in files)
    line = f"zeros wythoff --width 8.4cm --font {paths} --label 'zeros=𝑃-positions ☃' --label x=n"
    path = make(line, folder / "a.pdf")
    check_page(path, 8.4 * CENTIMETRE, 9, 300)
    page: Any = pymupdf.open(path)[0]
    fonts = {span["text"].strip(): span["font"] for span in spans_of(page)}
    assert fonts["☃"] == "DejaVuSans" and "Italic" in fonts["P"] and "Italic" in fonts["n"], fonts
    assert all(font.startswith(name) for text, font in fonts.items() if text not in ["☃", ""]), fonts
    assert path.stat().st_size < 200_000 and b"/usr" not in path.read_bytes()

    # The letters that MuPDF draws from the subset are those that nimsieve draws from the whole font.
    ours: Any = pymupdf.Pixmap(pymupdf.csGRAY, pymupdf.Pixmap(str(make(line, folder / "a.png"))))
    zoom = ours.width / page.rect.width
    theirs: Any = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY)
    title_rows = range(round(10 * zoom))
    pixels = [(x, y) for y in title_rows for x in range(ours.width)]
    ink = sum(255 - ours.pixel(x, y)[0] for x, y in pixels)
    assert sum(abs(ours.pixel(x, y)[0] - theirs.pixel(x, y)[0]) for x, y in pixels) < 0.4 * ink


def check_formula(folder: Path) -> None:
    """The font that a note advises has the calligraphic letters, and slanted Greek ones."""
    font = next(Path("/usr/share").rglob("latinmodern-math.otf"))
    line = rf"seq nim --terms 9 --font {font} --title '$\mathcal{{P}} \mathcal{{G}} \pi$'"
    page: Any = pymupdf.open(make(line, folder / "a.pdf"))[0]
    assert all(letter in page.get_text() for letter in "𝒫𝒢𝜋"), page.get_text()


def main(folder: Path) -> None:
    check_formula(folder)
    for line in FIGURES:
        check_page(make(line, folder / "a.pdf"), 16 * CENTIMETRE, 9, 300)
        narrow = f"{line} --width 8.4cm --font-size 7 --dpi 450"
        check_page(make(narrow, folder / "a.pdf"), 8.4 * CENTIMETRE, 7, 450)
    for name, files in FONTS.items():
        check_font(name, files, folder)

    # A density must not make the page a bitmap when it becomes EPS.
    subprocess.run(["pdftops", "-eps", make("pi --residual", folder / "a.pdf")], check=True)
    assert b"BeginResource: font" in (folder / "a.eps").read_bytes()

    document: Any = pymupdf.open(make("grid A307296 --width 8.4cm", folder / "a.pdf"))
    images: list[Any] = [pymupdf.Pixmap(document, xref) for xref, *_ in document[0].get_images()]
    bare: Any = pymupdf.Pixmap(str(make("grid A307296", folder / "a.png")))
    assert bare.samples in [image.samples for image in images], "the heatmap is not lossless"

    rows = "".join(f"{value},{value % 256},100,{value % 251}\n" for value in range(700_000))
    (folder / "map.csv").write_text("value,r,g,b\n" + rows)
    for options in ["--size 3000 --scale 1", f"--size 20 --colormap {folder / 'map.csv'}"]:
        svg = make(f"grid A307296 --figure {options}", folder / "a.svg")
        subprocess.run(["rsvg-convert", "-w", "400", "-o", folder / "a.png", svg], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
