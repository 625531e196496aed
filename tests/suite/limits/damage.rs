//! The fixtures, cut short and changed at random from a fixed seed.

use std::fs;

use xlsx_serde::{ErrorKind, Extra, Limit, Limits, OpenOptions, Result, Row, Workbook};
use xlsx_tests::xlsb::{self, record};
use xlsx_tests::{Package, cells_of, fixture, open, sheet, workbook};

use super::cap::{isolated, within_memory};
use super::swell::{part_bytes, part_names, swell_at};
use super::{GIB, count_with_extras, fixture_bytes, past, read};
use crate::xls::biff;

/// SplitMix64, so that a failure can be repeated on any machine.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ mixed >> 31) as usize % end
    }

    /// Flips a bit, overwrites a few bytes, or drops or repeats a stretch.
    fn mutated(&mut self, bytes: &[u8]) -> Vec<u8> {
        let (mut changed, start) = (bytes.to_vec(), self.below(bytes.len()));
        let stretch = start..bytes.len().min(start + 1 + self.below(8));
        match self.below(5) {
            0 => changed[stretch].fill([0, 0xFF, b'9'][self.below(3)]),
            1 => drop(changed.drain(stretch)),
            2 => drop(changed.splice(start..start, bytes[stretch].repeat(3))),
            _ => changed[start] ^= 1 << self.below(8),
        }
        changed
    }
}

fn options() -> OpenOptions {
    let limits = Limits::upload().with(Limit::RepeatedCells, 10_000);
    Workbook::options().password("secret").limits(limits)
}

fn cells(file: &[u8]) -> Result<Vec<String>> {
    cells_of(options().open_bytes(file)?.first_sheet()?)
}

/// Each workbook among the fixtures, with how many tries it gets. Hashing a password is slow.
fn fixtures() -> impl Iterator<Item = (String, Vec<u8>, usize)> {
    let files = fs::read_dir(fixture(""))
        .unwrap()
        .map(|file| file.unwrap().file_name());
    let names = files.map(|name| name.into_string().unwrap());
    names.filter(|name| name.starts_with("table")).map(|name| {
        let is_slow = name.contains('-') && name.ends_with(".xlsx");
        let file = fixture_bytes(&name);
        (name, file, if is_slow { 4 } else { 150 })
    })
}

fn has_checksums(name: &str) -> bool {
    !name.ends_with(".xls") && !name.ends_with(".csv")
}

#[test]
fn cut_off_workbook_gives_every_cell_or_an_error() {
    isolated(|| {
        // What is left of a CSV file is another one.
        for (name, file, tries) in fixtures().filter(|fixture| !fixture.0.ends_with(".csv")) {
            let (whole, mut random) = (cells(&file).unwrap(), Random(1));
            within_memory(|| {
                for len in (0..tries).map(|_| 4 + random.below(file.len() - 4)) {
                    match cells(&file[..len]) {
                        Ok(found) => assert_eq!(found, whole, "{name} cut at {len}"),
                        Err(error) => assert_eq!(
                            error.kind(),
                            ErrorKind::Damaged,
                            "{name} cut at {len}: {error}"
                        ),
                    }
                }
            });
        }
    });
}

#[test]
fn changed_file_gives_the_same_cells_or_an_error_where_it_has_checksums() {
    isolated(|| {
        for (name, file, tries) in fixtures() {
            let (whole, mut random) = (cells(&file).unwrap(), Random(2));
            within_memory(|| {
                for attempt in 0..tries {
                    let changed = random.mutated(&file);
                    match cells(&changed) {
                        Ok(found) => assert!(
                            found == whole || !has_checksums(&name),
                            "{name}, try {attempt}"
                        ),
                        Err(error) => assert!(error.is_fatal(), "{name}, try {attempt}"),
                    }
                    if !has_checksums(&name) {
                        assert_readable(count_with_extras(&options(), changed));
                    }
                }
            });
        }
    });
}

