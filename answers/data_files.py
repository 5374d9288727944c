"""Read the text files that lie beside this package's modules."""

from importlib.resources import files


def data_lines(name: str, package: str) -> list[str]:
    """The lines of a file, or of all those in a folder, without comments."""
    place = files(package).joinpath(name)
    found = sorted(place.iterdir(), key=lambda file: file.name) if place.is_dir() else [place]
    lines = (line for file in found for line in file.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line.strip() and not line.startswith("#")]
