//! Streams the elements of a part.

use super::input::{Input, PartText, checked, cut_short};
use super::malformed;
use super::scanner::{Scanner, Step, Stop, Token, check_end};
use super::tag::Tag;
use super::unescape::{Context, unescape};
use crate::container::part::Part;
use crate::container::zip::Archive;
use crate::error::Result;
use crate::limits::{Limit, Limits};

/// What comes next. An empty element gives `Start` and `End` like any other.
pub(crate) enum Event<'a> {
    Start(Tag<'a>),
    End,
    Text(Text<'a>),
}

/// A run of character data. An element's text may come in several.
pub(crate) struct Text<'a> {
    raw: &'a str,
    context: Context,
}

impl Text<'_> {
    #[inline]
    pub(crate) fn append_to(&self, out: &mut String) -> Result<()> {
        unescape(self.raw, self.context, out)
    }
}

/// A cursor in a part. A start tag leaves it inside that element, so the caller reads the
/// element's children or text to their end, or skips it.
///
/// Its errors do not name the part; [`read_part`](Self::read_part) adds that.
pub(crate) struct Reader {
    pub(super) input: Box<dyn Input>,
    pub(super) has_more_input: bool,
    pub(super) buffer: String,
    pub(super) offset: usize,
    pub(super) open: OpenElements,
    pub(super) limits: Limits,
}

/// The names from the root to the cursor.
#[derive(Default)]
pub(super) struct OpenElements {
    names: String,
    starts: Vec<usize>,
    /// The innermost is an empty-element tag, whose end is still to be reported.
    innermost_is_empty: bool,
}

impl OpenElements {
    pub(super) fn innermost(&self) -> Tag<'_> {
        let name = self.starts.last().map_or("", |&start| &self.names[start..]);
        Tag {
            name,
            attributes: "",
            is_empty: self.innermost_is_empty,
        }
    }

    #[inline]
    fn push(&mut self, tag: &Tag<'_>) {
        self.starts.push(self.names.len());
        self.names.push_str(tag.name);
        self.innermost_is_empty = tag.is_empty;
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        self.names.truncate(self.starts.pop().unwrap_or(0));
        self.innermost_is_empty = false;
    }
}

impl Reader {
    /// A cursor before the root element.
    pub(crate) fn new(part: Part) -> Self {
        let limits = *part.limits();
        Self::from_input(Box::new(PartText::new(part)), limits)
    }

    pub(super) fn from_input(input: Box<dyn Input>, limits: Limits) -> Self {
        Self {
            input,
            has_more_input: true,
            buffer: String::new(),
            offset: 0,
            open: OpenElements::default(),
            limits,
        }
    }

    /// Reads a metadata part from inside its root element, and then checks it to its end.
    pub(crate) fn read_part<T>(
        archive: &Archive,
        name: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut reader = Self::new(archive.part(name, Limit::MetadataPartBytes)?);
        let result = reader.root().map(drop).and_then(|()| read(&mut reader));
        result
            .and_then(|value| reader.finish().map(|()| value))
            .map_err(|error| error.within(name))
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// How many elements are open.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.open.starts.len()
    }

    /// How much of the part has been inflated, from 0 to 1.
    pub(crate) fn progress(&self) -> f64 {
        self.input.progress()
    }

    /// What is at hand of the innermost element's content and beyond, for a caller that knows a
    /// usual spelling by sight. It may end anywhere.
    #[inline]
    pub(crate) fn rest(&self) -> &str {
        if self.open.innermost_is_empty {
            ""
        } else {
            &self.buffer[self.offset..]
        }
    }

    /// Passes over whole elements that the caller has matched in [`rest`](Self::rest).
    #[inline]
    pub(crate) fn advance(&mut self, bytes: usize) {
        self.offset += bytes;
    }

