from random import Random

from earmark.pipeline.language import _windows as path_windows
from earmark.pipeline.packing import MAX_POSITIONS
from earmark.pipeline.spans import MAX_SPAN_WORDS
from earmark.pipeline.tagging import windows
from earmark.pipeline.vocabulary import CLS, MAX_WORD_PIECES, SEP


def test_every_span_is_whole_in_the_one_window_that_answers_for_it():
    random = Random(0)
    for _ in range(30):
        counts = [random.randint(1, 3) for _ in range(random.randint(1, 200))]
        found = list(windows(counts))
        for start in range(len(counts)):
            for end in range(start + 1, min(start + MAX_SPAN_WORDS, len(counts)) + 1):
                (owner,) = [w for w in found if w.core_start <= (start + end) / 2 < w.core_end]
                assert owner.start <= start < end <= owner.end


def test_windows_of_the_longest_words_fit_the_encoder():
    found = list(windows([MAX_WORD_PIECES] * 100))
    assert found[-1].end == 100
    assert max(w.end - w.start for w in found) * MAX_WORD_PIECES + 2 <= MAX_POSITIONS


def test_rescoring_windows_score_each_piece_between_the_differences_once():
    middle = tuple(range(1000, 1700))
    paths = [(CLS, 7, first, *middle, last, SEP) for first, last in ((1, 2), (3, 4))]
    scored = [[], []]
    for pieces, scored_from, index in path_windows(paths):
        assert len(pieces) <= MAX_POSITIONS
        scored[index] += pieces[scored_from:]
    assert scored == [list(path[2:]) for path in paths]
