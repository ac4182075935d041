"""Clusters, axes, graphs, heat maps and the map's past, on vectors whose answers are known."""

import numpy as np
import pytest

from w2vgui.analysis.axes import plot_along
from w2vgui.analysis.clusters import Clusters, find_clusters
from w2vgui.analysis.maps.frame import Drawn, Frame
from w2vgui.analysis.maps.graph import neighbour_graph
from w2vgui.analysis.maps.heat import cell_text, heat_map
from w2vgui.analysis.maps.history import MOST_STILLS, History, Still
from w2vgui.analysis.maps.scenes import Look, map_scene
from w2vgui.analysis.word_list import split_words
from w2vgui.core.errors import W2VError
from w2vgui.core.vocabulary import Vocabulary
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


def test_the_graph_gives_each_sense_a_colour():
    embedding = embedding_of({"bank": (1, 1), **families("river", "money", size=7)})
    graph = neighbour_graph(embedding, "bank")
    senses = {
        (word[1:], label)
        for word, label in zip(graph.words[1:], graph.scene.colouring.labels[1:], strict=True)
    }
    assert len(senses) == len({label for _, label in senses}) == 2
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
    history = History()
    for step in range(0, 2000, 2):
        history.record(
            step, Still(np.full((1, 2), step, np.float32), Clusters(np.zeros(1, int), [[0]]), None, {})
        )
    steps = sorted(history.stills)
    assert (len(steps), steps[0], steps[-1]) == (MOST_STILLS, 0, 1998) and np.diff(steps).max() <= 16
    assert history.at(777, 20).points[0, 0] == pytest.approx(777)
    assert history.at(777, 1) is None and history.at(5000, 20) is None
    assert 900 < history.trail("word", 0, until=1000, guesses={})[-1, 0] < 1000


def test_typed_lists_split_at_spaces_and_commas():
    assert split_words(" a,b;c\r\n1,000, c++ 猫、犬") == ["a", "b", "c", "1,000", "c++", "猫", "犬"]
