//! Workbooks with a password.

use std::io::{Cursor, Read};

use xlsx_serde::{Error, ErrorKind, Limit, Limits, Result, Workbook};
use xlsx_tests::{cells, cells_of, fixture};

use crate::xls::biff::{FILE_PASS, biff8, compound, record};

const ENCRYPTED: [&str; 5] = [
    "table-agile.xlsx",
    "table-standard.xlsx",
    "table-rc4.xls",
    "table-cryptoapi.xls",
    "table-xor.xls",
];

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

fn read(file: Vec<u8>, password: &str) -> Result<Vec<String>> {
    let workbook = Workbook::options().password(password).open_bytes(file)?;
    cells_of(workbook.first_sheet()?)
}

/// The description of a fixture's encryption, and its encrypted package.
fn parts(name: &str) -> [Vec<u8>; 2] {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes(name))).unwrap();
    ["EncryptionInfo", "EncryptedPackage"].map(|name| {
        let (mut stream, mut bytes) = (file.open_stream(name).unwrap(), Vec::new());
        stream.read_to_end(&mut bytes).unwrap();
        bytes
    })
}

fn refusal(info: &[u8], package: &[u8]) -> Error {
    let file = compound(&[("EncryptionInfo", info), ("EncryptedPackage", package)]);
    read(file, "secret").unwrap_err()
}

fn refusal_of_agile_with(old: &str, new: &str) -> Error {
    let [info, package] = parts("table-agile.xlsx");
    let info = String::from_utf8(info).unwrap().replace(old, new);
    refusal(info.as_bytes(), &package)
}

#[test]
fn right_password_gives_the_plain_cells() {
    for name in ENCRYPTED {
        let (_, extension) = name.split_once('.').unwrap();
        let plain = cells(bytes(&format!("table.{extension}"))).unwrap();
        assert_eq!(read(bytes(name), "secret").unwrap(), plain, "{name}");
    }
}

#[test]
fn missing_password_is_asked_for() {
    for name in ENCRYPTED {
        let error = cells(bytes(name)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::PasswordRequired, "{name}");
        assert_eq!(
            error.to_string(),
            "the file is encrypted and needs a password"
        );
    }
}

#[test]
fn wrong_password_is_refused_and_not_repeated() {
    for name in ENCRYPTED {
        let error = read(bytes(name), "Secret").unwrap_err();
        assert_eq!(
            format!("{error:?}"),
            "the password is wrong [WrongPassword]"
        );
    }
}

#[test]
fn password_is_not_in_debug_output() {
    let options = Workbook::options().password("secret");
    let workbook = options.open(fixture("table-rc4.xls")).unwrap();
    let shown = format!("{options:?} {workbook:?} {:?}", workbook.first_sheet());
    assert!(!shown.contains("secret"), "{shown}");
}

#[test]
fn default_password_is_tried_unasked_and_after_another() {
    let (file, plain) = (bytes("table-default-password.xls"), bytes("table.xls"));
    let plain = cells(plain).unwrap();
    assert_eq!(cells(file.clone()).unwrap(), plain);
    assert_eq!(read(file, "unneeded").unwrap(), plain);
}

#[test]
fn decrypted_strings_may_not_go_to_disk() {
    let limits = Limits::default().with(Limit::UnspilledStringBytes, 10);
    let options = Workbook::options().password("secret").limits(limits);
    let read = |name| cells_of(options.open(fixture(name))?.first_sheet()?);
    assert_eq!(read("table.xls").unwrap().len(), 30);
    let refused = ErrorKind::LimitExceeded(Limit::UnspilledStringBytes);
    assert_eq!(read("table-rc4.xls").unwrap_err().kind(), refused);
}

#[test]
fn unsupported_cipher_is_named() {
    let error = refusal_of_agile_with("\"AES\"", "\"3DES\"");
    assert_eq!(error.kind(), ErrorKind::UnsupportedCipher);
    assert_eq!(
        error.to_string(),
        "the file is encrypted with \"3DES\", which is not supported; save it again in Excel, with a password or without protection"
    );
}

#[test]
fn other_methods_are_unsupported_ciphers() {
    let rights_managed = compound(&[("EncryptedPackage", &[0; 24])]);
    let unknown_xls_method = biff8(&[record(FILE_PASS, &[2, 0, 0], &[])], &[]);
    for error in [
        refusal_of_agile_with("ChainingModeCBC", "ChainingModeCFB"),
        refusal_of_agile_with("SHA512", "WHIRLPOOL"),
        refusal(&[4, 0, 3, 0], &[]),
        cells(rights_managed).unwrap_err(),
        cells(unknown_xls_method).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::UnsupportedCipher, "{error}");
    }
}

#[test]
fn huge_spin_count_is_refused_before_hashing() {
    let error = refusal_of_agile_with("\"100000\"", "\"4000000000\"");
    assert_eq!(
        error.kind(),
        ErrorKind::LimitExceeded(Limit::PasswordRounds)
    );
}

#[test]
fn package_that_is_cut_short_is_an_error() {
    let [info, package] = parts("table-standard.xlsx");
    let error = refusal(&info, &package[..package.len() - 16]);
    assert_eq!(error.to_string(), "the encrypted data is cut short");
}

#[test]
fn large_file_that_lists_a_table_sector_too_many_is_read() {
    let [info, package] = parts("table-agile.xlsx");
    let number_at = |file: &[u8], at| u32::from_le_bytes(*file[at..].first_chunk().unwrap());
    // The list of table sectors goes on outside the header from 7 MB, and in a second sector from 15.
    for padding in [8 << 20, 17 << 20] {
        let mut file = compound(&[
            ("EncryptionInfo", &info),
            ("EncryptedPackage", &package),
            ("Padding", &vec![0; padding]),
        ]);
        let (mut surplus, mut link) = (number_at(&file, 44) as usize - 109, 68);
        let last_sector = loop {
            let start = (number_at(&file, link) as usize + 1) * 512;
            if surplus < 127 {
                break start;
            }
            (surplus, link) = (surplus - 127, start + 508);
        };
        // As msoffcrypto-tool does: the entry names the table of small sectors.
        file.copy_within(60..64, last_sector + surplus * 4);
        let plain = cells(bytes("table.xlsx")).unwrap();
        assert_eq!(read(file, "secret").unwrap(), plain);
    }
}

#[test]
fn changed_ciphertext_is_an_error() {
    let [info, mut package] = parts("table-agile.xlsx");
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes("table.xlsx"))).unwrap();
    let sheet = zip.by_name("xl/worksheets/sheet1.xml").unwrap();
    package[sheet.header_start() as usize + 300] ^= 1;
    assert_eq!(refusal(&info, &package).kind(), ErrorKind::Damaged);
}
