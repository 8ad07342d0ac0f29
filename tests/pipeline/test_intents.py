import numpy as np

from earmark.pipeline.intents import Intents, intent_vectors


def test_of_two_intents_with_one_mean_the_nearest_text_decides():
    def texts(axis):
        sides = np.array([[0.8, 0, 0]] * 2, np.float32)
        sides[:, axis] = 0.6, -0.6
        return sides

    meanings = [texts(1), texts(2)]
    intents = Intents(["first", "second"], intent_vectors(meanings), meanings)
    assert [intents.of([each[:1]])[0].name for each in meanings] == ["first", "second"]
