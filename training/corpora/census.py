"""Names of the 1990 US Census, commonest first."""

from pathlib import Path


def read(folder: Path) -> tuple[list[str], list[str]]:
    """First names and surnames."""

    def names(*lists: str) -> list[str]:
        root = folder / "src/nlu/third_party/census_data"
        lines = [line for name in lists for line in (root / name).read_text("utf-8").splitlines()]
        rows = sorted(map(str.split, lines), key=lambda row: int(row[3]))
        return [row[0].lower() for row in rows]

    return names("dist.female.first", "dist.male.first"), names("dist.all.last")
