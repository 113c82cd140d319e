import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from relstore.text import remembered


@given(batches=st.lists(st.lists(st.text("abc", max_size=2), max_size=8), max_size=8))
def test_it_answers_as_the_function_would_also_when_full(monkeypatch, batches):
    def rows_of(forms):
        return np.array([(len(form), int(f"0{form}", 16)) for form in forms], np.float32).reshape(-1, 2)

    monkeypatch.setattr(remembered, "CAPACITY", 6)
    kept = remembered.Remembered(rows_of)
    assert [kept(forms).tolist() for forms in batches] == [rows_of(forms).tolist() for forms in batches]
