import re

import numpy as np
import pytest

from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize


@pytest.fixture(scope="session")
def marked():
    """Instances from texts in which «…» marks the two mentions."""

    def make(*texts):
        spans = [
            (found.start() - 2 * place, found.end() - 2 * place - 2)
            for text in texts
            for place, found in enumerate(re.finditer("«.*?»", text, re.DOTALL))
        ]
        start, end = np.array(spans).T
        tokens, number = tokenize([re.sub("[«»]", "", text) for text in texts]), np.arange(len(spans))
        return Instances(Spans(tokens, number // 2, start, end), number[::2], number[1::2])

    return make


@pytest.fixture(scope="session")
def teacher():
    pytest.importorskip("torch")
    from relstore.errors import RelstoreError
    from relstore.vectors.teacher import Teacher

    try:
        return Teacher()
    except RelstoreError as error:
        pytest.skip(str(error))


@pytest.fixture(params=["student", "teacher"])
def encoder(request):
    from relstore.vectors.student import shipped_student

    return shipped_student() if request.param == "student" else request.getfixturevalue("teacher")
