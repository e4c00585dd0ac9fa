"""How much one page may hold. Below these limits, time grows linearly with the text."""

from ddcore.problems import Problem, error

PAGE_CHARACTERS = 5_000_000  # with the notes that it embeds
PARAGRAPH_CHARACTERS = 100_000
NESTING = 50
EMBED_DEPTH = 8
EMBEDS = 500
TABLE_COLUMNS = 200
FORMULA_LINES = 200
FORMULA_CHARACTERS = 10_000
FORMULA_NESTING = 100
HIGHLIGHTED_CHARACTERS = 200_000
HIGHLIGHTED_LINE = 2_000


class LimitExceeded(Exception):
    """The page is past a limit, and is not rendered."""

    def __init__(self, path: str, line: int, message: str, hint: str) -> None:
        super().__init__(message)
        self.problem: Problem = error(path, line, message, hint)
