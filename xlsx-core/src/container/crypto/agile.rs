//! Agile encryption (2.3.4.10), the default since Excel 2010.
//!
//! The HMAC is not checked, since that takes a pass over the whole file before the first row.
//! Damage to the ciphertext scrambles a block of plaintext, which the zip's checksums then show.

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::{Document, Node};

use super::aes::{self, BLOCK, Mode};
use super::hash::Hash;
use super::package::PackageCipher;
use super::{malformed, try_passwords, unsupported};
use crate::container::fields::Fields;
use crate::error::Result;
use crate::limits::Limit;
use crate::options::OpenOptions;

/// An encrypted attribute, and what is hashed with the password to make its key (2.3.4.13).
type Secret = (&'static str, u64);
const VERIFIER: Secret = ("encryptedVerifierHashInput", 0xFEA7_D276_3B4B_9E79);
const VERIFIER_HASH: Secret = ("encryptedVerifierHashValue", 0xD7AA_0F6D_3061_344E);
const PACKAGE_KEY: Secret = ("encryptedKeyValue", 0x146E_0BE7_ABAC_D0D6);

/// roxmltree recurses for each level of nesting, and compares each attribute with all the others.
/// A real description has about ten tags and thirty attributes.
const MOST_TAGS: usize = 200;
const MOST_ATTRIBUTES: usize = 2000;
/// Salts have 16 bytes in practice, and the package's is hashed again for every segment.
const MOST_SALT_BYTES: usize = 1024;

pub(super) fn unlock(mut info: &[u8], options: &OpenOptions) -> Result<PackageCipher> {
    let _reserved = info.u32()?;
    let xml = str::from_utf8(info).map_err(|_| malformed())?;
    if xml.matches('<').count() > MOST_TAGS || xml.matches('=').count() > MOST_ATTRIBUTES {
        return Err(malformed());
    }
    let document = Document::parse(xml.trim_end_matches('\0')).map_err(|_| malformed())?;
    let find = |test: fn(&Node<'_, '_>) -> bool| document.descendants().find(test);
    let package = find(|node| node.tag_name().name() == "keyData").ok_or_else(malformed)?;
    let package = Parameters::read(package)?;
    let encryptor =
        find(|node| node.has_attribute("spinCount")).ok_or_else(|| unsupported("a certificate"))?;

    let key = package_key(encryptor, options)?;
    Ok(PackageCipher {
        aes: aes::with_key(key.get(..package.key_bytes).ok_or_else(malformed)?)?,
        mode_of_segment: Box::new(move |index| {
            chained_from(&package.hash.digest(&[&package.salt, &index.to_le_bytes()]))
        }),
    })
}

/// The package's own key, which is stored encrypted with the password.
fn package_key(encryptor: Node<'_, '_>, options: &OpenOptions) -> Result<Vec<u8>> {
    let Parameters {
        hash,
        salt,
        key_bytes,
    } = Parameters::read(encryptor)?;
    let rounds = number(encryptor, "spinCount")?;
    options.limits.check(Limit::PasswordRounds, rounds)?;
    let rounds = u32::try_from(rounds).map_err(|_| malformed())?;
    try_passwords(options, |password| {
        let stretched = hash.stretch(&salt, password, rounds);
        let reveal = |(name, purpose): Secret| -> Result<Vec<u8>> {
            let mut key = hash.digest(&[&stretched, &purpose.to_be_bytes()]);
            key.resize(key_bytes, PADDING);
            let mut data = binary(encryptor, name)?;
            aes::with_key(&key)?.decrypt(chained_from(&salt), &mut data);
            Ok(data)
        };
        let verifier = reveal(VERIFIER)?;
        let expected = hash.digest(&[verifier.get(..salt.len()).ok_or_else(malformed)?]);
        let is_right = reveal(VERIFIER_HASH)?.starts_with(&expected);
        is_right.then(|| reveal(PACKAGE_KEY)).transpose()
    })
}

/// What lengthens a key or an initialization vector that is too short.
const PADDING: u8 = 0x36;

fn chained_from(seed: &[u8]) -> Mode {
    let iv = std::array::from_fn::<_, BLOCK, _>(|at| seed.get(at).copied().unwrap_or(PADDING));
    Mode::Cbc { iv }
}

/// How the package, or its key, is encrypted. The two may differ.
struct Parameters {
    hash: Hash,
    salt: Vec<u8>,
    key_bytes: usize,
}

impl Parameters {
    fn read(node: Node<'_, '_>) -> Result<Self> {
        let refuse = |name: &str| unsupported(&format!("{:?}", format!("{name:.40}")));
        for (attribute, supported) in [
            ("cipherAlgorithm", "AES"),
            ("cipherChaining", "ChainingModeCBC"),
        ] {
            let found = text(node, attribute)?;
            if found != supported {
                return Err(refuse(found));
            }
        }
        let hash = text(node, "hashAlgorithm")?;
        let (salt, key_bits) = (binary(node, "saltValue")?, number(node, "keyBits")?);
        if !matches!(key_bits, 128 | 192 | 256) || salt.len() > MOST_SALT_BYTES {
            return Err(malformed());
        }
        Ok(Self {
            hash: Hash::named(hash).ok_or_else(|| refuse(hash))?,
            salt,
            key_bytes: key_bits as usize / 8,
        })
    }
}

fn text<'a>(node: Node<'a, '_>, name: &str) -> Result<&'a str> {
    node.attribute(name).map(str::trim).ok_or_else(malformed)
}

fn number(node: Node<'_, '_>, name: &str) -> Result<u64> {
    text(node, name)?.parse().map_err(|_| malformed())
}

fn binary(node: Node<'_, '_>, name: &str) -> Result<Vec<u8>> {
    let digits = text(node, name)?.replace(char::is_whitespace, "");
    BASE64_STANDARD.decode(digits).map_err(|_| malformed())
}
