"""The results of an experiment as one picture: a panel for each algorithm and measure, with k across."""

from itertools import count
from pathlib import Path

from matplotlib.figure import Figure

from relstore.errors import RelstoreError
from relstore.evaluation.experiment import Result

PANELS = {"app": "APP", "precision": "Precision", "recall": "Recall", "f": "F", "ari": "ARI", "ami": "AMI"}
COLOURS = {"baseline": "#888888", "string": "#e69f00", "pattern": "#0072b2", "word2vec": "#009e73"}
FORMATS = (".png", ".svg", ".pdf")


def checked(path: Path) -> Path:
    """Refuse, before the long work, a place where the plot could not be written."""
    if path.suffix.lower() not in FORMATS:
        raise RelstoreError(f"The name of the plot, {path}, must end in one of: {', '.join(FORMATS)}.")
    if not path.parent.is_dir():
        raise RelstoreError(f"The plot cannot go to {path}: there is no folder {path.parent}.")
    return path


def free_name() -> Path:
    """experiment.png in the present folder, or experiment-2.png and so on: a file that is there stays."""
    names = (Path(f"experiment-{n}.png" if n > 1 else "experiment.png") for n in count(1))
    return next(name for name in names if not name.exists())


def plot(results: list[Result], path: Path) -> None:
    algorithms = list(dict.fromkeys(result.algorithm for result in results if result.run))
    figure = Figure(figsize=(2.4 * len(PANELS), 2.2 * len(algorithms) + 0.6), layout="constrained")
    panels = figure.subplots(len(algorithms), len(PANELS), sharex=True, sharey="col", squeeze=False)
    ks = sorted({result.k for result in results})
    legend = {}
    for algorithm, row in zip(algorithms, panels, strict=True):
        lines: dict[tuple[str, str | None], list[Result]] = {}
        for result in results:
            if result.algorithm in (algorithm, "random"):
                lines.setdefault((result.representation, result.weight), []).append(result)
        for (measure, title), panel in zip(PANELS.items(), row, strict=True):
            for (name, weight), line in lines.items():
                across, up = [ks.index(point.k) for point in line], [point.scores[measure] for point in line]
                (drawn,) = panel.plot(across, up, "o--" if weight == "freq" else "o-", color=COLOURS[name], ms=3)
                legend[f"{name} {weight or ''}".strip()] = drawn
            panel.set_xticks(range(len(ks)), map(str, ks))
            panel.set_title(title if algorithm == algorithms[0] else "")
            panel.spines[["top", "right"]].set_visible(False)
        row[0].set_ylabel(algorithm, fontsize="large")
    figure.supxlabel("Number of clusters, k")
    figure.legend(legend.values(), legend, loc="outside upper center", ncols=len(legend), frameon=False)
    try:
        figure.savefig(path, dpi=110)
    except OSError as error:
        raise RelstoreError(f"The plot cannot be written to {path}: {error.strerror}. The runs are kept.") from error
