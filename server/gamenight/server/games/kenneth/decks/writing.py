from gamenight.schemas.deck_csv import deck_csv as deck_csv  # The clients write the same file.
