"""The manual's examples work, and its links lead somewhere.

Each fenced block is a test. Its commands run in a fresh folder, which holds the files that the
page's Python blocks name, and stand-ins for what a reader would bring.
"""

import contextlib
import os
import re
import shlex
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import click
import pytest
import sample_results as sample
import yaml
from fake_github import TOKEN, FakeGitHub
from markdown_it import MarkdownIt

from autotest.known import read_known
from bench import op_sizing
from bench.results import Workload
from bench.training_jobs import MODELS, TrainingJob
from flowcheck.cli import main
from flowcheck.config import load_config
from reports.results import write_results
from reports.speed_stats_parser import parse_speed_stats

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
QUICK_TESTS = ROOT / "tests" / "bench" / "test_intervals.py"
# The tests that -k leaves out compare each kernel of a back end with its plain definition.
REDUCED_PYTEST = ("--flowcheck-cases=4", "--maxprocesses=1", "-k", "not plain_definition")

READERS_FILES = {
    "flowcheck.toml": "[[gate]]\nmin_relative_speed = 1.0\n",
    # It has one fault, so that there is something to find and to accept.
    "mylib.py": """
import reference_impl

def __getattr__(name):
    return getattr(reference_impl, name)

def neg(input, **options):
    return reference_impl.neg(input, **options) + 1
""",
    "my_package.py": """
from reference_impl.backends.cpu import CpuBackend

class MyBackend(CpuBackend):
    name = "mydevice"

    def __init__(self, index):
        self.index = 0
""",
    "tiny.py": "from torch import nn\n\ndef tiny():\n    return nn.Linear(4, 3)\n",
}


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    language: str
    code: str

    def __str__(self):
        return f"{page_name(self.page)}:{self.line}"

    @property
    def file_name(self):
        found = re.match(r"# (\w+\.py)\n", self.code)
        return found and found[1]


def page_name(page):
    return str(page.relative_to(ROOT))


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page, *kinds):
    return [each for token in tokens(page) for each in token.children or () if each.type in kinds]


def blocks(language, pages=PAGES):
    return [
        Block(page, token.map[0] + 1, token.info, token.content)
        for page in pages
        for token in tokens(page)
        if token.type == "fence" and token.info == language
    ]


def each_block(language):
    return pytest.mark.parametrize("block", blocks(language), ids=str)


each_page = pytest.mark.parametrize("page", PAGES, ids=page_name)


def parsed(words):
    """The real command line's reading of the words that follow `flowcheck`."""
    name, *arguments = words
    return main.commands[name].make_context(name, arguments)


def reduced(command, given):
    """The parameters that make a long command short."""
    match command:
        case "op":
            return {"cases": 8}
        case "run":
            return {"cases": 2, "globs": given["globs"] or ("torch.neg", "torch.abs")}
        case "model":
            return {"steps": 1}
        case "bench" if given["words"][:1] == ("op",):
            return {"times": 1}
        case "bench":
            return {"times": 1, "words": given["words"] or ("resnet50",), "batch": (2,)}
    return {}


def run_flowcheck(words):
    with parsed(words) as context:
        context.params |= reduced(words[0], context.params)
        try:
            context.command.invoke(context)
        except click.exceptions.Exit as ending:
            return ending.exit_code
    return 0


def run_program(words):
    if words[0] == "pytest":
        is_whole_suite = not any(word.endswith(".py") for word in words)
        words = [*words, *REDUCED_PYTEST]
        if is_whole_suite:
            words.append(str(QUICK_TESTS))
    # `env` finds the program, and takes any variables that come before it.
    return subprocess.run(["env", *words], stdin=subprocess.DEVNULL, timeout=300).returncode


def commands(block):
    """Each line's words and exit status. The tests already run in what `./run` sets up."""
    for line in block.code.splitlines():
        status = re.search(r"#.*exits (\d)", line)
        yield (
            shlex.split(line.removeprefix("./run "), comments=True),
            int(status[1]) if status else 0,
        )


def install_entry_points(folder, groups):
    metadata = folder / "my_package-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: my_package\nVersion: 1.0\n")
    with (metadata / "entry_points.txt").open("w") as file:
        for group, entries in groups.items():
            print(f"[{group}]", *map(" = ".join, entries.items()), sep="\n", file=file)


@pytest.fixture
def folder(block, tmp_path, monkeypatch):
    """The working folder of someone who reads the block's page."""
    named = {each.file_name: each.code for each in blocks("python", [block.page]) if each.file_name}
    for name, text in (READERS_FILES | named).items():
        (tmp_path / name).write_text(text)
    for each in blocks("toml", [block.page]):
        if project := tomllib.loads(each.code).get("project"):
            install_entry_points(tmp_path, project["entry-points"])
    conforming = sample.conformance(sample.form("torch.abs"))
    write_results(sample.results(conformance=conforming), tmp_path / "run.json")
    write_results(sample.timed(2.0), tmp_path / "speed.json")
    write_results(sample.timed(1.5), tmp_path / "main.json")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return tmp_path


