from math import log2

import numpy as np
import pytest
from scipy.sparse import csr_array

from relstore.vectors.weighting import freq, ppmi

# The columns total 16 and 81, whose powers of 0.75 are 8 and 27. So Pα is 8/35 and 27/35.
COUNTS = csr_array(np.array([[12, 4], [4, 77], [0, 0]], dtype=np.float32))


def test_ppmi_worked_out_by_hand():
    expected = [[log2((12 / 16) / (8 / 35)), 0], [0, log2((77 / 81) / (27 / 35))], [0, 0]]
    assert ppmi(COUNTS).toarray() == pytest.approx(np.array(expected))


def test_without_smoothing_it_is_plain_positive_pmi():
    assert ppmi(COUNTS, alpha=1)[0, 0] == pytest.approx(log2((12 / 97) / (16 / 97 * 16 / 97)))


def test_negative_values_leave_the_table_and_the_counts_stay():
    assert ppmi(COUNTS).nnz == 2
    assert freq(COUNTS).toarray().tolist() == [[12, 4], [4, 77], [0, 0]]
