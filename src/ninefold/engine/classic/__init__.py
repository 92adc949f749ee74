"""The compiled search for Classic boards. Importing `searcher` compiles it."""
