"""Checks that each common mistake fails to compile, with a short error that names the cure.

    mistakes.py 'INCLUDE_FOLDER|...' COMPILER [FLAG...]
"""

import subprocess
import sys
from pathlib import Path
from typing import Iterator

LIBRARY = Path(__file__).resolve().parents[2] / "include"
MOST_LINES = 20
MOST_LINES_WITH_OVERLOADS = 60  # After the cure, Clang lists every function of the same name.
SEPARATOR = "the next mistake"

PRELUDE = """\
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/unseen.hpp>
#include <conjugate/inference/verdict.hpp>
namespace cj = conjugate;
extern const cj::beta_distribution<> coin;
extern const cj::dirichlet_distribution<> die;
extern const cj::beta_fit<> fit;
extern const cj::trials tosses;
extern const cj::counts rolls;
extern const std::vector<int> integers;
extern const std::vector<double> reals;
extern const std::vector<cj::trials> groups;
"""

# A statement, and words that its error must have.
MISTAKES = [
    ("cj::trials t{7, 10}", "{successes(7), out_of(10)}"),
    ("cj::trials t{cj::successes(7), 10}", "out_of(10), or failures(3)"),
    ("posterior(coin, {7, 10})", "{successes(7), out_of(10)}"),
    ("posterior(coin, 7, 10)", "{successes(7), out_of(10)}"),
    ("cj::fit_beta_prior({{7, 10}, {2, 10}, {3, 9}})", "{successes(7), out_of(10)}"),
    ("cj::successes s(3); s.value = -5", "value"),
    ("posterior(coin, rolls)", "counts need a Dirichlet"),
    ("posterior(die, tosses)", "trials need a Beta"),
    ("posterior(die, reals)", "counts are integers"),
    ("posterior(fit.distribution, tosses)", "pass the fit itself"),
    ("predictive_probability(die, integers, 0)", "pass a counts"),
    ("cj::counts c(reals)", "counts are integers"),
    ("cj::estimate_unseen(reals)", "counts are integers"),
    ("predictive(coin, 1e6)", "write 1'000'000 for 1e6"),
    ("cj::fit_beta(integers)", "use fit_beta_prior"),
    ("cj::fit_beta({3, 5})", "use fit_beta_prior"),
    ("cj::fit_beta(groups)", "use fit_beta_prior"),
    ("cj::fit_beta_prior(reals)", "use fit_beta"),
    ("fit_dirichlet_prior(cj::table_view(reals, 2))", "use fit_dirichlet"),
    ("cj::table_view view(std::vector{1, 2}, 2)", "a variable that outlives it"),
    ("cj::sparse_table_view view(integers, integers, std::vector{1}, 2)", "a variable that outlives it"),
    ("marginal_likelihood_ratio(rolls, 5)", "add evidence::replicate"),
    ("cj::log_marginal_likelihood_ratio(6, 3, 5)", "add evidence::replicate"),
    ("clear_winner(groups)", "add looks::one"),
    ("arms_above(groups, 0)", "add looks::one"),
]


def errors(compiler: list[str], standard: str, source: str) -> str:
    command = [*compiler, f"-std={standard}", "-w", "-fsyntax-only", "-xc++", "-"]
    return subprocess.run(command, input=source, capture_output=True, encoding="utf-8", errors="replace").stderr


def fault(what: str, message: str, cure: str, most_lines: int) -> Iterator[str]:
    lines = message.splitlines()
    if cure not in "".join(lines[:MOST_LINES]) or len(lines) > most_lines:
        yield f"{what}: wanted '{cure}' near the top of at most {most_lines} lines, but got:\n{message}"


def old_standard_faults(compiler: list[str]) -> Iterator[str]:
    compiler = [*compiler, "-nostdinc"]  # or Clang would go on to parse the standard headers, in silence
    for path in sorted(LIBRARY.rglob("*.hpp")):
        header = path.relative_to(LIBRARY)
        if "detail" not in header.parts and header.name != "version.hpp":
            message = errors(compiler, "c++17", f"#include <{header.as_posix()}>\n")
            yield from fault(f"{header} as C++17", message, "add -std=c++20", MOST_LINES)


def mistake_faults(compiler: list[str]) -> Iterator[str]:
    """All are compiled at once, for speed. A failed assertion before each one divides the output."""
    most_lines = MOST_LINES
    if "clang" in subprocess.run([*compiler, "--version"], capture_output=True, text=True).stdout:
        compiler = [*compiler, "-ferror-limit=0"]
        most_lines = MOST_LINES_WITH_OVERLOADS
    source = PRELUDE + "".join(f'static_assert(false, "{SEPARATOR}");\nvoid mistake_{i}() {{ {code}; }}\n'
                               for i, (code, _) in enumerate(MISTAKES))
    messages = [""]
    for line in errors(compiler, "c++20", source).splitlines(keepends=True):
        if SEPARATOR not in line:
            messages[-1] += line
        elif "error" in line:
            messages.append("")
    if "error" in messages[0] or len(messages) != len(MISTAKES) + 1:
        sys.exit("The errors are not those of the mistakes:\n" + "".join(messages))
    for (code, cure), message in zip(MISTAKES, messages[1:]):
        yield from fault(code, message, cure, most_lines)


def main() -> None:
    compiler = sys.argv[2:] + [f"-I{folder}" for folder in sys.argv[1].split("|") if folder != "/usr/include"]
    found = [*old_standard_faults(compiler), *mistake_faults(compiler)]
    print(*found, f"{len(found)} faults", sep="\n")
    sys.exit(1 if found else 0)


if __name__ == "__main__":
    main()
