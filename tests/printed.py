"""Reads PDF and SVG figures back with other people's programs. `nimsieve` must be on the path."""

import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pymupdf

FIGURES = [
    "grid A307296 --highlight 0,5",
    "gallery wythoff A307296",
    "seq A130747 --terms 1e6",
    "seq A130747 --terms 14 --passes 4",
    "pi --residual",
    "zeros A307296",
]
CENTIMETRE = 72 / 2.54


def make(line: str, output: Path) -> Path:
    command = ["nimsieve", "-q", *shlex.split(line), "-o", str(output)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return output


def check_page(path: Path, width: float, font_size: float) -> None:
    document: Any = pymupdf.open(path)
    [page] = document
    assert abs(page.rect.width - width) < 0.01 and path.stat().st_size < 3_000_000
    assert not document.metadata["creationDate"]
    assert document.metadata["subject"].startswith("nimsieve ")
    assert all(kind == "Type0" and "+" in name for _, _, kind, name, *_ in page.get_fonts())
    lines = [line for block in page.get_text("dict")["blocks"] for line in block.get("lines", [])]
    spans = [span for line in lines for span in line["spans"]]
    assert len(spans) > 10 and page.get_images()
    for span in spans:
        is_exponent = span["text"].strip("−0123456789 ") == "" and span["size"] < font_size
        assert abs(span["size"] - font_size) < 0.01 or is_exponent, span
        assert page.rect.contains(pymupdf.Rect(span["bbox"])), span


def main(folder: Path) -> None:
    for line in FIGURES:
        check_page(make(line, folder / "a.pdf"), 16 * CENTIMETRE, 9)
        check_page(make(f"{line} --width 8.4cm --font-size 8", folder / "a.pdf"), 8.4 * CENTIMETRE, 8)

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
