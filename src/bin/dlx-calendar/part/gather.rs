//! Collects the parts of one job, and checks that there is exactly one for each shard.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use dlx_cli::Input;
use dlx_cli::exit::Failed;
use serde::de::DeserializeOwned;
use tempfile::SpooledTempFile;

use super::{Fingerprint, OTHER_VERSION, read};

/// Records past this many bytes wait in a temporary file, because a listing may not fit in memory.
const IN_MEMORY: usize = 64 << 20;
const FAULTS_SHOWN: usize = 10;

/// One valid part for each shard of a job.
pub struct Parts {
    job: String,
    fingerprint: String,
    records: SpooledTempFile,
}

impl Parts {
    /// What the command that wrote the parts said of its job.
    pub fn job<J: DeserializeOwned>(&self) -> Result<J> {
        serde_json::from_str(&self.job).map_err(|_| anyhow!(OTHER_VERSION))
    }

    /// Checks that an input rebuilt from the job is the one that the shards had.
    pub fn check_input(&self, input: &Fingerprint) -> Result<()> {
        ensure!(input.of_job(&self.job) == self.fingerprint, OTHER_VERSION);
        Ok(())
    }

    /// The records of all parts, from the first.
    pub fn records<R: DeserializeOwned>(&mut self) -> Result<impl Iterator<Item = Result<R>>> {
        self.records.rewind().map_err(spool_failed)?;
        Ok(BufReader::new(&mut self.records).lines().map(|line| {
            serde_json::from_str(&line.map_err(spool_failed)?).map_err(|_| anyhow!(OTHER_VERSION))
        }))
    }
}

fn spool_failed(error: io::Error) -> Failed {
    Failed(format!("cannot use a temporary file: {error}; set TMPDIR to a disk with room"))
}

/// The valid parts that have one fingerprint and one N.
struct Group {
    job: String,
    fingerprint: String,
    total: u32,
    /// The file of each shard.
    files: BTreeMap<u32, String>,
}

/// Reads files of parts, the `.part` files of directories, and for `-` standard input.
pub fn gather(paths: &[PathBuf]) -> Result<Parts> {
    let mut records = SpooledTempFile::new(IN_MEMORY);
    let (mut groups, mut faults, mut damaged) = (Vec::<Group>::new(), Vec::new(), Vec::new());
    for path in expand(paths)? {
        let Ok(input) = Input::open(&path).map_err(|error| faults.push(error.to_string())) else {
            continue;
        };
        let name = input.name().to_owned();
        let text = read::text_of(input).map_err(|fault| faults.push(format!("{name} {fault}")));
        for part in text.iter().flat_map(|text| read::parts(text)) {
            let part = match part {
                Ok(part) => part,
                Err(fault) => {
                    faults.push(format!("{name} {fault}"));
                    damaged.extend(fault.shard());
                    continue;
                }
            };
            let total = part.shard.total();
            let fits =
                |group: &Group| group.fingerprint == part.fingerprint && group.total == total;
            let at = groups.iter().position(fits).unwrap_or_else(|| {
                let (job, fingerprint) = (part.job.to_owned(), part.fingerprint.to_owned());
                groups.push(Group { job, fingerprint, total, files: BTreeMap::new() });
                groups.len() - 1
            });
            if let Some(earlier) = groups[at].files.insert(part.shard.number(), name.clone()) {
                let shard = part.shard;
                faults.push(format!("{name} repeats shard {shard} of {earlier}; leave one out"));
            }
            records.write_all(part.records.as_bytes()).map_err(spool_failed)?;
        }
    }

    // The job is the one that most parts belong to, or on a tie the first.
    let largest = (0..groups.len()).rev().max_by_key(|&at| groups[at].files.len());
    let Some(group) = largest.map(|at| groups.remove(at)) else {
        bail!(refusal(faults, damaged.first().and_then(|shard| missing(shard.total(), []))));
    };
    faults.extend(groups.iter().flat_map(|other| foreign(other, &group)));
    match missing(group.total, group.files.keys().copied()) {
        None if faults.is_empty() => {
            Ok(Parts { job: group.job, fingerprint: group.fingerprint, records })
        }
        missing => bail!(refusal(faults, missing)),
    }
}

fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = fs::read_dir(path).and_then(|dir| dir.map(|e| Ok(e?.path())).collect());
        let mut inside: Vec<PathBuf> =
            entries.with_context(|| format!("cannot read {}", path.display()))?;
        inside.retain(|file| file.extension().is_some_and(|extension| extension == "part"));
        ensure!(!inside.is_empty(), "{} has no .part file; run the shards first", path.display());
        inside.sort();
        files.append(&mut inside);
    }
    Ok(files)
}

fn foreign<'a>(other: &'a Group, group: &'a Group) -> impl Iterator<Item = String> + 'a {
    let model = group.files.values().next().map_or("", String::as_str);
    let (n, total) = (other.total, group.total);
    other.files.values().map(move |name| match other.fingerprint == group.fingerprint {
        true => {
            format!("{name} is foreign: one of {n} shards, and {model} of {total}; leave it out")
        }
        false => format!("{name} is foreign: its job is not that of {model}; leave it out"),
    })
}

/// Names the shards that are not among `present`, which ascend, as `sbatch --array` lists them.
fn missing(total: u32, present: impl IntoIterator<Item = u32>) -> Option<String> {
    let (mut runs, mut next) = (Vec::new(), 1);
    for number in present.into_iter().map(u64::from).chain([u64::from(total) + 1]) {
        match number - next {
            0 => {}
            1 => runs.push(next.to_string()),
            _ => runs.push(format!("{next}-{}", number - 1)),
        }
        next = number + 1;
    }
    let list = Some(runs.join(",")).filter(|list| !list.is_empty())?;
    Some(match list.contains([',', '-']) {
        true => {
            format!("shards {list} of {total} are missing; run each again with --shard I/{total}")
        }
        false => {
            format!("shard {list} of {total} is missing; run it again with --shard {list}/{total}")
        }
    })
}

fn refusal(mut faults: Vec<String>, missing: Option<String>) -> String {
    // A file with several parts may have one fault in each.
    faults.dedup();
    if faults.len() > FAULTS_SHOWN + 1 {
        let hidden = faults.drain(FAULTS_SHOWN..).count();
        faults.push(format!("and {hidden} more such faults"));
    }
    faults.extend(missing);
    match &faults[..] {
        [only] => only.clone(),
        all => format!("these parts cannot be merged:\n  {}", all.join("\n  ")),
    }
}
