//! Parts: what one shard of a job found, for `merge` to put together.
//!
//! ```text
//! dlx-calendar part, format 1
//! shard 2/8
//! fingerprint <SHA-256 of the job and its input>
//! job <JSON: what merge must know to print the result>
//! <JSON: any number of records, one a line>
//! sha256 <of the lines above, each ended by LF>
//! ```
//!
//! This module knows no kind of job. A command brings two types, one for its job and one for its
//! records, and combines records in a way that does not depend on their order.

mod gather;
mod read;

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use sha2::{Digest, Sha256};

use dlx_cli::Destination;
use dlx_cover::shard::Shard;

pub use dlx_puzzle::study::Fingerprint;
pub use gather::{Parts, gather};

const MAGIC: &str = "dlx-calendar part, format ";
/// The format version. It also covers how jobs are cut into shards, and what their records mean.
const VERSION: u32 = 1;

/// The error for parts whose checksums match, but whose job or records cannot be understood.
pub const OTHER_VERSION: &str =
    "the parts come from another version of dlx-calendar; merge them with that one";

fn hex(digest: Sha256) -> String {
    digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Appends records to a part that is being written, and hashes them.
pub struct Records<'a> {
    out: &'a mut dyn Write,
    digest: Sha256,
    line: Vec<u8>,
}

impl Records<'_> {
    /// Appends a record.
    pub fn push(&mut self, record: &impl Serialize) -> Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, record)?;
        self.line.push(b'\n');
        self.digest.update(&self.line);
        Ok(self.out.write_all(&self.line)?)
    }
}

/// The `fingerprint` line, which is the same in all parts of a job and differs between jobs.
pub fn fingerprint_line(job: &impl Serialize, input: &Fingerprint) -> Result<String> {
    Ok(format!("fingerprint {}", input.of_job(&serde_json::to_string(job)?)))
}

/// Writes the part of `shard`, with the records that `body` pushes. A listing is streamed.
pub fn write(
    destination: &Destination,
    shard: Shard,
    job: &impl Serialize,
    input: &Fingerprint,
    is_listing: bool,
    body: impl FnOnce(&mut Records) -> Result<()>,
) -> Result<()> {
    let (fingerprint, job) = (fingerprint_line(job, input)?, serde_json::to_string(job)?);
    let head = format!("{MAGIC}{VERSION}\nshard {shard}\n{fingerprint}\njob {job}\n");
    let spell = |out: &mut dyn Write| {
        out.write_all(head.as_bytes())?;
        let mut records = Records { out, digest: Sha256::new_with_prefix(&head), line: Vec::new() };
        body(&mut records)?;
        Ok(writeln!(records.out, "sha256 {}", hex(records.digest))?)
    };
    if is_listing { destination.stream(spell) } else { destination.write(spell) }
}
