"""The uses of a word in groups. A sense is what the separate parts of a context agree on."""

from functools import cached_property

import numpy as np
from scipy.cluster.vq import kmeans, vq
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.linalg import eigsh

from w2vgui.analysis.evidence.uses import containing, spread
from w2vgui.core.arrays import Floats, Ints
from w2vgui.core.progress import Progress, silent
from w2vgui.findings.uses import UseSpace
from w2vgui.vectors.embedding import unit_rows

FEWEST_USES, MOST_SENSES = 20, 12
_MOST_SUGGESTED = 6
_NEAR, _FAR = 3, 20  # words on each side
_OFFSETS = np.r_[-_FAR:0, 1 : _FAR + 1]
_COMPONENTS, _DIRECTIONS = 96, 12  # kept of each part, and of what they agree on
_RIDGE = 1.5  # times a part's mean variance
_FITTED, _LINKED = 10_000, 2000  # uses that stand for the rest: for the directions, and in the graph
_USES_PER_LINK = 15
_LEAST_USES, _LEAST_SHARE = 10, 0.03  # of a suggested sense
_GAP = 0.55  # between the company of any two suggested senses
_FEW_LINKS, _GAP_IF_FEW_LINKS = 0.1, 0.25  # the first is a share of the links that chance would give
_FAINT = 0.025  # a mean context with less squared length than this is much like that of any word
_CHANCE_MARGIN = 1.1

METHOD = (
    "The context of each use was split into four parts: the word before, the word after, the other words "
    f"within {_NEAR} places, and those within {_FAR}, all inside its passage. Each part was the sum of its "
    "words' unit vectors, with common words weighted down. Ridge-regularised generalised canonical "
    f"correlation gave the {_DIRECTIONS} directions on which the parts agree most. There, up to {_LINKED:,} "
    f"evenly spaced uses were each linked to the nearest 1/{_USES_PER_LINK} of them and grouped by spectral "
    "clustering; any other use was placed by its nearest among them. The suggested number is the largest, "
    f"up to {_MOST_SUGGESTED}, for which the parts agree better than when shuffled, each group has "
    f"{_LEAST_USES} uses and {_LEAST_SHARE:.0%} of all, and all groups are distinct. With a and b the mean "
    f"contexts of two groups less that of the whole text, |a − b|² / (|a|² + |b|² + {_FAINT}) must reach "
    f"{_GAP} and the word's own |a|² {_FAINT}; {_GAP_IF_FEW_LINKS} is enough if no two groups share over "
    f"{_FEW_LINKS:.0%} of the links that chance would give them."
)


def has_context(space: UseSpace, positions: Ints) -> Ints:
    """Those of the uses that have a word with a vector near them."""
    forms, blank = np.unique(space.corpus.tokens.ids[positions]), len(space.word_ids)
    kept = [run[(_context_rows(space, run, forms) < blank).any(axis=1)] for run in _runs(positions)]
    return np.concatenate([positions[:0], *kept])


