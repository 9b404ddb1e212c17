"""How much the site will take. It is in the lowest layer so that every layer can read it.

docs/limits.md lists each of these, and a test holds the two together.
"""

MB = 10**6

# Text, in characters. A one-line field such as a name is as long as its column.
TALK = 10_000
PROSE = 4_000
NOTES = 20_000
PAGE = 500_000
PAGE_NAME = 100
PAGE_TAGS = 200
PAGE_HEAD_LINES = 1_000
MENTIONS = 5_000
SECRETS = 1_000
MARKDOWN_STEPS = 2_000  # Of the parser, and more for each character and line.
MARKDOWN_DEPTH = 16  # A quotation takes one level, and a list two.
MARKDOWN_GROWTH = 30  # Characters of HTML for each one typed.
NOTES_AT_ONCE = 1_000
KEY = 64
THREAD = 300
SEARCH_TERMS = 12
SEARCH_HITS = 500

# A dice formula.
FORMULA = 500  # Characters, with its label.
FORMULA_DICE = 500
FORMULA_DEPTH = 20
FORMULA_DIGITS = 9
FORMULA_TOTAL = 10**12
DIE_SIDES = 1_000_000
EXPLOSIONS = 100
REAL_DICE = 4_000  # Characters of typed faces.

# A list or table that is rolled on.
TABLE_OUTCOMES = 2_000
TABLE_COLUMNS = 40
TABLE_DEPTH = 8
TABLE_ROLLS = 40
TABLE_RESULT = 10_000  # Characters.

# A table.
SEATS = 24
LINES_AND_VEILS = 200
CLOCKS = 50
DESK_ITEMS = 200  # For one Scene.
OPEN_THREADS = 200  # Started by one Player, or by the Directors.
THREAD_LINES = 500  # Added to one thread by one seat.
RELATIONS = 20_000  # Added by one Player, or by the Directors.
DATES = 2_000
ON_A_DATE = 100  # Scenes and pages.
STREAMS_PER_SEAT = 50
SCREENS = 12  # TVs and overlays.
TV_CODE_MINUTES = 10
WRONG_TV_CODES = 10  # By one Director, each within `TV_CODE_MINUTES` of the last.
WAITING_TVS = 500  # On the whole site.
ACTIONS_SINCE = 2_000  # After one that is to be taken back.

# Requests. Each sender has a bucket of tokens, which requests spend and time refills.
REQUEST_BYTES = 250 * MB
COMMAND_BYTES = 160 * MB
FORM_BYTES = 16 * MB  # A full page of emoji, as it was and as it is.
FORM_FIELDS = 5_000  # A Method's page posts some twenty for each Skill.
BROWSER_BURST = 2_000
BROWSER_PER_SECOND = 20
ADDRESS_BURST = 10_000
ADDRESS_PER_SECOND = 100

# Maps in a campaign, pins on one, and the pixels along its longer side.
MAPS = 1_000
PINS = 1_000
MAP_SIDE = 6_000

# Pictures.
PICTURE_BYTES = 150 * MB
JPEG_MEGAPIXELS = 200
PICTURE_MEGAPIXELS = 64
PICTURE_SIDE = 65_535
PICTURE_MEMORY_BYTES = 1_800 * MB
PICTURE_SECONDS = 120
STORED_PICTURE_BYTES = 40 * MB
PICTURES_OF_A_PLAYER = 500  # Added in the editor, for pages to embed.
PICTURES_OF_A_DIRECTOR = 5_000

# Pack files and spreadsheets.
PACK_BYTES = 5 * MB
PACK_ENTRIES = 5_000
PACK_DEPTH = 10
NPC_PARTS = 20  # Attacks in one NPC of Three Phases, and as many Weaknesses.
WORKBOOK_UNPACKED_BYTES = 20 * MB
WORKBOOK_SHEETS = 20
SHEET_COLUMNS = 100

# Campaign files. The command line takes any that is within the unpacked limit.
CAMPAIGN_UPLOAD_BYTES = 200 * MB
CAMPAIGN_UNPACKED_BYTES = 2_000 * MB
CAMPAIGN_ROWS = 2_000_000
CAMPAIGN_ROW_BYTES = 50 * MB
CAMPAIGN_SEATS = 2_000  # Removed ones count.
CAMPAIGN_PACKS = 100

# Obsidian vaults. A browser sends one in parts, so the limit on a request does not bear on it.
VAULT_BYTES = 2_000 * MB
VAULT_TEXT_BYTES = 100 * MB
VAULT_FILES = 100_000
VAULT_NOTES = 20_000
VAULT_LINKS = 500_000
VAULT_DEPTH = 30  # Of folders, and of front matter.
VAULT_PATH = 1_000
VAULT_GROWTH = 200  # Bytes unpacked for each byte of a zip.
VAULT_UPLOAD_HOURS = 24
VAULT_EXPORT_MINUTES = 15

# Backups, unpacked.
BACKUP_BYTES = 200_000 * MB
BACKUP_ROW_BYTES = 50 * MB


def megabytes(size: int) -> str:
    return f"{size // MB:,} MB"
