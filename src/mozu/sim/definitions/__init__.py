"""What the data files define: weapons, enemies, characters and skirmish rules. Play never changes them."""
