"""`mlintro build`: from a chapter's source to its executed notebook."""

import os
import re
import tempfile
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from mlintro import provenance
from mlintro.author import checks
from mlintro.kernel import ThisPython
from mlintro.notebook import cells, unexecuted
from mlintro.notebook_files import notebooks_in, rename_as_old
from mlintro_helpers.chapters import contents
from mlintro_helpers.chapters.blocks import Block
from mlintro_helpers.chapters.contents import Course, Entry
from mlintro_helpers.course.saving import drop_widgets

# A build keeps no progress, and stores pictures that are sharp on any screen.
SETTINGS = {"MLINTRO_PROGRESS": "off", "MLINTRO_DENSITY": "2"}
LANGUAGE = {"name": "python"}  # Jupyter adds its version of Python when it saves a notebook.


def build(entry: Entry, earlier: Entry | None = None) -> Iterator[str]:
    """Write the chapter's notebook, and say what was done. The same source gives the same file.

    `earlier` is the chapter in this course or another, whose outputs are kept if they still hold.
    """
    # Even an unchanged chapter is checked: a heading that it links to may have been reworded.
    if faults := checks.faults(entry, checks.QUICK):
        raise ValueError("\nmlintro: ".join(faults))
    notebook = unexecuted(entry)
    notebook.metadata[provenance.KEY] = provenance.present(entry)
    built = _reusable(notebook, earlier) if earlier else None
    if built and earlier == entry and built.metadata == notebook.metadata:
        yield f"{entry.notebook.name} is up to date"
        return
    execute(notebook, entry, built)
    text = nbformat.writes(notebook) + "\n"
    yield from _clear(entry.notebook)
    entry.notebook.write_text(text, encoding="utf-8", newline="\n")
    yield f"Built {entry.notebook}"


def _reusable(notebook: NotebookNode, earlier: Entry) -> NotebookNode | None:
    """The earlier notebook, if it is as it was built, and only the course around it has changed."""
    if (built := _as_built(earlier.notebook)) is None:
        return None
    facts = [{**one.metadata.get(provenance.KEY, {}), "course": ""} for one in (built, notebook)]
    code = [[cell.source for cell in _code(one)] for one in (built, notebook)]
    return built if facts[0] == facts[1] and code[0] == code[1] else None


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def execute(notebook: NotebookNode, entry: Entry, built: NotebookNode | None = None) -> None:
    """Give the cells their outputs, with static forms for widgets.

    With `built`, only the cells that can show a chapter's number are run.
    """
    blocks = {node.id: cell.block for node, cell in zip(notebook.cells, cells(entry), strict=True)}
    running = [c for c in _code(notebook) if not built or _names_chapters(blocks[c.id])]
    _run(NotebookNode(notebook, cells=running, metadata=deepcopy(notebook.metadata)), entry, blocks)
    for cell, old in zip(_code(notebook), _code(built or notebook), strict=True):
        cell.outputs = cell.outputs if cell in running else old.outputs
        cell.execution_count = old.execution_count
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = old.execution_count
    drop_widgets(notebook)


def _names_chapters(block: Block) -> bool:
    asks = block.kind in ("prediction", "quiz")
    return asks or any(call.function.startswith("chapters.") for call in block.calls)


def _run(notebook: NotebookNode, entry: Entry, blocks: dict[str, Block]) -> None:
    started: list[NotebookNode] = []
    client = NotebookClient(
        notebook,
        timeout=600,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        on_cell_start=lambda cell, **_: started.append(cell),
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    client.create_kernel_manager().kernel_spec_manager = ThisPython()
    environment = {**os.environ, **SETTINGS, contents.CHOSEN: str(entry.home)}
    with tempfile.TemporaryDirectory() as folder:
        try:
            client.execute(cwd=folder, env=environment)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            cause = re.sub(r"\x1b\[[\d;]*m", "", str(error))  # The traceback's colours.
            raise blocks[started[-1].id].opening_error(f"this cell failed.\n{cause}") from None
    for cell in notebook.cells:
        for output in cell.outputs:
            if output.output_type == "error":  # Raised while a value was shown, as by a demo.
                cause = f"{output.ename}: {output.evalue}"
                raise blocks[cell.id].opening_error(f"this cell failed.\n{cause}")
            if output.get("name") == "stderr":
                raise blocks[cell.id].opening_error(f"this cell warned.\n{output.text}")


def remove_stale(course: Course) -> Iterator[str]:
    """Remove the notebooks of chapters that have been renumbered or dropped."""
    current = {entry.notebook for entry in course.entries}
    names = {entry.name for entry in Course.read(contents.NOTEBOOKS).entries}
    for file, name in notebooks_in(course.folder).items():
        if file not in current and (name in names or (course.folder / "source" / name).is_dir()):
            yield from list(_clear(file)) or [f"Removed {file.name}, which is no chapter now"]


def _as_built(file: Path) -> NotebookNode | None:
    """The notebook in `file`, if it is as a build wrote it."""
    try:
        notebook: NotebookNode = nbformat.read(file, as_version=4)
    except (ValueError, OSError):
        return None
    return notebook if notebook.metadata.get("language_info") == LANGUAGE else None


def _clear(file: Path) -> Iterator[str]:
    """Delete a notebook that a build wrote. One that someone has saved since is set aside."""
    if not file.exists():
        return
    if _as_built(file):
        file.unlink()
        return
    kept = rename_as_old(file)
    yield f"{file.name} had been saved since it was built. That copy is now {kept.name}"
