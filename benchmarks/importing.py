"""Time a full import and the lookups that follow it, each as a new process.

Run `python benchmarks/importing.py`. The data is in $JUDGECALL_DATA, by default ../shared/data.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import DATA, JUDGECALL, peak_megabytes, report, report_cold


def main() -> None:
    if not DATA.is_dir():
        raise SystemExit(f"There is no official data in {DATA}. Set JUDGECALL_DATA to its folder.")
    with TemporaryDirectory() as folder:
        os.environ["JUDGECALL_DB"] = database = str(Path(folder) / "benchmark.db")
        report("first use (builds the starter)", JUDGECALL, "rule", "346.1")
        report("full import", JUDGECALL, "import", str(DATA))
        size = Path(database).stat().st_size
        print(f"  peak memory {peak_megabytes():.0f} MB, database {size / 1e6:.0f} MB")
        report("the same import again", JUDGECALL, "import", str(DATA))
        for words in ("rule 346.1", "card Zhonyas", "search deathknell", "diff 1.3 1.4"):
            report_cold(words, JUDGECALL, *words.split())
        report("diff 1.1 1.5, matched afresh", JUDGECALL, "diff", "1.1", "1.5")


if __name__ == "__main__":
    main()
