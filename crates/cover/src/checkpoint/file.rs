//! A checkpoint as bytes: lines of a word and some numbers, which `docs/long-counts.md` describes.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::{Cut, Entry, Field, Order, Portion, States, Task, hex};
use crate::{Item, ItemId, MAX_ITEMS, Problem};

const MAGIC: &str = "dlx-calendar checkpoint, format ";
const VERSION: u32 = 1;
const LAST_LINE: usize = "sha256 \n".len() + 64;

/// Why [`Checkpoint::load`](super::Checkpoint::load) has refused a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The file does not start like a checkpoint.
    #[error("it is not a checkpoint")]
    Foreign,
    /// A later release has written it.
    #[error("it is a checkpoint in a later format than this version reads")]
    Later,
    /// Its checksum or its content is wrong.
    #[error("the checkpoint is damaged")]
    Damaged,
    /// It has the name of another job.
    #[error("it is the checkpoint of another job")]
    OtherJob,
}

/// A writer that hashes all that passes through it.
struct Digesting<'a>(&'a mut dyn Write, Sha256);

impl Write for Digesting<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn line<T: Display>(
    out: &mut impl Write,
    start: impl Display,
    numbers: impl IntoIterator<Item = T>,
) -> io::Result<()> {
    write!(out, "{start}")?;
    numbers.into_iter().try_for_each(|number| write!(out, " {number}"))?;
    writeln!(out)
}

pub(super) fn write(
    out: &mut dyn Write,
    job: &str,
    entries: &BTreeMap<String, Entry>,
) -> io::Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 16, Digesting(out, Sha256::new()));
    writeln!(buffered, "{MAGIC}{VERSION}\njob {job}")?;
    for (name, Entry { totals, tasks, setbacks }) in entries {
        writeln!(buffered, "question {name} {} {}", setbacks.0, setbacks.1)?;
        totals.iter().try_for_each(|(key, count)| writeln!(buffered, "total {key} {count}"))?;
        tasks.iter().try_for_each(|task| write_task(&mut buffered, task))?;
    }
    let Digesting(out, digest) = buffered.into_inner()?;
    writeln!(out, "sha256 {}", hex(digest))
}

fn write_task(out: &mut impl Write, task: &Task) -> io::Result<()> {
    let Task { weight, key, problem, marks, portion, share, is_for_trees } = task;
    writeln!(out, "subproblem {weight} {key} {share:e} {}", u8::from(*is_for_trees))?;
    for item in problem.items() {
        line(out, "item", [item.primary.into(), item.least, item.most])?;
    }
    for (option, mark) in problem.options().zip(marks.iter()) {
        let entries = problem.entries(option).iter().flat_map(|it| [it.item.0, it.colour]);
        line(out, format_args!("option {mark}"), entries)?;
    }
    if let Some(pieces) = problem.hinted_pieces() {
        line(out, "pieces", pieces.iter().map(|piece| piece.0))?;
    }
    let Some(Portion { order, conditions, states }) = portion else { return Ok(()) };
    line(out, format_args!("order {}", u8::from(order.has_few_tokens)), &order.items)?;
    for (cut, range) in conditions {
        write_cut(out, cut)?;
        line(out, "range", [range.start, range.end])?;
    }
    let Some(states) = states else { return Ok(()) };
    write_cut(out, &states.cut)?;
    line(out, "states", [states.rows().len(), states.words.0, states.words.1])?;
    states.rows.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

fn write_cut(out: &mut impl Write, Cut { position, early, fields }: &Cut) -> io::Result<()> {
    line(out, format_args!("cut {} {}", position.0, position.1), early)?;
    fields.iter().try_for_each(|Field { item, bit, width, zero, colours }| {
        let colours = colours.iter().flat_map(|&(value, colour)| [value, colour.into()]);
        line(out, format_args!("field {item} {bit} {width} {zero}"), colours)
    })
}

pub(super) fn read(bytes: &[u8], job: &str) -> Result<BTreeMap<String, Entry>, CheckpointError> {
    use CheckpointError::*;
    let mut reader = Reader(bytes.strip_prefix(MAGIC.as_bytes()).ok_or(Foreign)?);
    match reader.line("").and_then(|mut words| words.take()) {
        Some(VERSION) => {}
        Some(1..) => return Err(Later),
        _ => return Err(Damaged),
    }
    let (body, last) = bytes.split_at(bytes.len().saturating_sub(LAST_LINE));
    if last != format!("sha256 {}\n", hex(Sha256::new_with_prefix(body))).as_bytes() {
        return Err(Damaged);
    }
    reader.0 = &reader.0[..reader.0.len().checked_sub(LAST_LINE).ok_or(Damaged)?];
    reader.0 = reader.0.strip_prefix(format!("job {job}\n").as_bytes()).ok_or(OtherJob)?;
    reader.entries().filter(|_| reader.0.is_empty()).ok_or(Damaged)
}

/// What is left to read.
struct Reader<'a>(&'a [u8]);

struct Words<'a>(std::str::SplitAsciiWhitespace<'a>);

