"""Fails if some files of `src` import each other in a circle.

A file imports the files that define what its `use` lines and its `crate::` or `super::` paths name.
A `pub use` only passes a name on. Comments and tests are left out.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
USE = re.compile(r"^\s*(pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")

ItemPath = tuple[str, ...]


def module_of(file: Path) -> ItemPath:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    without_tests = re.split(r"#\[cfg\(test\)\]\nmod \w+ \{", file.read_text())[0]
    return re.sub(r"^\s*//.*", "", without_tests, flags=re.MULTILINE)


def paths_in(tree: str) -> Iterator[ItemPath]:
    """Each path of a `use` tree such as `a::{b, c::{self, d}}`."""
    prefixes: list[ItemPath] = [()]
    path: ItemPath = ()
    for token in [*re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree)), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
            path = ()
        elif token in ",}":
            if path:
                yield prefixes[-1] + (() if path == ("self",) else path)
            path = ()
            if token == "}":
                prefixes.pop()
        else:
            path += (token,)


FILES = {module_of(file): file for file in SOURCE.rglob("*.rs") if "tests" not in module_of(file)}
CODE = {module: code_of(file) for module, file in FILES.items()}


def defining_module(module: ItemPath, path: ItemPath) -> ItemPath:
    """The module that defines what `path` names within `module`. A name of another crate gives `module`."""
    for position, name in enumerate(path):
        if name == "crate":
            module = ()
        elif name == "super":
            module = module[:-1]
        elif (*module, name) in FILES:
            module = (*module, name)
        elif name != "self":
            passed_on = [path for is_public, tree in USE.findall(CODE[module]) if is_public for path in paths_in(tree)]
            origins = [origin for origin in passed_on if origin[-1] == name and len(origin) > 1]
            return defining_module(module, origins[0] + path[position + 1 :]) if origins else module
    return module


def imports_of(module: ItemPath) -> set[ItemPath]:
    code = CODE[module]
    paths = [path for is_public, tree in USE.findall(code) if not is_public for path in paths_in(tree)]
    rest = re.sub(r"pub\(in [^)]*\)", "", USE.sub("", code))
    paths += [tuple(path.split("::")) for path in INLINE_PATH.findall(rest)]
    # A file can also name its own modules without a `use`.
    children = [other for other in FILES if other and other[:-1] == module]
    paths += [child[-1:] for child in children if re.search(rf"(?<![:\w]){child[-1]}::", rest)]
    return {defining_module(module, path) for path in paths} - {module}


def main() -> None:
    graph = {module: imports_of(module) for module in FILES}
    assert sum(map(len, graph.values())) > len(FILES), "the imports were not understood"
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        circle = [str(FILES[module].relative_to(SOURCE)) for module in reversed(error.args[1])]
        sys.exit("these files import each other in a circle: " + " -> ".join(circle))


if __name__ == "__main__":
    main()
