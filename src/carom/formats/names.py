"""The formats' names, which the command line needs before it loads any format."""

LANGUAGES = ("python", "js", "java", "cpp")
WRITE_FORMATS = ("json", "grid", *LANGUAGES)
READ_FORMATS = (*WRITE_FORMATS, "jsonl")
