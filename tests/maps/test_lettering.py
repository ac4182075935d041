from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from w2vgui.maps.labels import Letterer
from w2vgui.maps.raster import draw_dots
from w2vgui.maps.scene import Groups, Scene

SIZE = (600, 400)


def measure(text, style):
    return 7 * len(text), 14


def cloud(seed, count, marks=None):
    pixels = np.random.default_rng(seed).normal((300, 200), 70, (count, 2)).astype(np.float32)
    groups = Groups(np.arange(count) % 3, ["a · b · c", "d · e", "f"], named_in_place=True)
    return Scene([f"word{i}" for i in range(count)], pixels, groups, marks or {}), pixels


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@given(st.integers(0, 1000), st.sampled_from([1, 7, 60, 61, 900]))
def test_labels_stay_inside_and_never_overlap(seed, count):
    letterer, reserved = Letterer(measure), (280, 0, 320, 150)
    for frame in range(2):
        boxes = [
            it.box for it in letterer.arrange(*cloud(seed + frame, count, {0: "chosen"}), SIZE, [reserved])
        ]
        assert not any(overlap(a, b) for a, b in combinations([reserved, *boxes], 2))
        assert all(
            left >= 0 and top >= 0 and right <= 600 and bottom <= 400 for left, top, right, bottom in boxes
        )


def test_marked_words_on_one_spot_all_get_labels():
    scene, pixels = cloud(0, 500, dict.fromkeys(range(489, 500), "near"))
    pixels[489:] = (300, 200)
    assert {it.row for it in Letterer(measure).arrange(scene, pixels, SIZE) if it.style == "near"} == {
        *scene.marks
    }


def test_labels_survive_a_small_drift():
    scene, pixels = cloud(0, 2000)
    letterer = Letterer(measure)
    before = {label.text for label in letterer.arrange(scene, pixels, SIZE)}
    drifted = pixels + np.random.default_rng(1).normal(0, 0.7, pixels.shape).astype(np.float32)
    after = {label.text for label in letterer.arrange(scene, drifted, SIZE)}
    assert len(before & after) > 0.85 * len(before) > 30


def test_the_first_dot_is_on_top_and_edges_are_safe():
    image = np.full((10, 10), 0xFF000000, np.uint32)
    centres = np.array([[5, 5], [5, 5], [-1, 11], [1e9, 0]], np.float32)
    colours = np.array([[1, 0, 0, 1], [0, 0, 1, 1], [0, 1, 0, 1], [1, 1, 1, 1]], np.float32)
    draw_dots(image, centres, np.array([2, 4, 3, 3], np.float32), colours)
    assert [image[5, 5], image[5, 7], image[9, 0], image[0, 9]] == [
        0xFFFF0000,
        0xFF0000FF,
        0xFF00FF00,
        0xFF000000,
    ]
