"""Text as arrays: tokens, sentences, spans and word vectors. Nothing here touches the database."""
