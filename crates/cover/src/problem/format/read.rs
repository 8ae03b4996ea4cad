//! Reads Knuth's DLX format, in one pass and without a copy of any option.

use rustc_hash::FxHashMap;

use super::line::{has_content, with_plain_spaces, words};
use super::{Document, ParseError, composed, dialect, quoted, unreadable_note};
use crate::{Cost, Error, Item, ItemId, MAX_ITEMS, Problem, ProblemBuilder};

/// Reads a problem in Knuth's format, or failing that in another solver's dialect of it.
pub fn read_dlx(text: &str) -> Result<Document, ParseError> {
    let text = with_plain_spaces(text);
    let text = composed(&text);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| has_content(line));
    read_lines(lines, &text).or_else(|fault| {
        let (lines, features) = dialect::rewrite(&text)?;
        if features.is_empty() {
            return Err(fault);
        }
        let dialect = format!("a dialect with {}", features.join(" and "));
        match read_lines(lines.iter().map(|(number, line)| (*number, &**line)), &text) {
            Ok(document) => Ok(Document { reading: Some(dialect), ..document }),
            Err(fault) => {
                Err(ParseError::new(fault.line, format!("{} (read as {dialect})", fault.message)))
            }
        }
    })
}

/// Reads the items and then the options, which are numbered lines of `text`.
fn read_lines<'a>(
    mut lines: impl Iterator<Item = (usize, &'a str)>,
    text: &str,
) -> Result<Document, ParseError> {
    let Some((number, line)) = lines.next() else {
        let message = "there are no items; list them on one line, then give each option a line";
        return Err(ParseError::new(text.lines().count().max(1), message));
    };
    let (items, colours, entries) = Default::default();
    let mut reader = Reader { builder: Problem::builder(), items, colours, entries };
    reader.items(line).map_err(|message| ParseError::new(number, message))?;
    // Knuth's programs take such a word for an item.
    let comment = line.split_ascii_whitespace().nth(words(line).count()).map(|word| {
        format!(
            "line {number}: `//` begins a comment, so the items end before {}; rename it if it is \
             one, or give the comment a line of its own",
            quoted(word)
        )
    });
    let mut numbers = Vec::new();
    for (number, line) in lines {
        reader.option(line).map_err(|message| ParseError::new(number, message))?;
        numbers.push(number);
    }
    let mut colours = vec![String::new(); reader.colours.len()];
    for (name, number) in reader.colours {
        colours[number as usize] = name.to_owned();
    }
    let mut problem = reader.builder.build();
    problem.warnings.extend(
        comment.into_iter().chain(unreadable_note(line).and_then(|_| unreadable_note(text))),
    );
    Ok(Document { colours, ..Document::new(problem, &numbers) })
}

/// Every byte that could not be decoded has been replaced by this character.
const LOST: char = char::REPLACEMENT_CHARACTER;

/// The error for a word with an undecodable byte, which makes it impossible to compare with others.
fn uncertain(word: &str) -> String {
    format!("{} has a letter that is not UTF-8; save the file as UTF-8", quoted(word))
}

struct Reader<'a> {
    builder: ProblemBuilder,
    items: FxHashMap<&'a str, ItemId>,
    /// Numbered from 0 in the order of their first use.
    colours: FxHashMap<&'a str, u32>,
    entries: Vec<(ItemId, Option<u32>)>,
}

impl<'a> Reader<'a> {
    fn items(&mut self, line: &'a str) -> Result<(), String> {
        // If some names have valid non-ASCII letters and others have lost theirs, a lost letter in
        // an option could refer to either.
        if words(line).any(|word| word.contains(|c: char| !c.is_ascii() && c != LOST))
            && let Some(word) = words(line).find(|word| word.contains(LOST))
        {
            return Err(uncertain(word));
        }
        let mut primary = true;
        for mut word in words(line) {
            while let Some(rest) = word.strip_prefix('|') {
                if !std::mem::take(&mut primary) {
                    return Err("the items have a second `|`; keep only the one that \
                                comes before the secondary items"
                        .into());
                }
                word = rest;
            }
            if word.is_empty() {
                continue;
            }
            if self.items.len() == MAX_ITEMS {
                return Err(Error::TOO_MANY_ITEMS.to_string());
            }
            let (name, least, most) = bounded_name(word, primary)?;
            let id = self.builder.item(Item { name: name.to_owned(), primary, least, most });
            if self.items.insert(name, id).is_some() {
                return Err(match name.contains(LOST) {
                    true => uncertain(name),
                    false => format!("the item {} is listed twice; rename one", quoted(name)),
                });
            }
        }
        Ok(())
    }

