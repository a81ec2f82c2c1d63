//! Bytes to text and back.

use encoding_rs::DecoderResult;

use super::ReadError;
use crate::text::TextFile;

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
        [dashed, &dashed.replace('-', "")]
            .into_iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self)
    }

    /// Drops a byte order mark.
    pub(super) fn decode(self, bytes: &[u8]) -> Result<String, ReadError> {
        let mut decoder = self.0.new_decoder_with_bom_removal();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        match decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 {
            DecoderResult::InputEmpty => Ok(text),
            _ => {
                let good = TextFile::new("", text);
                Err(ReadError::Undecodable { line: good.line(good.whole().end), encoding: self.0.name() })
            }
        }
    }

    pub(super) fn decode_lossy(self, bytes: &[u8]) -> String {
        self.0.decode_with_bom_removal(bytes).0.into_owned()
    }

    /// With the byte order mark of `old`, if it has one. `None` if the encoding cannot hold the text.
    pub(super) fn encode_like(self, old: &[u8], text: &str) -> Option<Vec<u8>> {
        let mark = encoding_rs::Encoding::for_bom(old).filter(|(marked, _)| *marked == self.0).map_or(0, |it| it.1);
        let (bytes, used, lossy) = self.0.encode(text);
        (used == self.0 && !lossy).then(|| [&old[..mark], &bytes].concat())
    }
}
