"""Clusters, axes, graphs, heat maps and the map's past, on vectors whose answers are known."""

import numpy as np
import pytest

from w2vgui.analysis.probes import Probe
from w2vgui.analysis.word_list import joined_words, split_words
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
from w2vgui.maps.clusters import Clusters, find_clusters
from w2vgui.maps.figures import scene_figure
from w2vgui.maps.frames import Drawn, Frame, LayoutChoice, Still
from w2vgui.maps.labels import Letterer
from w2vgui.maps.sequence import MOST_STILLS, FrameSequence
from w2vgui.maps.views.axes import plot_along
from w2vgui.maps.views.graph import neighbour_graph
from w2vgui.maps.views.heat import cell_text, heat_map
from w2vgui.maps.views.words import Look, map_scene
from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.query import ask

PEOPLE = {"he": (1, 0, 0), "she": (0, 1, 0), "king": (3, 0, 4), "queen": (0, 3, 4), "stone": (0, 0, -2)}


def embedding_of(vectors):
    counts = np.arange(len(vectors), 0, -1)
    return Embedding(Vocabulary(list(vectors), counts), np.array(list(vectors.values()), np.float32))


def families(*names, size=8):
    noise = np.random.default_rng(0).normal(0, 0.05, (size, len(names), len(names)))
    return {
        f"{i}{name}": np.eye(len(names))[k] + noise[i, k] for i in range(size) for k, name in enumerate(names)
    }


def test_clusters_find_families_and_keep_their_numbers():
    embedding = embedding_of(families("cat", "car", "cup", size=20))
    words = embedding.vocabulary.words
    found = find_clusters(words, embedding.unit, None)
    for cluster, name in enumerate(found.names(words)):
        assert {words[row][-3:] for row in found.members(cluster)} == {
            word[-3:] for word in name.split(" · ")
        }
        assert len(found.members(cluster)) == 20
    assert np.array_equal(find_clusters(words, -embedding.unit, None, found).labels, found.labels)


def test_a_cluster_is_named_and_led_by_typical_words_and_not_by_frequent_strays():
    typical = families("cat", "car", "cup", size=20)
    embedding = embedding_of({"the": (1, 0.8, 0.8), "his": (1, 0.9, 0.7), **typical})
    found, words = find_clusters(embedding.vocabulary.words, embedding.unit, None), embedding.vocabulary.words
    cluster = found.labels[0]
    listed = [words[row] for row in found.typical_first(cluster, embedding.unit)]
    assert listed[:3] == found.names(words)[cluster].split(" · ")
    assert set(listed[:4]) <= set(typical) and len(set(listed)) == len(listed) == 22


def test_a_function_word_at_the_centre_of_a_cluster_does_not_name_it():
    embedding = embedding_of(families("cat", "car", "cup", size=20))
    words = list(embedding.vocabulary.words)
    row = find_clusters(words, embedding.unit, None).central[0][0]
    words[row] = "both"
    assert row not in find_clusters(words, embedding.unit, None).central[0]


def test_small_families_are_told_apart_before_a_large_one_is_cut_up():
    kinds = np.repeat(np.arange(4), [90, 10, 10, 10])
    unit = (np.eye(8)[kinds] + np.random.default_rng(0).normal(0, 0.1, (120, 8))).astype(np.float32)
    stuck = Clusters(np.where(kinds, 3, np.arange(120) % 3), [[]] * 4)
    labels = find_clusters(list(map(str, range(120))), unit, None, stuck).labels
    assert len(set(zip(kinds, labels, strict=True))) == len(set(labels)) == 4


def test_axes_are_cosines_with_the_difference():
    plot = plot_along(embedding_of(PEOPLE), ["King", "queen", "king", "gone"], ["she - he", "stone"])
    assert (plot.words, plot.missing) == (["king", "queen"], ["gone"])
    assert np.allclose(plot.values, [[-0.6 / 2**0.5, -0.8], [0.6 / 2**0.5, -0.8]])
    assert plot.titles[0].index("← he") < plot.titles[0].index("she")


def test_an_interval_becomes_a_bar_and_a_missing_one_none():
    def intervals(words, axis):
        return np.array([-0.5, np.nan]), np.array([-0.3, np.nan])

    plot = plot_along(embedding_of(PEOPLE), ["king", "queen"], ["she - he"], intervals)
    assert plot.header == ["word", "she - he", "she - he (low)", "she - he (high)"]
    assert np.allclose(plot.scene.bars[:2, :, 0], [[-0.5, -0.3], [0.6 / 2**0.5] * 2])


def test_a_list_with_no_known_word_is_refused():
    with pytest.raises(W2VError, match="No vector for gone"):
        heat_map(embedding_of(PEOPLE), ["gone"])


def test_the_heat_map_groups_similar_words():
    heat = heat_map(embedding_of(families("cat", "car")), ["0cat", "0car", "1cat", "1car"])
    assert [word[1:] for word in heat.words] in (["cat", "cat", "car", "car"], ["car", "car", "cat", "cat"])
    plain = heat_map(embedding_of(PEOPLE), ["king", "he", "queen"], grouped=False)
    assert np.allclose(plain.cosines, [[1, 0.6, 0.64], [0.6, 1, 0], [0.64, 0, 1]])
    assert [cell_text(value) for value in (1, 0.5, -0.25, -0.001)] == ["1", ".50", "−.25", ".00"]


def test_the_graph_gives_each_branch_a_colour():
    embedding = embedding_of({"bank": (1, 1), **families("river", "money", size=7)})
    graph = neighbour_graph(embedding, "bank")
    branches = {
        (word[1:], label)
        for word, label in zip(graph.words[1:], graph.scene.colouring.labels[1:], strict=True)
    }
    assert len(branches) == len({label for _, label in branches}) == 2
    assert all(cosine == pytest.approx(embedding.similarity(a, b), abs=1e-5) for a, b, cosine in graph.rows)
    assert np.allclose(neighbour_graph(embedding, "bank", graph).points, graph.points, atol=0.2)


