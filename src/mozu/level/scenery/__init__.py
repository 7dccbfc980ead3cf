"""A level as it is drawn: trimmed, lit and batched. A headless game never builds this."""
