import random

from patchkit.syntax.word_index import WordIndex


def test_a_word_is_found_only_where_it_stands_whole():
    index = WordIndex({"a": b"pool.take(1)", "b": b"take_all retake", "c": "étake # take".encode()})
    assert index["take"] == ["a", "c"]
    assert index["étake"] == ["c"]
    assert not index["tak"]


def test_the_scan_and_the_index_agree():
    chance = random.Random(0)
    pieces = ["a", "b", "_", "1", "é", " ", ".", "\n", "("]
    texts = {str(n): "".join(chance.choices(pieces, k=60)).encode() for n in range(30)}
    built = WordIndex(texts)
    words = built.words()
    assert len(words) > 100
    for word in words:
        assert WordIndex(texts)[word] == built[word] != []
