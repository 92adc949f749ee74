"""The compiled search for Ultimate tic-tac-toe. Importing `searcher` compiles it."""
