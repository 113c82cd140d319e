"""A bidirectional LSTM over many sentences at once, which gives each token a vector of its whole sentence.

As in `encoder`, whatever enters a matrix product lies on a grid, so a sentence's states are the same in any batch.
"""

import numpy as np

from relstore.arrays import Floats, Ints
from relstore.text.encoder import STATE_STEPS
from relstore.text.tokens import Tokens

BLOCK = 192  # sentences that advance together: enough to fill a matrix product, few enough to stay in the cache


def on_grid(states: Floats) -> Floats:
    """Round states in place."""
    states *= STATE_STEPS
    np.rint(states, out=states)
    states *= 1 / STATE_STEPS
    return states


def sentence_states(tokens: Tokens, sentences: Ints, inputs: Floats, recurrent: Floats) -> Floats:
    """float32[len(tokens), 2 * width]: the forward and backward states of these sentences' tokens, and zero elsewhere.

    `inputs` is [direction, gate, form, width] and `recurrent` is [direction, gate, width, width]. The gates are input,
    forget, output and candidate. The first three are halved, because sigmoid(x) is (1 + tanh(x / 2)) / 2.
    """
    first, stop = tokens.sentence_bounds[sentences], tokens.sentence_bounds[sentences + 1]
    order = np.argsort(first - stop, kind="stable")
    states = np.zeros((len(tokens), 2, recurrent.shape[-1]), dtype=np.float32)
    hidden: Floats
    cell: Floats
    for block in np.split(order, range(BLOCK, len(order), BLOCK)) if len(order) else ():
        lengths = (stop - first)[block]
        going = np.searchsorted(-lengths, -np.arange(lengths[0])).tolist()
        for direction, (start, step) in enumerate(((first[block], 1), (stop[block] - 1, -1))):
            hidden, cell = np.zeros((2, len(block), states.shape[-1]), dtype=np.float32)
            for place, count in enumerate(going):
                token = start[:count] + step * place
                gates = inputs[direction].take(tokens.form[token], axis=1)
                gates += hidden[:count] @ recurrent[direction]
                hidden, cell = _advance(gates, cell[:count])
                states[token, direction] = hidden
    return states.reshape(len(tokens), -1)


def _advance(gates: Floats, cell: Floats) -> tuple[Floats, Floats]:
    np.tanh(gates, out=gates)
    gates[:3] += 1
    gates[:3] *= 0.5
    admit, keep, show, candidate = gates
    cell *= keep
    cell += np.multiply(admit, candidate, out=admit)
    show *= np.tanh(cell, out=candidate)
    return on_grid(show), cell
