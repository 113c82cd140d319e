"""Make the shared table of word pieces: MiniLM's input vectors, reduced by PCA and rounded to bytes."""

import numpy as np
from sklearn.decomposition import PCA
from transformers import AutoModel, AutoTokenizer

from relstore.arrays import unit_rows
from relstore.models import save

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 128


def main() -> None:
    index = AutoTokenizer.from_pretrained(SOURCE).get_vocab()
    table = AutoModel.from_pretrained(SOURCE).get_input_embeddings().weight.detach().numpy()
    vectors = PCA(DIMENSIONS, random_state=0).fit_transform(unit_rows(table))
    vectors /= vectors.std()
    scale = (np.abs(vectors).max(axis=0) / 127).astype(np.float32)
    vocabulary = np.frombuffer("\n".join(sorted(index, key=index.__getitem__)).encode(), dtype=np.uint8)
    save("pieces", {"vocabulary": vocabulary, "vectors": np.round(vectors / scale).astype(np.int8), "scale": scale})


if __name__ == "__main__":
    main()