#[test]
fn changed_part_with_a_right_checksum_gives_cells_or_a_readable_error() {
    isolated(|| {
        for name in ["table.xlsx", "table.xlsb", "table.ods"] {
            let (file, mut random) = (fixture_bytes(name), Random(3));
            let parts = part_names(&file)
                .into_iter()
                .map(|part| (part_bytes(&file, &part), part));
            let parts: Vec<_> = parts.filter(|(bytes, _)| !bytes.is_empty()).collect();
            let package = (parts.iter()).fold(Package::default(), |package, (bytes, part)| {
                package.part(part, &bytes[..])
            });
            within_memory(|| {
                for (bytes, part) in parts.iter().cycle().take(300) {
                    let changed = package.clone().part(part, random.mutated(bytes));
                    assert_readable(count_with_extras(&options(), changed.stored_bytes()));
                }
            });
        }
    });
}

fn assert_readable(outcome: Result<usize>) {
    if let Err(error) = outcome {
        let message = error.to_string();
        assert!(
            error.is_fatal() && !message.contains(char::is_control),
            "{message:?}"
        );
    }
}

#[test]
fn cut_off_zip_never_opens_as_the_workbook_embedded_in_it() {
    isolated(|| {
        let embedded = workbook([sheet![["inner"]]]).bytes();
        let outer = workbook([sheet![[1, 2]]]).part("xl/embeddings/a.xlsx", &embedded[..]);
        let file = outer.stored_bytes();
        let start = file
            .windows(embedded.len())
            .position(|bytes| bytes == embedded);
        for len in start.unwrap() + embedded.len()..file.len() {
            assert_eq!(
                read(file[..len].to_vec()),
                Err(ErrorKind::Damaged),
                "cut at {len}"
            );
        }
    });
}

#[test]
fn any_sector_that_points_back_is_an_error_or_harmless() {
    isolated(|| {
        let file = fixture_bytes("table.xls");
        let whole = read(file.clone());
        let sector = |field: usize| 512 * (1 + usize::from(file[field]));
        // The chains of all sectors, and of the small ones ([MS-CFB] 2.2).
        for (table, count) in [(sector(76), file.len() / 512 - 1), (sector(60), 64)] {
            for (link, earlier) in (0..count).flat_map(|link| [(link, link), (link, link / 2)]) {
                let mut looped = file.clone();
                looped[table + 4 * link..][..4].copy_from_slice(&(earlier as u32).to_le_bytes());
                let found = read(looped);
                assert!(
                    found == whole || found == Err(ErrorKind::Damaged),
                    "{link}: {found:?}"
                );
            }
        }
    });
}

#[test]
fn records_that_claim_more_than_there_is_reserve_nothing() {
    isolated(|| {
        let mut book = xlsb::Builder::new("S");
        book.row(&[])
            .rows
            .extend(record(6, &[&[0; 8], &xlsb::words(&[u32::MAX - 1])]));
        assert_eq!(read(book.bytes()), Err(ErrorKind::Damaged));
        // Every bit set is a header that claims 256 MiB.
        let file = swell_at(&book.bytes(), "xl/worksheets/sheet1.bin", 0, &[0xFF], GIB);
        assert_eq!(read(file), past(Limit::CellBytes));

        let strings = biff::record(biff::SST, &[0xFFFF; 5], b"\0a");
        for file in [
            biff::biff8(&[strings], &[biff::shared(0, 0, 0)]),
            biff::biff8(&[], &[biff::words(&[biff::LABEL, 0xFFFF, 0, 0, 0])]),
        ] {
            assert_eq!(read(file), Err(ErrorKind::Damaged));
        }
    });
}

#[test]
fn empty_row_out_of_place_neither_repeats_nor_reorders_filled_rows() {
    for stray in [1, 9] {
        let content = format!(
            r#"<sheetData><row r="1"><c><v>1</v></c></row><row r="2" hidden="1"/>
            <row r="3"><c r="B3"><v>2</v></c></row><row r="{stray}"/><row r="4"><c r="B4"><v>3</v></c></row>
            </sheetData><mergeCells><mergeCell ref="A1:A5"/></mergeCells>"#
        );
        let file = Package::with_sheets(&[(r#"name="S""#.into(), content)], "");
        let sheet = open(file.bytes()).unwrap().first_sheet().unwrap();
        let (mut sheet, mut row, mut rows) =
            (sheet.with(Extra::FillMerged), Row::new(), Vec::new());
        while sheet.read_row(&mut row).unwrap() {
            rows.push((row.number(), row.cells().len(), row.is_hidden()));
        }
        assert_eq!(
            rows,
            [
                (1, 1, false),
                (2, 1, true),
                (3, 2, false),
                (4, 2, false),
                (5, 1, false)
            ]
        );
    }
}
