from earmark.pipeline.word_cache import cached_by_word


def test_only_short_words_are_kept_and_only_so_many():
    asked = []
    length = cached_by_word(lambda word: asked.append(word) or len(word))
    assert list(map(length, ["pay", "pay", "x" * 99, "x" * 99])) == [3, 3, 99, 99]
    assert len(asked) == 3
    for number in range(100_000):
        length(str(number))
    assert len(length.__self__) < 50_000
