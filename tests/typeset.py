"""Typesets nimsieve's LaTeX tables with pdflatex, in a plain `article`, between two runs of text.

Each must compile, and must fit the line and the page unless nimsieve has said that it does not.
A command with `--width` is set in two columns.
Needs nimsieve and pdflatex on the PATH.
"""

import shlex
import subprocess
import tempfile
from pathlib import Path

FITTING = [
    "zeros maharaja --pairs --to 10000",
    "zeros A307298",
    "zeros '(1,2) (2,3) (3,5)-GDWN' --to 1e6",
    "zeros queens --to 1 --value 1",
    "seq A002491",
    "seq A002491 --from 1e12 --terms 9",
    "seq wythoff --column 0..60 --period --terms 500",
    "seq nim --diagonal --period",
    "seq A130747 --terms 99 --passes 50",
    "pi --terms 1e5 --to 1e9 --samples 20 --records",
    "pi --at 1..99 1e15",
    "board 0",
    "board 1e6",
    "board 300 --play",
    "grid wythoff --size 13 --bold-zeros",
    "grid wythoff --size 5x44",
    "grid 'queens on spiral' --radius 5",
    "grid 'A296339 on hex spiral' --radius 6",
    "grid A274650 --size 13 --shape right --transpose",
    "grid A274650 --size 13 --shape isosceles --bold-zeros",
    "seq A130747 --terms 100",
    "seq A130747 --terms 100 --width 229pt",
    "zeros maharaja --pairs --to 44 --width 8cm",
    "pi --at 1..99 --width 8cm",
]
TOO_LARGE = [
    "grid wythoff --size 15",
    "grid A274650 --size 20 --shape isosceles",
    "grid A307296 --window 987..999,0..5",
    "grid wythoff --size 12 --width 8cm",
    "grid wythoff --size 5x46",
]


def typeset(command: str) -> tuple[str, str]:
    """What nimsieve says about a command's table, and what pdflatex says."""
    with tempfile.TemporaryDirectory() as folder:

        def run(words: list[str]) -> subprocess.CompletedProcess[str]:
            return subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True)

        said = run(["nimsieve", *shlex.split(command), "-o", "table.tex"]).stderr
        columns = "twocolumn" if "--width" in command else "onecolumn"
        body = r"Text before. \input{table} Text after."
        page = rf"\documentclass[{columns}]{{article}}\begin{{document}}{body}\end{{document}}"
        Path(folder, "page.tex").write_text(page)
        return said, run(["pdflatex", "-halt-on-error", "page.tex"]).stdout


for command in FITTING + TOO_LARGE:
    said, log = typeset(command)
    is_large = command in TOO_LARGE
    assert ("Overfull" in log, "the LaTeX table" in said) == (is_large, is_large), (command, said, log)
print(f"{len(FITTING + TOO_LARGE)} tables typeset")
