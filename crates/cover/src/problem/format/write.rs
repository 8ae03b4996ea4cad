//! Writes Knuth's DLX format, within what his programs read.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::printable;
use crate::{Entry, Item, ItemId, Problem};

const MAX_NAME_BYTES: usize = 8;
/// A colour is one byte.
const COLOURS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
                         !\"#$%&'()*+,-./;<=>?@[\\]^_`{}~";

impl Problem {
    /// Writes the problem in the format of Knuth's DLX programs, which [`str::parse`] reads back.
    ///
    /// Options keep their numbers and costs. Colours become single characters. An item whose name those
    /// programs cannot read gets another, and a comment says which.
    ///
    /// ```
    /// use dlx_cover::Problem;
    ///
    /// let problem: Problem = "0:2|a | x \n a x:red \n a x:blue".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_dlx(&mut text)?;
    /// assert_eq!(text, b"0:2|a | x\na x:a\na x:b\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` fails, or, before anything is written, if one item has more than 92 colours.
    pub fn write_dlx(&self, out: impl Write) -> io::Result<()> {
        let colours = self.colour_bytes()?;
        let Names { of_items, spare: [no_item, no_option] } = Names::new(self.items());
        let mut out = BufWriter::new(out);
        for (item, name) in self.items().iter().zip(&of_items) {
            if *name != item.name {
                let original: String = printable(&item.name).chars().take(200).collect();
                writeln!(out, "| {name} is {original}")?;
            }
        }

        // The format has no empty option and no item without room. Such options are written with
        // a spare secondary item alone, which keeps their numbers and leaves them out of solutions.
        let has_room = |item: &Item| item.most >= item.least.max(1);
        let is_writable = |entries: &[Entry]| {
            !entries.is_empty() && entries.iter().all(|e| has_room(&self.items()[e.item.index()]))
        };
        let (mut primaries, mut secondaries) = (Vec::new(), Vec::new());
        // Bounds may have only a few digits, and all those past the number of options mean the same.
        let cap = self.option_count() as u32 + 1;
        for (item, name) in self.items().iter().zip(&of_items) {
            match (item.least.min(cap), item.most.max(item.least).clamp(1, cap)) {
                _ if !item.primary => secondaries.push(name.as_ref()),
                (1, 1) => primaries.push(name.to_string()),
                (least, most) if least == most => primaries.push(format!("{most}|{name}")),
                (least, most) => primaries.push(format!("{least}:{most}|{name}")),
            }
        }
        if primaries.is_empty() {
            // A line that starts with `|` would be a comment.
            primaries.push(format!("0:1|{no_item}"));
        }
        if !self.options().all(|option| is_writable(self.entries(option))) {
            secondaries.push(&no_option);
        }
        let bar = if secondaries.is_empty() { "" } else { " | " };
        writeln!(out, "{}{bar}{}", primaries.join(" "), secondaries.join(" "))?;

        for (option, entries) in self.options().map(|option| (option, self.entries(option))) {
            let is_written = is_writable(entries);
            if !is_written {
                out.write_all(no_option.as_bytes())?;
            }
            for (at, entry) in entries.iter().enumerate().filter(|_| is_written) {
                out.write_all(if at == 0 { b"" } else { b" " })?;
                out.write_all(of_items[entry.item.index()].as_bytes())?;
                if entry.colour != 0 {
                    out.write_all(&[b':', colours[&(entry.item, entry.colour)]])?;
                }
            }
            if self.has_costs() {
                write!(out, " |{}", self.costs.of(option))?;
            }
            out.write_all(b"\n")?;
        }
        out.flush()
    }

    /// Colours matter only within one item, so each item starts the alphabet anew.
    fn colour_bytes(&self) -> io::Result<FxHashMap<(ItemId, u32), u8>> {
        let (mut bytes, mut used) = (FxHashMap::default(), vec![0; self.item_count()]);
        for &Entry { item, colour } in self.options().flat_map(|option| self.entries(option)) {
            if colour == 0 || bytes.contains_key(&(item, colour)) {
                continue;
            }
            let Some(&byte) = COLOURS.get(used[item.index()]) else {
                let (name, limit) = (&self.items()[item.index()].name, COLOURS.len());
                let message = format!(
                    "the item `{name}` has more than the {limit} colours that Knuth's format can \
                     spell; split it into two items"
                );
                return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
            };
            bytes.insert((item, colour), byte);
            used[item.index()] += 1;
        }
        Ok(bytes)
    }
}

/// Names that Knuth's programs read, all different.
struct Names<'a> {
    of_items: Vec<Cow<'a, str>>,
    spare: [String; 2],
}

impl<'a> Names<'a> {
    fn new(items: &'a [Item]) -> Self {
        let is_readable = |name: &str| {
            (1..=MAX_NAME_BYTES).contains(&name.len())
                && !name.starts_with("//")
                && name.bytes().all(|byte| byte.is_ascii_graphic() && !b":|".contains(&byte))
        };
        let mut taken = FxHashSet::default();
        let kept: Vec<Option<&str>> = (items.iter().map(|item| item.name.as_str()))
            .map(|name| (is_readable(name) && taken.insert(name)).then_some(name))
            .collect();
        let mut unused = (1u32..).map(|n| format!("#{n}")).filter(|name| !taken.contains(&**name));
        let mut fresh = || unused.next().expect("there are more numbers than items");
        let of_items = kept.iter().map(|name| name.map_or_else(|| fresh().into(), Cow::from));
        Names { of_items: of_items.collect(), spare: [fresh(), fresh()] }
    }
}
