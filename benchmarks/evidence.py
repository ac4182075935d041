"""How soon the evidence comes back, from the commonest word to a rare one. Passages have 100 ms."""

from statistics import median

from common import Row, main, timed

import w2vgui

RANKS = (0, 10, 100, 1000, 5000)


def rows(args):
    corpus = w2vgui.read_corpus(args.corpus)
    vocabulary = corpus.vocabulary
    words = [vocabulary.words[rank] for rank in RANKS if rank < len(vocabulary)]
    jobs = {
        "30 passages of a word": lambda word: w2vgui.passages(corpus, word, 30),
        "A word's spread over documents": lambda word: w2vgui.usage(corpus, word),
        "Why similar, 15 contexts with passages": lambda word: w2vgui.why(
            corpus, word, vocabulary.words[50], 15
        ),
        "Count the documents of a 200-word list": lambda word: w2vgui.matches(
            corpus, vocabulary.words[vocabulary.index[word] :][:200]
        ),
    }
    for name, job in jobs.items():
        times = [1000 * timed(job, word)[0] for word in words]
        yield Row(name, median(times), "ms", note=f"median of {len(words)}; slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main(rows)