def test_an_analogy_has_two_arrows_even_to_an_undrawn_word():
    embedding = embedding_of(PEOPLE)
    scene = map_scene(
        Frame.made(Drawn.of(embedding, 3), "pca"), Look(answer=ask(embedding, "king - he + she"))
    )
    assert [(scene.words[a], scene.words[b]) for a, b in scene.arrows] == [("he", "king"), ("she", "queen")]
    assert [scene.words[row] for row in scene.guests] == ["queen"]
    he, king, she, _ = scene.analogy.points
    assert np.allclose([np.hypot(*(king - he)), np.hypot(*(she - he))], [0.8**0.5, 2**0.5])


def test_history_blends_near_stills_and_thins_evenly():
    history = FrameSequence(LayoutChoice())
    for step in range(0, 2000, 2):
        history.record(
            step, Still(np.full((1, 2), step, np.float32), Clusters(np.zeros(1, int), [[0]]), None, {})
        )
    steps = sorted(history.stills)
    assert (len(steps), steps[0], steps[-1]) == (MOST_STILLS, 0, 1998) and np.diff(steps).max() <= 16
    assert history.still_at(777, 20).points[0, 0] == pytest.approx(777)
    assert history.still_at(777, 1) is None and history.still_at(5000, 20) is None
    assert 900 < history.trail("word", 0, until=1000, guesses={})[-1, 0] < 1000


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (" a,b;c\r\n1,000, c++, 猫、犬", ["a", "b", "c", "1,000", "c++", "猫", "犬"]),
        ("king queen  man\n", ["king", "queen", "man"]),
        ("interest rates\r\n\r\ninflation", ["interest rates", "inflation"]),
        ("tax, interest rates", ["tax", "interest rates"]),
        ("tax\tinterest rates", ["tax", "interest rates"]),
        ('tax "interest rates" debt', ["tax", "interest rates", "debt"]),
        ('"a, b","c d"', ["a, b", "c d"]),
        ('"interest rates"', ["interest rates"]),
    ],
)
def test_a_list_keeps_its_phrases(text, entries):
    assert split_words(text) == entries
    assert split_words(joined_words(entries, "\n")) == split_words(joined_words(entries, ", ")) == entries


def test_a_listed_phrase_is_found_or_missing_as_one_entry():
    embedding = embedding_of({"interest": (1, 0), "rates": (0, 1), "interest_rates": (1, 1), "tax": (1, 2)})
    assert split_words("Interest rates", embedding) == ["Interest rates"]
    heat = heat_map(embedding, split_words("Interest rates\ntax rates", embedding))
    assert (heat.words, heat.missing) == (["interest_rates"], ["tax rates"])
    look = Look("lists", lists={"mine": ["Interest rates"]})
    labels = map_scene(Frame.made(Drawn.of(embedding, 4), "pca"), look).colouring.labels
    assert np.flatnonzero(labels == 0).tolist() == [2]


def scattered(count):
    return embedding_of(
        {f"w{i}": row for i, row in enumerate(np.random.default_rng(0).normal(size=(count, 8)))}
    )


def test_the_graph_the_axes_and_a_probe_keep_to_the_minimum_count():
    embedding = scattered(200)
    count, answer = embedding.vocabulary.count, ask(embedding, "w199", min_count=150)
    graph = neighbour_graph(embedding, "w199", min_count=150)
    assert graph.words[1:11] == list(dict(answer.hits))
    assert min(map(count, graph.words[1:])) >= 150
    assert set(neighbour_graph(embedding, "w0", within=["w5", "w9"]).words) == {"w0", "w5", "w9"}
    with pytest.raises(W2VError, match="lower minimum count"):
        neighbour_graph(embedding, "w0", min_count=1000)
    assert min(map(count, plot_along(embedding, [], ["w1 - w2"], min_count=150).words)) >= 150
    probe = Probe.of(embedding, "w1 - w2 + w3", follow_best=True, min_count=190)
    assert probe.target == ask(embedding, probe.query, min_count=190).hits[0][0]
    assert probe.target != ask(embedding, probe.query).hits[0][0]
    assert probe.read(embedding).value == 1


@pytest.mark.parametrize("count", [5, 16, 45, 150])
def test_along_one_axis_each_label_is_on_its_own_row(count):
    embedding = scattered(count)
    scene = plot_along(embedding, embedding.vocabulary.words, ["w1 - w2"]).scene
    pixels = scene.whole_view((700, 380)).pixels(scene.points)
    labels = Letterer(lambda text, _: (8 * len(text), 15)).arrange(scene, pixels, (700, 380))
    assert len(labels) >= min(count, 45)
    assert all(abs((label.box[1] + label.box[3]) / 2 - pixels[label.row, 1]) <= 1 for label in labels)

    sheet = scene_figure(scene).axes[-1]
    heights = dict(zip(scene.words[::-1], sheet.collections[0].get_offsets()[:, 1], strict=True))
    assert len(sheet.texts) == count
    assert all(abs(text.get_position()[1] - heights[text.get_text()]) < 5 for text in sheet.texts)


def test_the_heat_maps_table_has_the_words_that_its_picture_lacks():
    embedding = scattered(130)
    heat = heat_map(embedding, embedding.vocabulary.words)
    assert (len(heat.words), len(heat.rows), len(heat.header)) == (100, 130, 131)
    assert heat.rows[-1][1] == pytest.approx(embedding.similarity("w129", heat.header[1]), abs=1e-5)
