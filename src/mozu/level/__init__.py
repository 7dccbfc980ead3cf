"""A level built from its file: what is solid, what is drawn and how it is lit."""
