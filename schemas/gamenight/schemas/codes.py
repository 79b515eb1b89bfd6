"""Room codes: five consonants, so that none spells a word and none holds an O or an I."""

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 5


def normalise_code(typed: str) -> str:
    """The code in what someone typed or pasted: any case, stray spaces, or a whole invite link."""
    path = typed.strip().partition("#")[0].partition("?")[0].rstrip("/")
    return "".join(path.rpartition("/")[2].split()).upper()


def is_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and all(letter in CODE_LETTERS for letter in text)
