//! Strategies as JSON files: writing one, and replaying one on every secret.
//!
//! The replay grades by the definition and uses nothing of the searches, so it checks them.

use std::fmt;
use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::{Answer, Code, Size};
use crate::tree::{Summary, Tree};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with format, slots, colours and strategy")]
struct File {
    format: u64,
    slots: usize,
    colours: usize,
    strategy: Node,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a guess")]
struct Node {
    guess: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "write_branches", deserialize_with = "read_branches")]
    answers: Branches,
}

/// An object in the file, but a list here: a map would hide an answer given twice.
type Branches = Vec<(String, Node)>;

fn write_branches<S: Serializer>(branches: &Branches, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(branches.iter().map(|(answer, node)| (answer, node)))
}

fn read_branches<'de, D: Deserializer<'de>>(from: D) -> Result<Branches, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Branches;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object with a key for each answer")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Branches, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    from.deserialize_map(Entries)
}

pub fn write(size: Size, tree: &Tree, out: &mut dyn Write) -> Result<()> {
    fn node(size: Size, tree: &Tree) -> Node {
        let answers = tree.next.iter().map(|(answer, next)| (answer.to_string(), node(size, next)));
        Node { guess: size.write(tree.guess), answers: answers.collect() }
    }
    let Size { slots, colours } = size;
    let file = File { format: FORMAT, slots, colours, strategy: node(size, tree) };
    serde_json::to_writer_pretty(&mut *out, &file).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Plays the strategy in `text` against every secret.
pub fn replay(text: &str) -> Result<(Size, Summary)> {
    /// Read first, because a later format may differ in everything else.
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    if let Ok(Version { format }) = serde_json::from_str(text) {
        ensure!(
            format <= FORMAT,
            "it has format {format}, and this version reads format {FORMAT}; upgrade mastermind"
        );
        ensure!(format == FORMAT, "there is no format {format}; write \"format\": {FORMAT}");
    }
    let file: File = serde_json::from_str(text).map_err(|error| {
        anyhow!("{error}; expected a strategy as `mastermind optimal --tree FILE` writes it")
    })?;
    let size = Size::new(file.slots, file.colours)?;
    let mut replay = Replay { size, clues: Vec::new(), summary: Summary::default() };
    let played = replay.play(&file.strategy, (0..size.codes()).collect());
    played.with_context(|| match replay.clues.is_empty() {
        true => "at the first guess".into(),
        false => format!("after {}", replay.clues.join(" ")),
    })?;
    Ok((size, replay.summary))
}

struct Replay {
    size: Size,
    /// The way to the node in play, which after a failure is the node at fault.
    clues: Vec<String>,
    summary: Summary,
}

impl Replay {
    fn play(&mut self, node: &Node, secrets: Vec<Code>) -> Result<()> {
        let size = self.size;
        let guess = size.read(&node.guess)?;
        let (name, pegs) = (size.write(guess), size.pegs(guess));
        let mut branches = vec![None; size.answers().count()];
        for (answer, next) in &node.answers {
            let answer = size.read_answer(answer)?;
            let earlier = branches[answer.index()].replace(next);
            ensure!(earlier.is_none(), "{name}={answer} is listed twice; remove one");
        }
        let mut buckets = vec![Vec::new(); branches.len()];
        for secret in secrets {
            let answer = Answer::of(&pegs[..size.slots], &size.pegs(secret)[..size.slots]);
            buckets[answer.index()].push(secret);
        }
        for ((answer, bucket), branch) in size.answers().zip(buckets).zip(branches) {
            match (bucket.first(), branch) {
                (None, None) => {}
                (None, Some(_)) => bail!(
                    "no secret that is left gives {name}={answer}; correct the guess or remove \
                     that branch"
                ),
                (Some(_), None) if answer == size.win() => self.summary.add(self.clues.len() + 1),
                (Some(_), Some(_)) if answer == size.win() => {
                    bail!("{name}={answer} ends the game; remove that branch")
                }
                (Some(&secret), None) => bail!(
                    "no guess follows {name}={answer}, so the secret {} is never found; correct \
                     the guess or add that branch",
                    size.write(secret)
                ),
                (Some(_), Some(next)) => {
                    self.clues.push(format!("{name}={answer}"));
                    self.play(next, bucket)?;
                    self.clues.pop();
                }
            }
        }
        Ok(())
    }
}
