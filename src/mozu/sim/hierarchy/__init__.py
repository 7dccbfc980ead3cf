"""Parents and children: anything can hang from anything else, or from a bone. See docs/parents.md."""