    fn option(&mut self, line: &'a str) -> Result<(), String> {
        self.entries.clear();
        let mut cost = None::<Cost>;
        for word in words(line) {
            match self.items.get(word) {
                Some(&item) => self.entries.push((item, None)),
                None if word.starts_with('|') => cost = Some(plus(cost, word)?),
                None => {
                    let entry = self.coloured(word)?;
                    self.entries.push(entry);
                }
            }
            // One entry more than there are items is sure to be a fault, however long the line.
            if self.entries.len() > self.items.len() {
                break;
            }
        }
        let option = self.builder.coloured_option(self.entries.iter().copied());
        let priced = |option| cost.map_or(Ok(()), |cost| self.builder.cost(option, cost));
        option.and_then(priced).map_err(|error| error.to_string())
    }

    fn coloured(&mut self, word: &'a str) -> Result<(ItemId, Option<u32>), String> {
        let (name, colour) = word.split_once(':').unwrap_or((word, ""));
        let Some(&item) = self.items.get(name) else { return Err(self.unknown(word, name)) };
        if colour.is_empty() {
            return Err(format!("{} has no colour; add one or remove the `:`", quoted(word)));
        }
        if colour.contains(LOST) {
            return Err(uncertain(word));
        }
        let next = self.colours.len() as u32;
        Ok((item, Some(*self.colours.entry(colour).or_insert(next))))
    }

    fn unknown(&self, word: &str, name: &str) -> String {
        if name.contains(LOST) {
            return uncertain(name);
        }
        if word.contains('|') {
            return format!(
                "an option cannot have {}; bounds belong on the line of items, and a cost such as \
                 `|30` needs a space before it",
                quoted(word)
            );
        }
        if name.is_empty() {
            return format!("the colour {} has no item; write item:colour", quoted(word));
        }
        // Names such as `1,2` are common. So a mark is taken for a separator only if it ends a
        // word, or the whole line of items was read as one name that has it.
        let is_list = |mark| {
            let divides = |known: &&str| {
                known.ends_with(mark) || self.items.len() == 1 && known.contains(mark)
            };
            word.ends_with(mark) || self.items.keys().any(divides)
        };
        if let Some(mark) = [',', ';'].into_iter().find(|&mark| is_list(mark)) {
            return format!(
                "unknown item {}; separate items by spaces, not by `{mark}`",
                quoted(name)
            );
        }
        match self.items.keys().filter(|known| known.eq_ignore_ascii_case(name)).min() {
            Some(known) => {
                format!("unknown item {}; did you mean {}?", quoted(name), quoted(known))
            }
            None => format!("unknown item {}; add it to the line of items", quoted(name)),
        }
    }
}

/// Adds a word such as `|30` to the cost so far.
fn plus(cost: Option<Cost>, word: &str) -> Result<Cost, String> {
    let sum = word[1..].parse().and_then(|more| cost.unwrap_or_default().plus(more));
    sum.map_err(|error| match error {
        Error::MalformedCost(_) => format!(
            "{} is no cost; write a number right after the `|`, as in `|30` or `|-2.5`, or start a \
             comment with `//`",
            quoted(word)
        ),
        error => error.to_string(),
    })
}

/// Splits `name`, `n|name`, `lo:hi|name` or `lo:|name` into the name and its bounds.
fn bounded_name(word: &str, primary: bool) -> Result<(&str, u32, u32), String> {
    let fault = |what: &str| Err(format!("the item {} {what}", quoted(word)));
    let (bounds, name) = word.split_once('|').map_or((None, word), |(b, name)| (Some(b), name));
    let (least, most) = match bounds {
        None => (u128::from(primary), 1),
        Some(bounds) => {
            let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
            let most = if most.is_empty() { Ok(u128::MAX) } else { most.parse() };
            match (least.parse(), most, name) {
                (Ok(least), Ok(most), name) if !name.is_empty() => (least, most),
                _ => {
                    return fault(
                        "is not `name`, `2|name` or `0:2|name`; a `|` before the secondary items \
                         needs a space before it",
                    );
                }
            }
        }
    };
    if name.contains([':', '|']) {
        return fault("has `:` or `|` in its name; rename it (colours belong in options)");
    }
    if bounds.is_some() && !primary {
        return fault("is secondary, so it cannot have bounds; move it before the lone `|`");
    }
    if least > most {
        return fault("has a lower bound above its upper bound; swap them");
    }
    // No problem has this many options, so a larger bound means the same.
    let fit = |bound: u128| u32::try_from(bound).unwrap_or(u32::MAX);
    Ok((name, fit(least), fit(most)))
}
