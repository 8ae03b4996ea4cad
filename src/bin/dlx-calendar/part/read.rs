//! Reads the parts in one file, and checks each against its checksum.

use std::io::{self, Read};

use dlx_cover::shard::Shard;
use dlx_puzzle::text::decode;
use sha2::{Digest, Sha256};

use super::{MAGIC, VERSION, hex};

/// A part that matches its checksum.
pub(super) struct PartFile<'a> {
    pub shard: Shard,
    pub fingerprint: &'a str,
    pub job: &'a str,
    /// Lines, each with its end.
    pub records: &'a str,
}

/// What is wrong with a file, as the end of a sentence that starts with its name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a part; only a command with --shard writes one")]
    NoPart,
    #[error("has format {0} and this program reads format {VERSION}; upgrade dlx-calendar")]
    Newer(u32),
    #[error("is truncated")]
    Truncated(Option<Shard>),
    #[error("was altered: it does not match its checksum")]
    Altered(Option<Shard>),
}

impl Fault {
    /// The shard that the damaged part claims to be.
    pub fn shard(&self) -> Option<Shard> {
        match self {
            Fault::Truncated(shard) | Fault::Altered(shard) => *shard,
            _ => None,
        }
    }
}

/// The text of a file of parts. Any other file is refused by its first bytes, however long it is.
pub(super) fn text_of(mut source: impl Read) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    source.by_ref().take(256).read_to_end(&mut bytes)?;
    let start = decode(&bytes[..bytes.len() & !1]).map_err(|_| Fault::NoPart)?;
    let start = start.trim_start();
    if !start.starts_with(MAGIC) && !MAGIC.starts_with(start) {
        return Err(Fault::NoPart);
    }
    source.read_to_end(&mut bytes)?;
    // Damage to the encoding is left for the checksum to find.
    Ok(decode(&bytes).map_err(|_| Fault::Altered(None))?.into_owned())
}

/// The parts in a text, which has several if they were printed to one stream.
pub(super) fn parts(text: &str) -> Vec<Result<PartFile<'_>, Fault>> {
    // A record may contain `MAGIC`, but not a line end after it, because JSON escapes those.
    let starts_part = |&at: &usize| {
        let mut words = text[at + MAGIC.len()..].split_inclusive(|c: char| !c.is_ascii_digit());
        let version = words.next().unwrap_or_default().trim_end_matches('\n');
        !text[..at].trim_end().is_empty() && version.parse::<u32>().is_ok()
    };
    let starts = text.match_indices(MAGIC).map(|(at, _)| at).filter(starts_part);
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let is_padding = |c: char| c.is_whitespace() || c == '\u{feff}';
    bounds.windows(2).map(|two| part(text[two[0]..two[1]].trim_matches(is_padding))).collect()
}

fn part(text: &str) -> Result<PartFile<'_>, Fault> {
    let mut lines = text.splitn(5, '\n');
    let mut field = |name: &str| lines.next()?.strip_prefix(name);
    let version = field(MAGIC).and_then(|version| version.parse().ok());
    if let Some(newer) = version.filter(|&version| version > VERSION) {
        return Err(Fault::Newer(newer));
    }
    let shard = field("shard ").and_then(|shard| shard.parse().ok());
    let (fingerprint, job) = (field("fingerprint "), field("job "));
    let rest = lines.next().unwrap_or_default();

    let (sealed, checksum) = match text.rfind("\nsha256 ") {
        Some(end) => text.split_at(end + 1),
        None => return Err(Fault::Truncated(shard)),
    };
    let expected = format!("sha256 {}", hex(Sha256::new_with_prefix(sealed)));
    match (version, shard, fingerprint, job, rest.strip_suffix(checksum)) {
        (Some(VERSION), Some(shard), Some(fingerprint), Some(job), Some(records))
            if checksum == expected =>
        {
            Ok(PartFile { shard, fingerprint, job, records })
        }
        _ if checksum.len() < expected.len() => Err(Fault::Truncated(shard)),
        _ => Err(Fault::Altered(shard)),
    }
}
