//! Decryption, after [MS-OFFCRYPTO].

mod aes;
mod agile;
mod hash;
mod package;
#[cfg(feature = "xls")]
mod rc4;
#[cfg(feature = "xls")]
mod record;
mod standard;
#[cfg(feature = "xls")]
mod xor;

#[cfg(feature = "xls")]
pub(crate) use record::RecordCipher;

use super::cfb::Compound;
use super::fields::Fields;
use crate::error::{Error, ErrorKind, Result};
use crate::options::OpenOptions;
use crate::source::Source;

/// What Excel encrypts with when a workbook is protected but opens without a password.
const DEFAULT_PASSWORD: &str = "VelvetSweatshop";

/// The zip inside an encrypted xlsx or xlsb file, decrypted as it is read.
pub(crate) fn decrypt_package(file: &Compound, options: &OpenOptions) -> Result<Source> {
    let Some(info) = file.read("EncryptionInfo")? else {
        return Err(unsupported("rights management or a sensitivity label"));
    };
    let mut info = &info[..];
    let cipher = match (info.u16()?, info.u16()?) {
        (4, 4) => agile::unlock(info, options)?,
        (2..=4, 2) => standard::unlock(info, options)?,
        _ => return Err(unsupported("a third party's method")),
    };
    package::decrypted(file.stream("EncryptedPackage")?, cipher)
}

/// Tries the user's password, then the default one. An attempt gives `None` for a wrong password.
fn try_passwords<Key>(
    options: &OpenOptions,
    attempt: impl Fn(&str) -> Result<Option<Key>>,
) -> Result<Key> {
    let given = options.password.as_ref().map(|password| &*password.0);
    for password in given.into_iter().chain([DEFAULT_PASSWORD]) {
        if let Some(key) = attempt(password)? {
            return Ok(key);
        }
    }
    Err(match given {
        Some(_) => Error::new(ErrorKind::WrongPassword, "the password is wrong"),
        None => Error::new(
            ErrorKind::PasswordRequired,
            "the file is encrypted and needs a password",
        ),
    })
}

fn utf16(password: &str) -> Vec<u8> {
    password.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn unsupported(method: &str) -> Error {
    let message = format!(
        "the file is encrypted with {method}, which is not supported; save it again in Excel, with a password or without protection"
    );
    Error::new(ErrorKind::UnsupportedCipher, message)
}

fn malformed() -> Error {
    Error::damaged("the description of the file's encryption is malformed")
}
