"""One student's server under JupyterHub. See docs/lecturer/serving.md."""

import os
import sys
from pathlib import Path

from mlintro.learner import update
from mlintro.learner.folder import add_missing, copies_of
from mlintro.notebook_files import notebooks_in
from mlintro_helpers.chapters import contents
from mlintro_helpers.course import JUPYTER_CONFIG
from mlintro_helpers.practice.progress import FILE_NAME

SETTINGS = [
    "--ServerApp.kernel_spec_manager_class=mlintro.kernel.ThisPython",
    # Or any student on the machine could listen at a kernel's port, to its code and its outputs.
    "--MappingKernelManager.transport_encryption=required",
]


def prepare(folder: Path) -> None:
    """Give a student the course, or its corrections. No notebook is open yet, so none is lost."""
    if not notebooks_in(folder):
        add_missing(folder)
        return
    try:
        plan = update.plan(contents.course(), folder)
        update.back_up(plan)
        print(*update.apply(plan), *plan.damaged, sep="\n")
    except (ValueError, OSError) as error:  # A full disk, say. The student can still get in.
        print(f"{folder} was not updated: {error}", file=sys.stderr)


def serve(folder: Path, options: list[str]) -> None:
    """Become the student's JupyterLab, on their start page."""
    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        raise ValueError(
            "JupyterHub runs this command for each student. For yourself: mlintro start"
        )
    prepare(folder)
    first = next(iter(copies_of(contents.entries()[0], folder)), None)
    os.environ.pop(contents.CHOSEN, None)  # The kernels use the student's copy.
    search = [str(JUPYTER_CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, search))
    os.environ["MLINTRO_PROGRESS"] = str(folder / FILE_NAME)
    os.environ["JUPYTERHUB_DEFAULT_URL"] = f"/lab/tree/{first.name}" if first else "/lab"
    os.environ["JUPYTERHUB_ROOT_DIR"] = str(folder)
    for library in ("OMP", "OPENBLAS", "MKL"):  # Each kernel would start a thread for every core.
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    os.execv(
        sys.executable, [sys.executable, "-P", "-m", "jupyterhub.singleuser", *SETTINGS, *options]
    )
