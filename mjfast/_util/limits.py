"""Every limit on what a caller may ask for. Each is far above real use; the manual lists them."""

MOST_QUOTED = 80  # characters of input in an error
MOST_STAKE = 10**18  # a price, a unit or a payout: what a TOML integer holds
MOST_FAN = 1000  # an item, a minimum or a limit
MOST_WORTH = 10**305  # of a limit hand, so that every payment fits a float
MOST_RULES_FILE = 2**20  # bytes
MOST_OWN_ITEMS = 100  # own items, and entries of extra
MOST_STREAK = 10**6
MOST_THREADS_A_CORE = 4  # more are clamped, as are processes
MOST_PROCESSES = 61  # all that Windows can wait on
MOST_NESTING = 32  # of lists and of JSON
MOST_TILES_GIVEN = 1000  # items of an iterable of tiles, sets or seats
MOST_ROWS_GIVEN = 10**7  # hands from an iterable that has no length
MOST_ROUNDS = 100  # of a match
MOST_TABLES = 10**6  # of a TableBatch
MOST_LINE = 100_000  # characters of a line of a file of hands
MOST_ROW_LINES = 100  # of a CSV row, and of a title with its header
MOST_JSON_VALUE = 2**24  # characters of one value in a file of hands
MOST_COLUMNS = 1000  # that JSON records or joined files have between them
MOST_WORKBOOK = 2**27  # bytes, unpacked
MOST_WORKBOOK_CELLS = 10**7  # from the first cell of a sheet to the last, empty ones included
MOST_SAVED_HAND = 2**20  # bytes
MOST_SAVED_MATCH = 2**22  # bytes: about 1,000 hands
MOST_TILES_DRAWN = 40  # the size of a distribution
MOST_JOINT_VALUES = 2**20  # of one distribution
MOST_SEARCH_BYTES = 2**30  # of one search for win_chances