class SenseGraph:
    """The uses at `positions`, ready to be cut into any number of groups, up to `most`."""

    def __init__(self, space: UseSpace, positions: Ints, most: int = 0, progress: Progress = silent) -> None:
        self._space, self._positions = space, positions
        self._forms = np.unique(space.corpus.tokens.ids[positions])
        parts = self._parts(spread(positions, _FITTED))
        mean = parts.mean(axis=0)
        directions, self._above_chance = _agreement(parts - mean)
        points = []
        for number, run in enumerate(_runs(positions)):
            progress("Finding senses", number * _FITTED / len(positions))
            points.append(((parts if len(parts) == len(positions) else self._parts(run)) - mean) @ directions)
        self.points = unit_rows(np.concatenate(points))
        self._linked = spread(np.arange(len(positions)), _LINKED)
        links = self._nearest(self._linked)
        self._links = links + links.T
        self._spectrum = self._places(max(most, _MOST_SUGGESTED), progress)

    def groups(self, count: int) -> Ints:
        """Each use's group, the largest first. There are fewer than `count` if the uses are all alike."""
        places = unit_rows(self._spectrum[:, :count])
        centres, _ = kmeans(places[self._linked], count, iter=8, seed=0)
        labels = vq(places, centres)[0]
        return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]

    @cached_property
    def suggested(self) -> int:
        counts = range(min(_MOST_SUGGESTED, self._above_chance + 1), 1, -1)
        return next((count for count in counts if self._are_distinct(self.groups(count))), 1)

    def plane(self, groups: Ints) -> Floats:
        """Two coordinates for each use, from the side that shows the groups best."""
        means = np.array([self.points[groups == group].mean(axis=0) for group in range(groups.max() + 1)])
        axes = np.linalg.eigh(np.cov((self.points + 2 * means[groups]).T))[1]
        return self.points @ axes[:, [-1, -2]]

    def _are_distinct(self, groups: Ints) -> bool:
        sizes = np.bincount(groups)
        if len(sizes) < 2 or sizes.min() < max(_LEAST_USES, _LEAST_SHARE * len(groups)):
            return False
        members = np.eye(len(sizes), dtype=np.float32)[groups[self._linked]].T
        pairs, products = np.triu_indices(len(sizes), 1), self._products(members)
        squares = np.add.outer(products.diagonal(), products.diagonal())
        gap = ((squares - 2 * products) / (squares + _FAINT))[pairs].min()
        links = members @ (self._links @ members.T)
        if (links * links.sum() <= _FEW_LINKS * np.outer(links.sum(axis=0), links.sum(axis=0)))[pairs].all():
            return bool(gap >= _GAP_IF_FEW_LINKS)
        # A word such as "also" goes anywhere: its groups are only the subjects of the text.
        return bool(gap >= _GAP and self._products(members.sum(axis=0, keepdims=True)).item() >= _FAINT)

    def _products(self, members: Floats) -> Floats:
        """Of the groups' mean contexts. A use's product with itself holds its noise, and is left out."""
        sizes, sums = members.sum(axis=1), members @ self._company
        products = sums @ sums.T - np.diag(members @ np.vecdot(self._company, self._company))
        return products / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)

    def _nearest(self, uses: Ints) -> csr_array:
        """For each of these, a 1 for each of the linked uses that are nearest to it."""
        count = max(5, len(self._linked) // _USES_PER_LINK)
        columns = np.argpartition(self.points[uses] @ -self.points[self._linked].T, count)[:, :count]
        return _picking(columns, np.ones(count), len(self._linked))

    def _places(self, count: int, progress: Progress) -> Floats:
        """Each use's place on the first eigenvectors of the graph."""
        # Without the 1, unconnected groups have the same eigenvalue, and the solver finds only one of them.
        scale = (self._links.sum(axis=1) + 1) ** -0.5
        graph, start = self._links * scale[:, None] * scale, np.random.default_rng(0).random(len(scale))
        vectors = eigsh(graph.tocsr(), count, which="LA", v0=start, tol=1e-8)[1][:, ::-1]
        places = np.empty((len(self.points), count), np.float32)
        places[self._linked] = vectors
        for run in _runs(np.delete(np.arange(len(places)), self._linked), 1000):
            progress("Placing the uses", run[0] / len(places))
            places[run] = self._nearest(run) @ (vectors * scale[:, None])
        return places

    @cached_property
    def _company(self) -> Floats:
        space = self._space
        anywhere = np.random.default_rng(0).integers(len(space.corpus.tokens), size=_FITTED)
        ours, others = (space.vectors(at, _FAR, 0.5) for at in (self._positions[self._linked], anywhere))
        return ours - others.mean(axis=0)

    def _parts(self, positions: Ints) -> Floats:
        """For each use, the four parts of its context side by side."""
        space, rows = self._space, _context_rows(self._space, positions, self._forms)
        distances = np.abs(_OFFSETS)
        # A function word says more about the sense when it is next to the word, so it is damped less.
        lift = np.append(space.weights, np.float32(1))[:, None] ** -0.5
        parts = [space.table[beside] * lift[beside] for beside in rows[:, distances == 1].T]
        for places, taper in (((distances > 1) & (distances <= _NEAR), 0), (distances > _NEAR, 0.5)):
            weights = distances[places].astype(np.float32) ** -taper
            parts.append(unit_rows(_picking(rows[:, places], weights, len(space.table)) @ space.table))
        return np.hstack(parts)


def _runs(items: Ints, size: int = _FITTED) -> list[Ints]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _context_rows(space: UseSpace, positions: Ints, forms: Ints) -> Ints:
    """The table's row at each offset from each use: the blank one outside the passage, and for `forms`."""
    tokens, places = space.corpus.tokens, positions[:, None] + _OFFSETS
    passages, ids = (
        containing(tokens.passage_starts, positions)[:, None],
        tokens.ids.take(places, mode="clip"),
    )
    is_inside = (tokens.passage_starts[passages] <= places) & (places < tokens.passage_starts[passages + 1])
    return np.where(is_inside & ~np.isin(ids, forms), space.rows[ids], len(space.word_ids))


def _picking(columns: Ints, weights: Floats, width: int) -> csr_array:
    """A matrix with these weights in each row's columns."""
    count, each = columns.shape
    return csr_array((np.tile(weights, count), columns.ravel(), np.arange(count + 1) * each), (count, width))


def _agreement(parts: Floats) -> tuple[Floats, int]:
    """The directions on which four centred parts agree, longer where they do more; how many beat chance."""
    blocks, whiteners = np.hsplit(parts, 4), []
    for block in blocks:
        variances, axes = np.linalg.eigh(block.T @ block)
        whiteners.append((axes / np.sqrt(variances + _RIDGE * variances.mean() + 1e-3))[:, -_COMPONENTS:])

    def strongest(whitened: list[Floats], count: int) -> tuple[Floats, Floats]:
        joined, width = np.hstack(whitened), whitened[0].shape[1]
        between = joined.T @ joined * np.kron(1 - np.eye(4), np.ones((width, width))).astype(np.float32)
        return eigh(between, subset_by_index=(max(0, len(between) - count), len(between) - 1))

    whitened = [block @ whitener for block, whitener in zip(blocks, whiteners, strict=True)]
    strengths, axes = strongest(whitened, _DIRECTIONS)
    chance, _ = strongest(list(map(np.random.default_rng(0).permutation, whitened)), 1)
    shares = np.vsplit(axes * strengths.clip(0), 4)
    directions = np.vstack([whitener @ share for whitener, share in zip(whiteners, shares, strict=True)])
    return directions, int((strengths > _CHANCE_MARGIN * chance[0]).sum())
