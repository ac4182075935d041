"""The live layout beside scikit-learn's t-SNE, and the frame rate of the largest map.

Run it under a display, or with QT_QPA_PLATFORM=offscreen.
"""

import argparse
import time
from collections.abc import Iterator

import numpy as np
from common import Row, main, timed
from training import STANDARD

import w2vgui
from w2vgui.maps.compiling import compile_kernels
from w2vgui.maps.frames import Drawn, Frame
from w2vgui.maps.layout.geometry import pca
from w2vgui.maps.layout.live import lay_out
from w2vgui.maps.layout.neighbours import share_kept
from w2vgui.maps.views.words import Look, map_scene
from w2vgui.vectors.embedding import Embedding

FRAMES = 240
SIZE = (1000, 700)


def rows(args: argparse.Namespace) -> Iterator[Row]:
    if args.model:
        embedding = w2vgui.load(args.model).embedding
    else:
        settings = STANDARD | {"epochs": 5, "centre": False, "threads": None}
        embedding = w2vgui.train(w2vgui.read_corpus(args.corpus), **settings).embedding
    compile_kernels()
    yield from layouts(Drawn.of(embedding, args.words).unit)
    yield from frame_rates(embedding)


def layouts(unit: np.ndarray) -> Iterator[Row]:
    from sklearn.manifold import TSNE

    seconds, points = timed(lay_out, unit)
    peer_seconds, peer_points = timed(TSNE(random_state=0).fit_transform, unit)
    yield Row(
        f"Lay out {len(unit):,} words", seconds, "s", peer_seconds, "t-SNE", "neighbour search included"
    )
    for n in (10, 100):
        ours, peer, flat = (share_kept(unit, each, n) for each in (points, peer_points, pca(unit)))
        yield Row(f"Share kept of the {n} nearest", ours, "", peer, "t-SNE", f"PCA keeps {flat:.3f}")


def frame_rates(embedding: Embedding) -> Iterator[Row]:
    from PySide6.QtCore import QPointF
    from PySide6.QtWidgets import QApplication

    from w2vgui.qt.widgets.scene.plot import ScenePlot

    seconds, frame = timed(Frame.made, Drawn.of(embedding, 50_000), "live")
    words = f"{len(frame.drawn):,} words"
    yield Row(f"Lay out and cluster {words}", seconds, note=f"keeps {frame.kept:.3f} of the 10 nearest")
    application = QApplication.instance() or QApplication([])
    plot = ScenePlot("Map", lambda row, word: "")
    plot.resize(*SIZE)
    plot.show_scene(map_scene(frame, Look()))
    plot.show()
    application.processEvents()
    moves = {
        "Pan": lambda i: plot.box.pan(8 * np.cos(i / 20), 8 * np.sin(i / 20)),
        "Zoom": lambda i: plot.box.zoom_by(1.03 if i < FRAMES / 2 else 1 / 1.03, QPointF(450, 330)),
    }
    for name, move in moves.items():
        ends = [time.perf_counter()]
        for i in range(FRAMES):
            move(i)
            plot.viewport().repaint()
            ends.append(time.perf_counter())
        note = f"{SIZE[0]}×{SIZE[1]} pixels; slowest frame {1000 * np.diff(ends).max():.0f} ms"
        yield Row(f"{name} {words}", FRAMES / (ends[-1] - ends[0]), "frames/s", note=note)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", help="vectors to use, in place of training on the corpus")
    parser.add_argument("--words", type=int, default=10_000, help="how many words to lay out beside t-SNE")


if __name__ == "__main__":
    main(rows, configure)
