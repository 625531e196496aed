//! How the parts of an Office package refer to each other (ECMA-376 part 2, clause 9.3).

use std::collections::HashMap;

use super::zip::Archive;
use crate::error::Result;
use crate::limits::Limit;
use crate::xml::Reader;

pub(crate) struct Relationship {
    /// The last word of its type, which Strict and Transitional share: `worksheet`, `styles`.
    kind: String,
    /// As written: a URL, or a part's name from the referring part's folder.
    pub(crate) target: String,
}

impl Relationship {
    pub(crate) fn is(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind)
    }
}

/// The relationships from one part.
pub(crate) struct Relationships {
    folder: String,
    list: Vec<Relationship>,
    by_id: HashMap<String, usize>,
}

impl Relationships {
    /// Reads those of a part, or of the package if `from` is empty. A part need not have any.
    pub(crate) fn read(archive: &Archive, from: &str) -> Result<Self> {
        let (folder, file) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
        let mut relationships = Self {
            folder: folder.to_owned(),
            list: Vec::new(),
            by_id: HashMap::new(),
        };
        let name = format!("{folder}_rels/{file}.rels");
        if archive.contains(&name) {
            Reader::read_part(archive, &name, |reader| relationships.read_list(reader))?;
        }
        Ok(relationships)
    }

    fn read_list(&mut self, reader: &mut Reader) -> Result<()> {
        let mut memory = reader.limits().meter(Limit::ListBytes);
        while let Some(tag) = reader.child()? {
            if let (Some(kind), Some(target)) = (tag.attribute("Type")?, tag.attribute("Target")?) {
                let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
                let id = tag.attribute("Id")?.unwrap_or_default().into_owned();
                let relationship = Relationship {
                    kind,
                    target: target.into_owned(),
                };
                let len = relationship.kind.len() + self.path_len(&relationship);
                memory.add_item(&relationship, len)?;
                memory.add_item(&id, id.len())?;
                self.by_id.entry(id).or_insert(self.list.len());
                self.list.push(relationship);
            }
            reader.skip()?;
        }
        Ok(())
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Relationship> {
        self.by_id.get(id).map(|&index| &self.list[index])
    }

    /// Where a hyperlink leads, given its relationship and the place within, of which either may
    /// be empty. `None` if it leads nowhere.
    pub(crate) fn link_target(&self, id: &str, place: &str) -> Option<String> {
        let related = self.get(id).filter(|_| !id.is_empty());
        let address = related.map_or("", |relationship| &relationship.target);
        match place.strip_prefix('#').unwrap_or(place) {
            "" => (!address.is_empty()).then(|| address.to_owned()),
            // Some producers write the place in both.
            place => Some(format!("{}#{place}", address.split('#').next()?)),
        }
    }

    /// The names of the related parts of one kind.
    pub(crate) fn parts(&self, archive: &Archive, kind: &str) -> impl Iterator<Item = String> {
        let related = self
            .list
            .iter()
            .filter(move |relationship| relationship.is(kind));
        related.map(move |relationship| self.part_name(archive, relationship))
    }

    /// What it costs to find a relationship's part, whose name is at most this long.
    pub(crate) fn path_len(&self, relationship: &Relationship) -> usize {
        self.folder.len() + relationship.target.len()
    }

    /// The name in the archive of a relationship's target.
    pub(crate) fn part_name(&self, archive: &Archive, relationship: &Relationship) -> String {
        let target = relationship.target.replace('\\', "/");
        let path = if target.starts_with('/') {
            target
        } else {
            format!("{}{target}", self.folder)
        };
        let mut segments = Vec::new();
        for segment in path.split('/') {
            match segment {
                "" | "." => {}
                ".." => drop(segments.pop()),
                _ => segments.push(segment),
            }
        }
        let name = segments.join("/");
        // A target is a URI. Some producers escape the entry's name likewise, and some do not.
        if name.contains('%') && !archive.contains(&name) {
            percent_decode(&name)
        } else {
            name
        }
    }
}

fn percent_decode(name: &str) -> String {
    let mut pieces = name.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .map(|(digits, rest)| (u8::from_str_radix(digits, 16), rest))
        {
            Some((Ok(byte), rest)) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            _ => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
