//! Formats that give a code back the leading zeros which it lost as a number.

use super::fraction::FractionSpan;
use super::token::{Placeholder, Spelled, Token};

/// The digits of the first section, if it shows a whole number and starts it with `0`.
/// Text may stand around and between them, as in `000-00-0000` or the French `0# ## ## ## ##`.
pub(super) fn zero_padding<'a>(tokens: impl Iterator<Item = Spelled<'a>> + Clone) -> Option<u8> {
    let section = tokens.take_while(|(token, _)| *token != Token::SectionEnd);
    let (mut digits, mut has_slash) = (0, false);
    for (token, _) in section.clone() {
        match token {
            Token::Digit(Placeholder::Zero) => digits += 1,
            Token::Digit(Placeholder::Nothing) if digits > 0 => digits += 1,
            Token::Plain('/') => has_slash = true,
            Token::Plain(_) | Token::Literal(_) | Token::Locale(..) => {}
            Token::Condition(_) | Token::Ignored => {}
            _ => return None,
        }
    }
    let is_fraction = has_slash && FractionSpan::find(&section.collect::<Vec<_>>()).is_some();
    (digits > 0 && !is_fraction).then_some(digits)
}
