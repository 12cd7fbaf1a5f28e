"""Runs the notebooks, and stores what they show: `python notebooks/rebuild.py [NOTEBOOK...]`."""

import base64
import io
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image
from rich.text import Text

NOTEBOOKS = sorted(Path(__file__).parent.glob("*.ipynb"))
COLOURS = 128


def execute(notebook: nbformat.NotebookNode) -> None:
    """In an empty folder, keeping nothing that tells when or where it ran."""
    with tempfile.TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, resources=resources, record_timing=False, coalesce_streams=True).execute()
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        cell.metadata = {}
        if "outputs" in cell:  # a progress bar leaves an empty one
            cell.outputs = [output for output in cell.outputs if output.get("data") != {"text/html": ""}]
        for output in cell.get("outputs", []):
            shown = output.get("data", {})
            if "image/png" in shown:
                shown["image/png"] = smaller(shown["image/png"])
            if "text/plain" in shown:
                shown["text/plain"] = Text.from_ansi(shown["text/plain"]).plain


def smaller(png: str) -> str:
    """A plot has few colours, so a palette makes it a third of the size."""
    picture, file = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), io.BytesIO()
    picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        notebook = nbformat.read(path, as_version=4)
        execute(notebook)
        nbformat.write(notebook, path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
