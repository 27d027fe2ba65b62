"""The formats' names, which the command line needs before it loads any format."""

LANGUAGES = ("python", "js", "java", "cpp")
GAME_FORMATS = ("deal", "game-id", "dump", "asp", "pddl")
WRITE_FORMATS = ("json", "grid", "drawing", *GAME_FORMATS, *LANGUAGES)
READ_FORMATS = (*WRITE_FORMATS, "jsonl", "roboyard", "skub", "ist", "cox")
# The options that a format does not state, as it is read.
READ_WITH = {name: {"must_turn": name in ("deal", "game-id", "dump")} for name in GAME_FORMATS}
