"""What the data files define: weapons, enemies, characters and scripts' tables. Play never changes them."""
