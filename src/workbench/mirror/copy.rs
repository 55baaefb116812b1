//! All sources of one object, as gzipped JSON. The checksum of gzip finds damage that SQLite does not.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::abap::object::Document;
use crate::adt::source::Source;

pub struct Copy {
    /// What SAP's stamps were before these sources were read.
    pub stamp: Option<String>,
    pub sources: Vec<(Document, Source)>,
}

pub struct PackedCopy {
    pub(super) stamp: Option<String>,
    pub(super) packed: Vec<u8>,
}

impl PackedCopy {
    pub fn new(stamp: Option<String>, sources: &[&(Document, Source)]) -> Option<Self> {
        let rows: Vec<_> =
            sources.iter().map(|(document, source)| (document.uri(), &source.etag, &source.text)).collect();
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&serde_json::to_vec(&rows).ok()?).ok()?;
        Some(Self { stamp, packed: encoder.finish().ok()? })
    }

    /// `None` when it is damaged.
    pub(super) fn unpack(self) -> Option<Copy> {
        let mut json = String::new();
        GzDecoder::new(self.packed.as_slice()).read_to_string(&mut json).ok()?;
        let rows: Vec<(String, Option<String>, String)> = serde_json::from_str(&json).ok()?;
        let source = |(uri, etag, text): (String, _, _)| Some((Document::from_url(&uri).ok()?, Source { text, etag }));
        Some(Copy { stamp: self.stamp, sources: rows.into_iter().map(source).collect::<Option<_>>()? })
    }
}
