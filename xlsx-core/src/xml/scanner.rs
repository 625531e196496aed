//! Splits XML text that is in memory into tokens and elements.

use memchr::memmem;

use super::malformed;
use super::search::{find_any, skip_space};
use super::tag::Tag;
use super::unescape::{Context, unescape};
use crate::error::{Error, Quoted};
use crate::limits::{Limit, Limits};

/// Why scanning cannot go on.
pub(crate) enum Stop {
    /// The text ends in the middle. The caller may try again with more.
    CutOff,
    Failed(Error),
}

impl From<Error> for Stop {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Step<T> = Result<T, Stop>;

/// A token as offsets, so that it does not borrow the text.
#[derive(Clone, Copy)]
pub(super) enum Token {
    Start(TagSpan),
    End {
        name_start: usize,
        name_end: usize,
    },
    Text {
        start: usize,
        end: usize,
        context: Context,
    },
    /// A comment or a processing instruction.
    Remark,
}

#[derive(Clone, Copy)]
pub(super) struct TagSpan {
    name_start: usize,
    name_end: usize,
    attributes_end: usize,
    is_empty: bool,
}

impl TagSpan {
    #[inline]
    pub(super) fn of(self, text: &str) -> Tag<'_> {
        let (name, attributes) = (
            &text[self.name_start..self.name_end],
            &text[self.name_end..self.attributes_end],
        );
        Tag {
            name,
            attributes,
            is_empty: self.is_empty,
        }
    }
}

