"""Loaded by each process that these tests start: it makes batches small, and some papers deadly."""

import os
import signal

from relstore.stages import PaperStage

PaperStage.batch_characters = int(os.environ.get("BATCH_CHARACTERS", 12_000))

if deadly := os.environ.get("DEADLY_WORD"):
    from relstore.mentions import stage

    def tokenize(texts, tokenize=stage.tokenize):
        if any(deadly in text for text in texts):
            os.kill(os.getpid(), signal.SIGKILL)
        if any("Raising" in text for text in texts):
            raise ValueError("no such word")
        return tokenize(texts)

    stage.tokenize = tokenize
