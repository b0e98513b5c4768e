import random
from collections import Counter

from patchkit.infer.substitutions import Substitutions


def test_a_word_between_the_same_neighbours_replaced_the_old_one():
    old = "x = pool.size + pool.used\nprint(pool.size, end)"
    new = "x = pool.length + pool.used\nprint(pool.length, end)"
    assert Substitutions(old, new).of("size") == {"length": 2}
    assert Substitutions(old, new).of("pool") == {}


def by_all_windows(old, new, word):
    def windows(words):
        padded = ["", "", *words, "", ""]
        return {tuple(padded[start : start + 5]) for start in range(len(words))}

    return Counter(
        gained[2]
        for lost in windows(old) - windows(new)
        for gained in windows(new) - windows(old)
        if lost[2] == word and (lost[:2], lost[3:]) == (gained[:2], gained[3:])
    )


def test_it_agrees_with_comparing_every_run_of_five_words():
    chance = random.Random(0)
    vocabulary = ["a", "aa", "b"]
    for _ in range(500):
        old = chance.choices(vocabulary, k=chance.randrange(12))
        new = [chance.choice(vocabulary) if chance.random() < 0.2 else word for word in old]
        new = new[: chance.randrange(1, 20)]
        substitutions = Substitutions(" ".join(old), ", ".join(new))
        for word in vocabulary:
            assert substitutions.of(word) == by_all_windows(old, new, word), (old, new)
