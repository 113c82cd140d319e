"""The tagger's teacher: MiniLM, which also sees spaCy's parse, fine-tuned on the annotated terms."""

import random
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

from relstore.arrays import Floats, ranges
from relstore.text.encoder import continues_word, trait_rows
from relstore.text.pieces import shared_pieces
from training.data import Document, annotated_mentions, training_documents
from training.pieces import SOURCE
from training.tagger_syntax import Syntax, marks, parser, syntax_of

EPOCHS = 5
PASSAGE = 256  # pieces read at once
BATCH = 4
HINT_ROWS = 256  # for each kind of hint
CLS, SEP = 101, 102


@dataclass(frozen=True)
class Passage:
    pieces: Tensor
    hints: Tensor  # for each piece: its token's shape, tag, dependency and place in a word and a noun phrase
    tokens: Tensor  # the tokens that start in the passage
    places: Tensor  # and their first pieces


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.reader = AutoModel.from_pretrained(SOURCE, attention_probs_dropout_prob=0.0, add_pooling_layer=False)
        self.reader.get_input_embeddings().requires_grad_(False)
        width = self.reader.config.hidden_size
        self.hints = nn.Embedding(4 * HINT_ROWS, width)
        self.head = nn.Sequential(nn.Linear(3 * width, 256), nn.GELU(), nn.Linear(256, 3))
        nn.init.normal_(self.hints.weight, std=0.002)

    def forward(self, passages: list[Passage]) -> Tensor:
        pieces = pad_sequence([passage.pieces for passage in passages], batch_first=True)
        hints = self.hints(pad_sequence([passage.hints for passage in passages], batch_first=True)).sum(2)
        inputs = self.reader.get_input_embeddings()(pieces) + hints
        states = self.reader(inputs_embeds=inputs, attention_mask=pieces > 0).last_hidden_state + 10 * hints
        own = torch.cat([row[passage.places] for row, passage in zip(states, passages, strict=True)])
        return self.head(torch.cat((own.roll(1, 0), own, own.roll(-1, 0)), dim=1)).float()

    @torch.inference_mode()
    def label(self, syntax: Syntax) -> Floats:
        """The chances of what `marks` gives."""
        chances = torch.zeros(len(syntax.tokens), 3)
        for batch in _batches(syntax):
            chances[torch.cat([passage.tokens for passage in batch])] = self(batch).sigmoid()
        return chances.numpy()


def loss_of(logits: Tensor, wanted: Tensor) -> Tensor:
    """Each token's loss against its marks. Whether a mention goes on counts only as far as there is one."""
    weight = torch.ones_like(wanted)
    weight[:, 1] = wanted[:, 2]
    return binary_cross_entropy_with_logits(logits, wanted, weight, reduction="none").sum(1)


def annotated_terms() -> tuple[list[Document], Floats, Floats]:
    """The documents, their tokens' marks, and whether each token was annotated: Task 7's titles were not."""
    task7 = training_documents("semeval2018/1.1.train")
    documents = task7 + training_documents("scienceie/train")
    mentions, _ = annotated_mentions(documents)
    titles = np.zeros(len(documents), dtype=int)
    titles[: len(task7)] = [document["text"].find(" .\n") + 2 for document in task7]
    return documents, marks(mentions), (mentions.tokens.start >= titles[mentions.tokens.text]).astype(np.float32)


def trained_teacher() -> Teacher:
    documents, *arrays = annotated_terms()
    wanted, annotated = map(torch.from_numpy, arrays)
    batches = _batches(syntax_of(list(parser().pipe(document["text"] for document in documents))))
    teacher, chance = Teacher().train(), random.Random(0)
    groups = [{"params": part.parameters()} for part in (teacher.reader, teacher.hints, teacher.head)]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [1.5e-4, 5e-4, 1e-3], EPOCHS * len(batches), pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(EPOCHS):
        for batch in chance.sample(batches, len(batches)):
            tokens = torch.cat([passage.tokens for passage in batch])
            with torch.autocast("cpu"):
                logits = teacher(batch)
            optimizer.zero_grad()
            (loss_of(logits, wanted[tokens]) * annotated[tokens]).mean().backward()
            nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
            optimizer.step()
            schedule.step()
    return teacher.eval().bfloat16()


def _batches(syntax: Syntax) -> list[list[Passage]]:
    tokens = syntax.tokens
    form_pieces, bounds = shared_pieces().split(tokens.forms)
    token, place = ranges(bounds[tokens.form], bounds[tokens.form + 1])
    placing = np.column_stack((syntax.phrases > 0, continues_word(tokens))) @ (1, 2, 4, 8)
    shape = trait_rows(tokens.forms, HINT_ROWS)[tokens.form, 0]
    hints = np.column_stack((shape, syntax.tag, syntax.dependency, placing)) + HINT_ROWS * np.arange(4)
    is_first = place == bounds[tokens.form[token]]
    passages = []
    for of_text in np.split(np.arange(len(token)), np.searchsorted(token, tokens.bounds[1:-1])):
        for part in np.array_split(of_text, len(of_text) // PASSAGE + 1):
            pieces = np.concatenate(([CLS], form_pieces[place[part]], [SEP]))
            firsts = np.flatnonzero(is_first[part])
            arrays = pieces, np.pad(hints[token[part]], ((1, 1), (0, 0))), token[part][firsts], firsts + 1
            passages.append(Passage(*map(torch.from_numpy, arrays)))
    passages.sort(key=lambda passage: len(passage.pieces))
    return [passages[first : first + BATCH] for first in range(0, len(passages), BATCH)]