impl Words<'_> {
    fn take<T: FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }

    fn flag(&mut self) -> Option<bool> {
        Some(self.take::<u8>()? > 0)
    }

    fn rest<T: FromStr>(self) -> Option<Vec<T>> {
        self.0.map(|word| word.parse().ok()).collect()
    }

    /// Reads a mark or a key. `sum` adds up their absolute values and must fit in an `i128`, so
    /// that no sum of them can overflow, even from a crafted file.
    fn key(&mut self, sum: &mut u128) -> Option<i128> {
        let key: i128 = self.take()?;
        *sum = sum.checked_add(key.unsigned_abs()).filter(|sum| sum >> 127 == 0)?;
        Some(key)
    }
}

impl<'a> Reader<'a> {
    /// Takes the next line if it begins with `start`, and returns its remaining words.
    fn line(&mut self, start: &str) -> Option<Words<'a>> {
        let rest = self.0.strip_prefix(start.as_bytes())?;
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        let words = Words(str::from_utf8(&rest[..end]).ok()?.split_ascii_whitespace());
        self.0 = &rest[end + 1..];
        Some(words)
    }

    fn entries(&mut self) -> Option<BTreeMap<String, Entry>> {
        let mut entries = BTreeMap::new();
        while let Some(mut words) = self.line("question") {
            let (name, mut entry) = (words.take()?, Entry::default());
            entry.setbacks = (words.take()?, words.take()?);
            while let Some(mut words) = self.line("total") {
                entry.totals.insert(words.take()?, words.take()?);
            }
            while let Some(words) = self.line("subproblem") {
                entry.tasks.push(self.task(words)?);
            }
            entries.insert(name, entry);
        }
        Some(entries)
    }

    fn task(&mut self, mut head: Words) -> Option<Task> {
        let (mut builder, mut marks, mut sum) = (Problem::builder(), Vec::new(), 0);
        let (weight, key, share, is_for_trees) =
            (head.take()?, head.key(&mut sum)?, head.take()?, head.flag()?);
        while let Some(mut words) = self.line("item") {
            let item = Item {
                name: String::new(),
                primary: words.flag()?,
                least: words.take()?,
                most: words.take()?,
            };
            let is_valid = item.primary || item.least == 0 && item.most <= 1;
            if !is_valid || builder.item(item).index() >= MAX_ITEMS {
                return None;
            }
        }
        while let Some(mut words) = self.line("option") {
            marks.push(words.key(&mut sum)?);
            let numbers = words.rest::<u32>().filter(|numbers| numbers.len() % 2 == 0)?;
            builder.option_of_entries(numbers.chunks(2).map(|it| (ItemId(it[0]), it[1]))).ok()?;
        }
        let pieces = match self.line("pieces") {
            Some(words) => Some(words.rest::<u32>()?),
            None => None,
        };
        pieces.iter().for_each(|all| builder.hint_pieces(all.iter().copied().map(ItemId)));
        let problem = builder.build();
        if pieces.iter().flatten().any(|&piece| piece as usize >= problem.item_count()) {
            return None;
        }
        let portion = match self.line("order") {
            Some(words) => Some(self.portion(words, &problem)?),
            None => None,
        };
        let (problem, marks) = (problem.into(), marks.into());
        Some(Task { weight, key, problem, marks, portion, share, is_for_trees })
    }

    fn portion(&mut self, mut head: Words, problem: &Problem) -> Option<Portion> {
        let order = Order { has_few_tokens: head.flag()?, items: head.rest()? };
        let mut portion = Portion { order, conditions: Vec::new(), states: None };
        while let Some(words) = self.line("cut") {
            let cut = self.cut(words, problem)?;
            if let Some(mut words) = self.line("range") {
                let is_digit = |it: &Field| {
                    it.width == 1 && it.bit < 128 && problem.items()[it.item as usize].is_once()
                };
                let rises = cut.fields.is_sorted_by(|a, b| a.bit < b.bit);
                (rises && cut.fields.iter().all(is_digit)).then_some(())?;
                portion.conditions.push((cut, words.take()?..words.take()?));
                continue;
            }
            let [rows, own, weight] = self.line("states")?.rest::<usize>()?[..] else {
                return None;
            };
            let fits = |it: &Field| {
                (it.bit as usize / 64) < own && (1..=64 - it.bit % 64).contains(&it.width)
            };
            (weight > 0 && portion.conditions.is_empty() && cut.fields.iter().all(fits))
                .then_some(())?;
            let bytes =
                self.0.split_off(..own.checked_add(weight)?.checked_mul(rows)?.checked_mul(8)?)?;
            let rows = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
            portion.states = Some(States { cut, words: (own, weight), rows }.into());
            break;
        }
        Some(portion)
    }

    fn cut(&mut self, mut head: Words, problem: &Problem) -> Option<Cut> {
        let mut cut =
            Cut { position: (head.take()?, head.take()?), early: head.rest()?, fields: Vec::new() };
        while let Some(mut words) = self.line("field") {
            let (item, bit, width, zero) =
                (words.take()?, words.take()?, words.take()?, words.take()?);
            let numbers = words.rest::<u64>()?;
            let colours = numbers.chunks_exact(2).map(|pair| (pair[0], pair[1] as u32)).collect();
            cut.fields.push(Field { item, bit, width, zero, colours });
        }
        let is_sound = cut.early.is_sorted()
            && cut.early.last().is_none_or(|&option| (option as usize) < problem.option_count())
            && cut.fields.iter().all(|field| (field.item as usize) < problem.item_count());
        is_sound.then_some(cut)
    }
}
