//! Parts of every kind, through the `merge` command: as they are, and then with their shard numbers,
//! fingerprints and checksums put right, so that any job and any record is merged.

#![no_main]
#![allow(dead_code, reason = "the modules are those of a whole program")]

#[path = "../../src/bin/dlx-calendar/checkpoint.rs"]
mod checkpoint;
#[path = "../../src/bin/dlx-calendar/count_part.rs"]
mod count_part;
#[path = "../../src/bin/dlx-calendar/count_report.rs"]
mod count_report;
#[path = "../../src/bin/dlx-calendar/cover/mod.rs"]
mod cover;
#[path = "../../src/bin/dlx-calendar/design.rs"]
mod design;
#[path = "../../src/bin/dlx-calendar/merge.rs"]
mod merge;
#[path = "../../src/bin/dlx-calendar/part/mod.rs"]
mod part;
#[path = "../../src/bin/dlx-calendar/sampling.rs"]
mod sampling;
#[path = "../../src/bin/dlx-calendar/search.rs"]
mod search;
#[path = "../../src/bin/dlx-calendar/select.rs"]
mod select;
#[path = "../../src/bin/dlx-calendar/shard.rs"]
mod shard;
#[path = "../../src/bin/dlx-calendar/verify.rs"]
mod verify;

use std::io::Write;

use crate::part::{Fingerprint, fingerprint_line};
use clap::Parser;
use dlx_puzzle::text::decode;
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    merge: merge::MergeArgs,
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes).unwrap_or_default();
    // A job of `design` names a file to write, which no input may choose.
    if !text.contains("\"save\":\"") {
        merge(bytes);
    }
    resealed(&text).inspect(|parts| merge(parts.as_bytes()));
});

fn merge(parts: &[u8]) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(parts).unwrap();
    let _ = Cli::parse_from(["merge".as_ref(), file.path()]).merge.run();
}

/// Sound parts with the first job of a text, one for the records after each of its jobs.
fn resealed(text: &str) -> Option<String> {
    let shards: Vec<&str> = text.split("\njob ").skip(1).collect();
    let mut job: Value = serde_json::from_str(shards.first()?.lines().next()?).ok()?;
    job.get_mut("save").map(Value::take);
    let fingerprint = fingerprint_line(&job, &input_of(&job).unwrap_or_default()).ok()?;
    let seal = |(shard, number): (&&str, usize)| {
        let mut part = format!(
            "dlx-calendar part, format 1\nshard {number}/{}\n{fingerprint}\njob {job}\n",
            shards.len()
        );
        let records = shard.lines().skip(1).take_while(|line| !line.starts_with("sha256 "));
        part.extend(records.flat_map(|record| [record, "\n"]));
        let digest: String = Sha256::digest(&part).iter().map(|b| format!("{b:02x}")).collect();
        format!("{part}sha256 {digest}\n")
    };
    Some(shards.iter().zip(1..).map(seal).collect())
}

/// The input of a job of `count`, which `merge` builds again and compares.
fn input_of(job: &Value) -> Option<Fingerprint> {
    let request = count_part::CountRequest::deserialize(job).ok()?;
    Some(request.fingerprint(&request.job.job(&request.job.puzzle()?)?))
}