@pytest.fixture
def small_workloads(folder, monkeypatch):
    def tiny(batch):
        return TrainingJob(Workload("tiny", input_shape=(batch, 4)), folder / "tiny.py", "tiny", 3)

    monkeypatch.setitem(MODELS, "resnet50", tiny)
    monkeypatch.setattr(op_sizing, "CPU_ELEMENTS", 2 * op_sizing.LEAST_LARGE)


@pytest.fixture
def github(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("GITHUB_", "GH_"))]:
        monkeypatch.delenv(name)
    with FakeGitHub() as server:
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield


@each_block("sh")
@pytest.mark.usefixtures("small_workloads", "github")
def test_commands_end_as_stated(block):
    if "--device cuda" in block.code:
        for words, _ in commands(block):
            if words[0] == "flowcheck":
                parsed(words[1:])
        pytest.skip("these commands parse, but running them needs a GPU")
    for words, status in commands(block):
        ending = run_flowcheck(words[1:]) if words[0] == "flowcheck" else run_program(words)
        assert ending == status, shlex.join(words)


@each_block("python")
@pytest.mark.usefixtures("folder")
def test_python_runs_by_itself_or_through_a_command(block):
    program = compile(block.code, str(block), "exec")
    if "torch.cuda" in block.code:
        pytest.skip("this compiles, but running it needs a GPU")
    if block.file_name:
        module = block.file_name.removesuffix(".py")
        assert any(module in each.code for each in blocks("sh", [block.page]))
    else:
        exec(program, {"__name__": "__main__"})


@each_block("toml")
def test_toml_loads(block, tmp_path):
    path, document = tmp_path / "example.toml", tomllib.loads(block.code)
    if "project" in document:
        from reference_impl.backends.registry import ENTRY_POINT_GROUP

        assert list(document["project"]["entry-points"]) == [ENTRY_POINT_GROUP]
    elif "difference" in document:
        # A real case is too long to print, so the page has dots in its place.
        own = tomllib.loads((ROOT / "flowcheck-known.toml").read_text())
        case = own["difference"][0]["pinned"]["case"]
        path.write_text(block.code.replace('"..."', f"'''{case}'''"))
        assert len(read_known(path)) == len(document["difference"])
    else:
        path.write_text(block.code)
        assert load_config(path).model_fields_set == set(document)


@each_block("yaml")
def test_yaml_uses_what_init_writes(block):
    def template(use):
        path = ROOT / "flowcheck" / "templates" / use["uses"].removeprefix("./.")
        return (path / "action.yml" if path.is_dir() else path).read_text()

    match yaml.safe_load(block.code):
        case {"jobs": jobs}:
            assert "workflow_call" in template(jobs["gate"])
        case [step]:
            assert step["with"].keys() <= yaml.safe_load(template(step))["inputs"].keys()
            for command in ("run", "bench"):
                parsed([command, *step["with"][command].split()])
        case _:
            pytest.fail("this is neither a step nor a workflow")


def test_the_readmes_speed_stats_can_be_read():
    [block] = [each for each in blocks("text", PAGES[:1]) if "Speed stats" in each.code]
    [results] = parse_speed_stats(block.code, datetime.now(UTC))
    assert len(results.speed.rows) == block.code.count("Relative speed")


@each_page
def test_no_block_escapes_these_tests(page):
    languages = {token.info for token in tokens(page) if token.type == "fence"}
    assert languages <= {"sh", "python", "toml", "yaml", "text"}


@each_page
def test_commands_in_the_text_parse(page):
    for span in inline(page, "code_inline"):
        if span.content.startswith("flowcheck ") and not span.content.startswith("flowcheck -"):
            # The text may leave an argument out, or have a placeholder such as I/N for it.
            with contextlib.suppress(click.BadParameter):
                parsed(shlex.split(span.content)[1:])


def test_every_option_is_in_the_manual():
    spans = " ".join(span.content for page in PAGES for span in inline(page, "code_inline"))
    options = {flag for each in main.commands.values() for one in each.params for flag in one.opts}
    documented = set(re.findall(r"--[\w-]+", spans.replace("--no-", "--") + " " + spans))
    assert {flag for flag in options if flag.startswith("--")} <= documented


def anchors(page):
    """As GitHub makes them from headings."""
    found = tokens(page)
    titles = [found[i + 1].content for i, each in enumerate(found) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@each_page
def test_links_resolve(page):
    broken = []
    for token in inline(page, "link_open", "image"):
        link = urlsplit(token.attrGet("href") or token.attrGet("src"))
        path = page.parent / link.path if link.path else page
        is_found = path.exists() and (not link.fragment or link.fragment in anchors(path))
        if not link.scheme and not is_found:
            broken.append(link.geturl())
    assert not broken


def test_pages_that_the_source_names_exist():
    folders = ("flowcheck", "reports", "bench", "autotest", "reference_impl", "tools")
    source = "".join(path.read_text() for each in folders for path in (ROOT / each).rglob("*.py"))
    named = set(re.findall(r"docs/[\w/-]+\.md", source))
    assert named
    assert named <= set(map(page_name, PAGES))
