//! Files that are not text, known by their first bytes so that a refusal can name them.

use memchr::memmem::find;

use crate::error::BinaryFormat;

impl BinaryFormat {
    /// The bytes that it takes to be sure of any kind.
    pub(super) const SIGNATURE_BYTES: u64 = 16;

    pub(super) fn starting(bytes: &[u8]) -> Option<Self> {
        let holds = |name: &str| find(bytes, name.as_bytes()).is_some();
        Some(match bytes {
            [b'P', b'A', b'R', b'1', 0x15, ..] => Self::Parquet,
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] | [0xFF, 0xFF, 0xFF, 0xFF, ..] => {
                Self::Arrow
            }
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::NumPy,
            [b'P', b'K', 3, 4, ..] if holds(".npy") => Self::NumPyArchive,
            [b'P', b'K', 3, 4, ..] if holds("xl/") || holds("opendocument.spreadsheet") => {
                Self::Spreadsheet
            }
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Self::Spreadsheet,
            [0x89, b'H', b'D', b'F', ..] => Self::Hdf5,
            [0x80, 2..=5, ..] => Self::Pickle,
            _ if bytes.starts_with(b"SQLite format 3\0") => Self::Sqlite,
            [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', b'Y', ..] => Self::Bzip2,
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Self::Xz,
            [0x28, 0xB5, 0x2F, 0xFD, ..] => Self::Zstandard,
            [b'%', b'P', b'D', b'F', b'-', ..] => Self::Pdf,
            [0x89, b'P', b'N', b'G', ..]
            | [0xFF, 0xD8, 0xFF, ..]
            | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Image,
            _ => return None,
        })
    }
}
