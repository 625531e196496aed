"""The benchmark's work that needs Python: ExcelReader, openpyxl and msoffcrypto-tool."""

import dataclasses
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

RUNS = 7


def time_excelreader(path: str) -> None:
    """Print the median seconds of ExcelReader's quickest way to parse, and its row count."""
    import excelreader

    with excelreader.open_workbook(path) as workbook:
        schema = workbook.sheets[0].infer_schema(parse_text=path.endswith(".csv"))
    if path.endswith(".xls"):
        # It gives the empty rows that LibreOffice lists after the last.
        schema = [dataclasses.replace(column, nullable=True) for column in schema]

    def median(parse: Callable[[excelreader.Sheet], int]) -> tuple[float, int]:
        times, rows = [], 0
        for _ in range(RUNS):
            start = time.perf_counter()
            with excelreader.open_workbook(path) as workbook:
                rows = parse(workbook.sheets[0])
            times.append(time.perf_counter() - start)
        return statistics.median(times), rows

    seconds, rows = min(
        median(lambda sheet: sheet.parse(schema, parallelism=0).row_count),
        median(lambda sheet: sheet.parse(schema, parallelism=1).row_count),
        median(
            lambda sheet: sum(
                b.row_count for b in sheet.parse_batches(schema, batch_size=10_000)
            )
        ),
    )
    print(seconds, rows)


def save_with_openpyxl(source: str, target: str) -> None:
    import openpyxl  # type: ignore[import-untyped]

    copy = openpyxl.Workbook(write_only=True)
    sheet = copy.create_sheet("Data")
    for row in openpyxl.load_workbook(source, read_only=True).worksheets[0].values:
        sheet.append(row)
    copy.save(target)


def encrypt(source: str, target: str, password: str) -> None:
    from msoffcrypto.format.ooxml import OOXMLFile  # type: ignore[import-untyped]

    with Path(source).open("rb") as plain, Path(target).open("wb") as encrypted:
        OOXMLFile(plain).encrypt(password, encrypted)


if __name__ == "__main__":
    commands: dict[str, Callable[..., None]] = {
        "excelreader": time_excelreader,
        "openpyxl": save_with_openpyxl,
        "encrypt": encrypt,
    }
    commands[sys.argv[1]](*sys.argv[2:])