    /// Enters the root element.
    pub(crate) fn root(&mut self) -> Result<Tag<'_>> {
        self.child()?
            .ok_or_else(|| malformed("there is no root element"))
    }

    #[inline]
    pub(crate) fn event(&mut self) -> Result<Event<'_>> {
        loop {
            match self.token()? {
                Token::Start(tag) => return Ok(Event::Start(tag.of(&self.buffer))),
                Token::End { .. } => return Ok(Event::End),
                Token::Text {
                    start,
                    end,
                    context,
                } => {
                    return Ok(Event::Text(Text {
                        raw: &self.buffer[start..end],
                        context,
                    }));
                }
                Token::Remark => {}
            }
        }
    }

    /// Enters the next child of the innermost element, or leaves that element and gives `None`.
    #[inline]
    pub(crate) fn child(&mut self) -> Result<Option<Tag<'_>>> {
        loop {
            match self.token()? {
                Token::Start(tag) => return Ok(Some(tag.of(&self.buffer))),
                Token::End { .. } => return Ok(None),
                Token::Text { .. } | Token::Remark => {}
            }
        }
    }

    /// Leaves the innermost element.
    pub(crate) fn skip(&mut self) -> Result<()> {
        let depth = self.depth();
        while self.depth() >= depth.max(1) {
            self.token()?;
        }
        Ok(())
    }

    /// Leaves the innermost element, and returns the text that is directly in it.
    pub(crate) fn text(&mut self) -> Result<String> {
        self.whole(|scanner, element| {
            let mut text = String::new();
            scanner.text(element, &mut text)?;
            Ok(text)
        })
    }

    /// Has a scanner read the innermost element to its end. `read` is called again whenever the
    /// text was cut off, and its tag has no attributes.
    pub(crate) fn whole<T>(
        &mut self,
        mut read: impl FnMut(&mut Scanner<'_>, &Tag<'_>) -> Step<T>,
    ) -> Result<T> {
        loop {
            let mut scanner = Scanner::new(&self.buffer, self.offset, &self.limits);
            match read(&mut scanner, &self.open.innermost()) {
                Ok(value) => {
                    self.offset = scanner.offset();
                    self.open.pop();
                    return Ok(value);
                }
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::CutOff) => {
                    self.limits
                        .check(Limit::CellBytes, (self.buffer.len() - self.offset) as u64)?;
                    self.refill()?;
                }
            }
        }
    }

    /// Reads to the end of the part, where its checksum is known.
    pub(crate) fn finish(&mut self) -> Result<()> {
        while self.depth() > 0 {
            self.token()?;
        }
        let mut ignored = Vec::new();
        while self.has_more_input {
            self.has_more_input = self.input.append_to(&mut ignored)?;
            ignored.clear();
        }
        Ok(())
    }

    #[inline]
    fn token(&mut self) -> Result<Token> {
        if self.open.innermost_is_empty {
            self.open.pop();
            return Ok(Token::End {
                name_start: 0,
                name_end: 0,
            });
        }
        let token = loop {
            let mut scanner = Scanner::new(&self.buffer, self.offset, &self.limits);
            match scanner.token() {
                Ok(token) => {
                    self.offset = scanner.offset();
                    break token;
                }
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::CutOff) => self.refill()?,
            }
        };
        match token {
            Token::Start(tag) => {
                self.open.push(&tag.of(&self.buffer));
                self.limits.check(Limit::XmlDepth, self.depth() as u64)?;
                self.limits
                    .check(Limit::CellBytes, self.open.names.len() as u64)?;
            }
            Token::End {
                name_start,
                name_end,
            } => {
                check_end(
                    self.open.innermost().name,
                    &self.buffer[name_start..name_end],
                )?;
                self.open.pop();
            }
            Token::Text { .. } | Token::Remark => {}
        }
        Ok(token)
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        if !self.has_more_input {
            return Err(cut_short());
        }
        self.buffer.drain(..self.offset);
        self.offset = 0;
        let wanted = grown(self.buffer.len());
        let mut piece = Vec::new();
        while self.has_more_input && self.buffer.len() < wanted {
            piece.clear();
            self.has_more_input = self.input.append_to(&mut piece)?;
            self.buffer.push_str(checked(&piece)?);
        }
        Ok(())
    }
}

/// How much to gather before scanning cut-off text again, so that the work stays linear.
pub(super) fn grown(len: usize) -> usize {
    len + len / 4 + 1
}
