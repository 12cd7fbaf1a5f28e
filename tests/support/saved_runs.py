from pathlib import Path

import euchre_sim


def contents(folder):
    """All that a saved run says: its summary and its hands."""
    run = euchre_sim.load(folder)
    return run.to_dict(), run.scan_hands().collect().rows()


def parts(folder):
    return sorted(Path(folder, "hands").glob("*.parquet"))


def stamps(folder):
    """Changes whenever a part is written again."""
    return {part.name: (part.stat().st_ino, part.stat().st_mtime_ns) for part in parts(folder)}
