"""Turns the manual's code into programs, and checks what they print.

    snippets.py write FOLDER PAGE...        writes the sources, and lists the programs' names
    snippets.py check FOLDER PAGE...        runs them, after any emulator that EMULATOR names; SUFFIX may be .exe

A ```cpp block is a whole program if it has `int main`, and otherwise a run of statements. A ```text block directly
after it is its exact output. Blocks marked ```c++ are not compiled.
"""

import difflib
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

BLOCK = re.compile(r"^```cpp\n(?P<code>.*?)^```$(?:\s*^```text\n(?P<output>.*?)^```$)?", re.MULTILINE | re.DOTALL)
SHARED_PROGRAM = "statements"
PRELUDE = """\
#include <conjugate/conjugate.hpp>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>
#include <vector>
namespace cj = conjugate;
"""


@dataclass
class Snippet:
    page: Path
    line: int
    code: str
    output: Optional[str]
    name: str

    @property
    def program(self) -> str:
        return self.name if "int main" in self.code else SHARED_PROGRAM

    @property
    def located_code(self) -> str:
        """A compiler's messages then point at the page."""
        return f'#line {self.line} "{self.page.as_posix()}"\n{self.code}'


def read_snippets(page: Path) -> list[Snippet]:
    text = page.read_text(encoding="utf-8")
    stem = re.sub(r"\W", "_", page.stem.lower())
    return [
        Snippet(page, text.count("\n", 0, block.start()) + 2, block["code"], block["output"], f"{stem}_{number}")
        for number, block in enumerate(BLOCK.finditer(text), 1)
    ]


def shared_source(snippets: list[Snippet]) -> str:
    """One file for all the statements, since each file pays for the whole library."""
    functions = "".join(f"void run_{snippet.name}() {{\n{snippet.located_code}}}\n" for snippet in snippets)
    cases = "".join(f'    if (name == "{snippet.name}") return run_{snippet.name}(), 0;\n' for snippet in snippets)
    main = f"int main(int, char** argv) {{\n    const std::string name = argv[1];\n{cases}    return 1;\n}}\n"
    return PRELUDE + functions + main


def write(folder: Path, snippets: list[Snippet]) -> None:
    sources = {snippet.name: snippet.located_code for snippet in snippets if snippet.program != SHARED_PROGRAM}
    sources[SHARED_PROGRAM] = shared_source([snippet for snippet in snippets if snippet.program == SHARED_PROGRAM])
    for name, source in sources.items():
        path = folder / f"{name}.cpp"
        if not path.exists() or path.read_text(encoding="utf-8") != source:
            path.write_text(source, encoding="utf-8")
    print(";".join(sources), end="")


def problem_with(snippet: Snippet, folder: Path) -> Optional[str]:
    emulator = [word for word in os.environ.get("EMULATOR", "").split("|") if word]
    suffix = os.environ.get("SUFFIX", "")
    arguments = [snippet.name] if snippet.program == SHARED_PROGRAM else []
    command = [*emulator, str(folder / f"docs.{snippet.program}{suffix}"), *arguments]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False)
    if result.returncode != 0:
        return f"exit status {result.returncode}\n{result.stderr}"
    if snippet.output is None:
        return None
    shown, printed = snippet.output.splitlines(), result.stdout.splitlines()
    return "\n".join(difflib.unified_diff(shown, printed, "shown", "printed", lineterm="")) or None


def check(folder: Path, snippets: list[Snippet]) -> None:
    problems = [(snippet, problem) for snippet in snippets if (problem := problem_with(snippet, folder))]
    for snippet, problem in problems:
        print(f"{snippet.page}:{snippet.line}: {problem}")
    print(f"{len(snippets) - len(problems)} of {len(snippets)} snippets are right")
    sys.exit(1 if problems or not snippets else 0)


if __name__ == "__main__":
    action, folder_name, *pages = sys.argv[1:]
    found = [snippet for page in pages for snippet in read_snippets(Path(page))]
    {"write": write, "check": check}[action](Path(folder_name), found)
