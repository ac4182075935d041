"""The arithmetic of the map, against slow and obvious versions of it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path as Outline

from w2vgui.core.errors import Cancelled
from w2vgui.maps.layout.geometry import pca, place, turned_like
from w2vgui.maps.layout.live import LiveLayout, lay_out
from w2vgui.maps.layout.methods import project
from w2vgui.maps.layout.neighbours import nearest, refine, share_kept
from w2vgui.maps.layout.repulsion import repel
from w2vgui.maps.viewport import Viewport, enclosed
from w2vgui.vectors.embedding import unit_rows


def families(count=400, kinds=8, dim=20, noise=0.35):
    random = np.random.default_rng(1)
    labels = np.arange(count) % kinds
    vectors = random.normal(size=(kinds, dim))[labels] + noise * random.normal(size=(count, dim))
    return unit_rows(vectors.astype(np.float32)), labels


def nearest_by_sorting(points, n):
    gaps = np.linalg.norm(points[:, None].astype(float) - points, axis=2)
    np.fill_diagonal(gaps, np.inf)
    return np.argsort(gaps, axis=1)[:, :n]


def test_neighbours_are_exact():
    unit, _ = families(300)
    assert np.array_equal(nearest(unit, 5), nearest_by_sorting(unit, 5))


def test_share_kept_counts_common_neighbours():
    unit, _ = families(200)
    points = pca(unit)
    pairs = zip(nearest_by_sorting(unit, 10), nearest_by_sorting(points, 10), strict=True)
    assert share_kept(unit, points) == pytest.approx(np.mean([len(set(a) & set(b)) for a, b in pairs]) / 10)
    assert share_kept(unit[:11], points[:11]) is None


@pytest.mark.parametrize("size", [1, 30])
def test_repulsion_is_near_the_sum_over_all_pairs(size):
    points = (size * np.random.default_rng(0).normal(size=(1200, 2))).astype(np.float32)
    gaps = points[:, None].astype(float) - points
    closeness = 1 / (1 + (gaps**2).sum(axis=2))
    exact, force = (closeness[..., None] ** 2 * gaps).sum(axis=1), np.empty_like(points)
    assert repel(points, force) == pytest.approx(closeness.sum() - len(points), rel=0.03)
    assert np.linalg.norm(force - exact) < 0.08 * np.linalg.norm(exact)


@pytest.mark.parametrize("dim", [20, 600])
def test_pca_agrees_with_the_singular_vectors(dim):
    unit, _ = families(dim=dim)
    left, sizes, _ = np.linalg.svd(unit - unit.mean(axis=0), full_matrices=False)
    assert np.allclose(np.abs(pca(unit)), np.abs(left[:, :2] * sizes[:2]), atol=2e-3)


@pytest.mark.parametrize("method", ["live", "tsne"])
def test_families_stay_together(method):
    unit, labels = families(240)
    points = project(unit, method)
    assert (labels[nearest_by_sorting(points, 5)] == labels[:, None]).mean() > 0.99
    assert share_kept(unit, points) > 1.2 * share_kept(unit, pca(unit))


@pytest.mark.parametrize("method", ["live", "tsne"])
def test_a_layout_reports_progress_and_can_be_cancelled(method):
    def progress(stage, share):
        if share > 0.04:
            raise Cancelled

    with pytest.raises(Cancelled):
        project(families(80)[0], method, progress)


def test_the_live_layout_repeats():
    unit, _ = families(150)
    assert np.array_equal(lay_out(unit), lay_out(unit))


@pytest.mark.parametrize("method", ["live", "pca", "tsne"])
@pytest.mark.parametrize(
    "vectors", [[[1, 0]], [[1, 0], [0, 1]], [[1], [-1], [1], [1], [-1]], [[0, 0]] * 20, [[1, 2, 3]] * 20]
)
def test_odd_vectors_give_finite_points(method, vectors):
    points = project(unit_rows(np.array(vectors, np.float32)), method)
    assert points.shape == (len(vectors), 2) and np.isfinite(points).all()


def test_turning_the_vectors_does_not_turn_the_map():
    unit, _ = families()
    layout = LiveLayout(pca(unit))

    def settled(vectors, maturity):
        layout.follow(vectors, maturity)
        while not layout.settled:
            layout.step()
        return layout.points

    before = settled(unit, 1)
    turn = np.linalg.qr(np.random.default_rng(2).normal(size=(20, 20)))[0].astype(np.float32)
    assert np.linalg.norm(settled(-unit @ turn, 0.5) - before, axis=1).mean() < 0.1


def test_refining_finds_nearly_all_neighbours_from_none():
    unit, _ = families(800, dim=8)
    found, exact = nearest(np.random.default_rng(3).permutation(unit), 15), nearest(unit, 10)
    refine(unit, found, passes=4)
    assert all(len({row, *near}) == 16 for row, near in enumerate(found.tolist()))
    assert (exact[:, :, None] == found[:, None, :10]).any(axis=2).mean() > 0.95


def test_a_mirrored_map_is_turned_back():
    points = pca(families()[0])
    assert np.allclose(turned_like(points[:, ::-1], points), points, atol=1e-4)


def test_an_undrawn_word_is_placed_in_its_family():
    unit, labels = families()
    points = lay_out(unit[:360])
    placed = place(unit[360:], unit[:360], points)
    beside = np.linalg.norm(placed[:, None] - points, axis=2).argmin(axis=1)
    assert np.array_equal(labels[beside], labels[360:])


@given(st.integers(0, 10_000), st.integers(3, 12))
def test_the_lasso_agrees_with_matplotlib(seed, corners):
    random = np.random.default_rng(seed)
    points, angles = random.uniform(-1, 1, (200, 2)), np.sort(random.uniform(0, 2 * np.pi, corners))
    outline = random.uniform(0.2, 1, (corners, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])
    assert np.array_equal(enclosed(points, outline), Outline(outline).contains_points(points))


def test_a_view_fits_its_points_and_knows_its_limits():
    view = Viewport.around(np.array([[0.0, 0], [2, 1]]), (240, 140), 1, margin=(20, 20))
    assert view.pixels(np.array([[0.0, 0], [2, 1]])).tolist() == [[20, 120], [220, 20]]
    assert np.allclose(view.limits, [[-0.2, 2.2], [-0.2, 1.2]])