/// A position in XML text. After [`Stop::CutOff`] it stands before the token that is cut off.
pub(crate) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    committed: usize,
    limits: &'a Limits,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, offset: usize, limits: &'a Limits) -> Self {
        Self {
            text,
            offset,
            committed: offset,
            limits,
        }
    }

    #[inline]
    pub(crate) fn limits(&self) -> &'a Limits {
        self.limits
    }

    #[inline]
    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    /// What is still to be scanned, for a caller that knows a usual spelling by sight.
    #[inline]
    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Passes over bytes that the caller has matched in [`rest`](Self::rest).
    #[inline]
    pub(crate) fn advance(&mut self, bytes: usize) {
        self.offset += bytes;
    }

    /// Notes that nothing before this point needs to be scanned again.
    #[inline]
    pub(crate) fn commit(&mut self) {
        self.committed = self.offset;
    }

    pub(super) fn committed(&self) -> usize {
        self.committed
    }

    /// The next child of an open element, or `None` when that has closed. Text is passed over.
    #[inline]
    pub(crate) fn child(&mut self, parent: &Tag<'_>) -> Step<Option<Tag<'a>>> {
        if parent.is_empty {
            return Ok(None);
        }
        loop {
            match self.token()? {
                Token::Start(tag) => return Ok(Some(tag.of(self.text))),
                Token::End {
                    name_start,
                    name_end,
                } => {
                    check_end(parent.name, &self.text[name_start..name_end])?;
                    return Ok(None);
                }
                Token::Text { .. } | Token::Remark => {}
            }
        }
    }

    /// Passes over the rest of an open element.
    #[inline]
    pub(crate) fn skip(&mut self, element: &Tag<'_>) -> Step<()> {
        let mut open = Vec::new();
        loop {
            match self.child(open.last().unwrap_or(element))? {
                Some(child) if child.is_empty => {}
                Some(child) => {
                    open.push(child);
                    self.limits.check(Limit::XmlDepth, open.len() as u64)?;
                }
                None if open.pop().is_none() => return Ok(()),
                None => {}
            }
        }
    }

    /// Appends the text of an open element that is not inside a child, and passes its end.
    #[inline]
    pub(crate) fn text(&mut self, element: &Tag<'_>, out: &mut String) -> Step<()> {
        if element.is_empty {
            return Ok(());
        }
        let before = out.len();
        loop {
            match self.token()? {
                Token::Text {
                    start,
                    end,
                    context,
                } => {
                    unescape(&self.text[start..end], context, out)?;
                    self.limits
                        .check(Limit::CellBytes, (out.len() - before) as u64)?;
                }
                Token::End {
                    name_start,
                    name_end,
                } => return Ok(check_end(element.name, &self.text[name_start..name_end])?),
                Token::Start(child) => self.skip(&child.of(self.text))?,
                Token::Remark => {}
            }
        }
    }

    #[inline(always)]
    pub(super) fn token(&mut self) -> Step<Token> {
        let (bytes, start) = (self.text.as_bytes(), self.offset);
        let found = match bytes[start..] {
            [] | [b'<'] => None,
            [b'<', b'/', ..] => self.end_tag()?,
            [b'<', b'!' | b'?', ..] => self.special_markup()?,
            [b'<', ..] => self.start_tag()?,
            _ => find_any(bytes, start, [b'<']).map(|end| {
                (
                    Token::Text {
                        start,
                        end,
                        context: Context::Content,
                    },
                    end,
                )
            }),
        };
        let end = found.map_or(bytes.len(), |(_, end)| end);
        self.limits.check(Limit::CellBytes, (end - start) as u64)?;
        let (token, end) = found.ok_or(Stop::CutOff)?;
        self.offset = end;
        Ok(token)
    }

    #[inline(always)]
    fn start_tag(&self) -> Result<Option<(Token, usize)>, Error> {
        let (bytes, name_start) = (self.text.as_bytes(), self.offset + 1);
        let Some(name_end) = name_end(bytes, name_start) else {
            return Ok(None);
        };
        let mut offset = name_end;
        let close = loop {
            let Some(found) = find_any(bytes, offset, [b'>', b'"', b'\'', b'<']) else {
                return Ok(None);
            };
            match bytes[found] {
                b'>' if name_end > name_start => break found,
                b'<' | b'>' => return Err(self.no_tag()),
                quote => match find_any(bytes, found + 1, [quote]) {
                    Some(closing_quote) => offset = closing_quote + 1,
                    None => return Ok(None),
                },
            }
        };
        let is_empty = bytes[close - 1] == b'/';
        let tag = TagSpan {
            name_start,
            name_end,
            attributes_end: close - usize::from(is_empty),
            is_empty,
        };
        Ok(Some((Token::Start(tag), close + 1)))
    }

    #[inline(always)]
    fn end_tag(&self) -> Result<Option<(Token, usize)>, Error> {
        let (bytes, name_start) = (self.text.as_bytes(), self.offset + 2);
        let Some(name_end) = name_end(bytes, name_start) else {
            return Ok(None);
        };
        let close = skip_space(bytes, name_end);
        match bytes.get(close) {
            None => Ok(None),
            Some(b'>') => Ok(Some((
                Token::End {
                    name_start,
                    name_end,
                },
                close + 1,
            ))),
            Some(_) => Err(self.no_tag()),
        }
    }

    #[inline(never)]
    fn special_markup(&self) -> Result<Option<(Token, usize)>, Error> {
        const CDATA: &str = "<![CDATA[";
        let rest = self.rest();
        for (opening, closing) in [("<?", "?>"), ("<!--", "-->"), (CDATA, "]]>")] {
            if let Some(inside) = rest.strip_prefix(opening) {
                let start = self.offset + opening.len();
                return Ok(
                    memmem::find(inside.as_bytes(), closing.as_bytes()).map(|len| {
                        let text = Token::Text {
                            start,
                            end: start + len,
                            context: Context::Cdata,
                        };
                        (
                            if opening == CDATA {
                                text
                            } else {
                                Token::Remark
                            },
                            start + len + closing.len(),
                        )
                    }),
                );
            }
        }
        if rest.len() < CDATA.len() {
            Ok(None)
        } else if rest.starts_with("<!DOCTYPE") {
            Err(Error::damaged(
                "it has a DOCTYPE, which a workbook may not have",
            ))
        } else {
            Err(self.no_tag())
        }
    }

    #[cold]
    fn no_tag(&self) -> Error {
        malformed(format!("{} is no tag", Quoted(self.rest())))
    }
}

#[inline(always)]
fn name_end(bytes: &[u8], start: usize) -> Option<usize> {
    let len = bytes[start..]
        .iter()
        .position(|&byte| byte <= b' ' || matches!(byte, b'>' | b'/' | b'<'))?;
    Some(start + len)
}

#[inline]
pub(super) fn check_end(opened: &str, closed: &str) -> Result<(), Error> {
    // Names are so short that a call to `memcmp` would take longer.
    if opened.len() == closed.len() && opened.bytes().zip(closed.bytes()).all(|(a, b)| a == b) {
        return Ok(());
    }
    Err(mismatched(opened, closed))
}

#[cold]
fn mismatched(opened: &str, closed: &str) -> Error {
    malformed(format!(
        "the element {} is closed by {}",
        Quoted(opened),
        Quoted(closed)
    ))
}
