//! Bytes to text and back.

use super::ReadError;
use crate::text::{Diff, TextFile};

/// Python's names for the code pages that the Encoding Standard knows by another label.
const PYTHON_NAMES: [(&str, &str); 6] = [
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
    ("cp874", "windows-874"),
    ("mac-roman", "macintosh"),
];

/// UTF-8 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl Encoding {
    /// By its name in Python, which is free with dashes and underscores: `utf-8-sig`, `latin_1`, `cp1252`.
    pub fn named(name: &str) -> Option<Self> {
        let dashed = name.to_ascii_lowercase().replace('_', "-");
        let dashed = dashed.trim_end_matches("-sig");
        let known_as = PYTHON_NAMES.iter().find(|(name, _)| *name == dashed).map_or(dashed, |(_, label)| label);
        [known_as, &dashed.replace('-', "")]
            .into_iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self)
    }

    /// Drops a byte order mark.
    pub(super) fn decode(self, bytes: &[u8]) -> Result<String, ReadError> {
        match self.0.decode_with_bom_removal(bytes) {
            (text, false) => Ok(text.into_owned()),
            (_, true) => Err(ReadError::Undecodable { line: self.first_bad_line(bytes), encoding: self.0.name() }),
        }
    }

    fn first_bad_line(self, bytes: &[u8]) -> usize {
        let mut decoder = self.0.new_decoder_with_bom_removal();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut good = String::with_capacity(room.unwrap_or_default());
        let _ = decoder.decode_to_string_without_replacement(bytes, &mut good, true);
        let good = TextFile::new("", good);
        good.line(good.whole().end)
    }

    pub(super) fn decode_lossy(self, bytes: &[u8]) -> String {
        self.0.decode_with_bom_removal(bytes).0.into_owned()
    }

    /// The bytes of `new` for a file that has the text `old` in the bytes `saved`. `None` if the encoding cannot hold it.
    pub(super) fn edit(self, saved: &[u8], old: &str, new: &str) -> Option<Vec<u8>> {
        if self.encode_like(saved, old).as_deref() == Some(saved) {
            return self.encode_like(saved, new);
        }
        // Some encodings have two spellings for a character, so each one that stays keeps the bytes that it had.
        let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive(|_| true)));
        let (starts, mut bytes) = (self.character_starts(saved), Vec::new());
        for step in Diff::new(&old, &new).edits() {
            match step.as_tag_tuple() {
                (similar::DiffTag::Equal, kept, _) => {
                    bytes.extend(&saved[*starts.get(kept.start)?..*starts.get(kept.end)?])
                }
                (.., added) => bytes.extend(self.encode_like(&[], &new[added].concat())?),
            }
        }
        self.decode(&bytes).is_ok_and(|text| text == new.concat()).then_some(bytes)
    }

    /// The offset of each character, and then the end.
    fn character_starts(self, bytes: &[u8]) -> Vec<usize> {
        let (mut decoder, mut starts) = (self.0.new_decoder_with_bom_removal(), vec![0]);
        let mut decoded = String::with_capacity(16);
        for (at, byte) in bytes.iter().enumerate() {
            decoded.clear();
            let _ = decoder.decode_to_string(&[*byte], &mut decoded, false);
            starts.extend(decoded.chars().map(|_| at + 1));
        }
        starts
    }

    /// With the byte order mark of `old`, if it has one.
    fn encode_like(self, old: &[u8], text: &str) -> Option<Vec<u8>> {
        let mark = encoding_rs::Encoding::for_bom(old).filter(|(marked, _)| *marked == self.0).map_or(0, |it| it.1);
        let (bytes, used, lossy) = self.0.encode(text);
        (used == self.0 && !lossy).then(|| [&old[..mark], &bytes].concat())
    }
}
