//! Other solvers' variations on Knuth's format, rewritten into his.
//!
//! Any word can be an item, so a file is read this way only once it has failed as it stands.

use std::borrow::Cow;

use super::line::{has_content, words};
use super::{ParseError, quoted};
use crate::{Error, MAX_ITEMS};

/// The items or an option, and the number of the line on which it starts.
pub(super) type Line<'a> = (usize, Cow<'a, str>);

/// Rewrites the lines if they have a certain feature, and returns whether they had. There is at
/// least one line.
type Rewrite = fn(&mut Vec<Line>) -> Result<bool, ParseError>;

/// The features, in the order in which they are rewritten.
const FEATURES: [(&str, Rewrite); 5] = [
    ("comments after `#` or `%`", hash_comments),
    ("DIMACS-style `p` and `s` lines", dimacs),
    ("items between `<` and `>`", angle_brackets),
    ("a first line of sizes", sizes_first),
    ("bounds in brackets", bracket_bounds),
];

/// The lines in Knuth's format, and the features that had to be rewritten for it.
pub(super) fn rewrite(text: &str) -> Result<(Vec<Line<'_>>, Vec<&'static str>), ParseError> {
    let (mut lines, is_continued) = join_continued(text);
    let mut found = Vec::from_iter(is_continued.then_some("lines continued by `\\`"));
    for (name, rewrite) in FEATURES {
        if !lines.is_empty() && rewrite(&mut lines)? {
            found.push(name);
        }
    }
    Ok((lines, found))
}

/// Joins the lines that end in `\`, and returns whether there were any. Comment lines are dropped,
/// but a continuation that starts with `|` is not a comment.
fn join_continued(text: &str) -> (Vec<Line<'_>>, bool) {
    let (mut lines, mut found, mut goes_on) = (Vec::<Line>::new(), false, false);
    for (number, line) in (1..).zip(text.lines()) {
        let start = line.trim_end().strip_suffix('\\').filter(|start| !start.contains("//"));
        match lines.last_mut() {
            Some((_, joined)) if goes_on => joined.to_mut().extend([" ", start.unwrap_or(line)]),
            _ if has_content(line) => lines.push((number, start.unwrap_or(line).into())),
            _ => continue,
        }
        goes_on = start.is_some();
        found |= goes_on;
    }
    (lines, found)
}

fn first_word<'l>((_, line): &'l Line) -> &'l str {
    words(line).next().unwrap_or("")
}

fn hash_comments(lines: &mut Vec<Line>) -> Result<bool, ParseError> {
    // `#1` is a name that `write_dlx` gives.
    let opens_one = |word: &str| {
        let rest = word.strip_prefix(['#', '%']);
        rest.is_some_and(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))
    };
    let (items, before) = (lines.iter().find(|line| !opens_one(first_word(line))), lines.len());
    if items.is_some_and(|(_, items)| !words(items).any(opens_one)) {
        lines.retain(|line| !opens_one(first_word(line)));
    }
    Ok(lines.len() < before)
}

/// `p ec N` makes the items 1 to N, `s` starts an option and `c` a comment.
fn dimacs(lines: &mut Vec<Line>) -> Result<bool, ParseError> {
    let Some((number, header)) = lines.iter().find(|line| first_word(line) != "c") else {
        return Ok(false);
    };
    let fault = |line: usize| {
        let message = "of the DIMACS-style dialects, only `p ec N` and lines `s ITEM ...` are read; \
                       instead list the items on one line, then give each option a line";
        ParseError::new(line, message)
    };
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    let items: usize = match words(header).take(6).collect::<Vec<_>>()[..] {
        ["p", "ec", items] if is_number(items) => items.parse().map_err(|_| fault(*number))?,
        ["p", "ec" | "xc" | "xcc" | "mcc" | "cnf", size, ..] if is_number(size) => {
            return Err(fault(*number));
        }
        _ => return Ok(false),
    };
    if items > MAX_ITEMS {
        return Err(ParseError::new(*number, Error::TOO_MANY_ITEMS));
    }
    lines.retain(|line| first_word(line) != "c");
    lines[0].1 = (1..=items).map(|item| format!("{item} ")).collect();
    for line in &mut lines[1..] {
        if first_word(line) != "s" {
            return Err(fault(line.0));
        }
        line.1 = line.1.trim_start()[1..].to_owned().into();
    }
    Ok(true)
}

/// `< primary items >`, perhaps `[ secondary items ]`, and options that each end in `;`.
fn angle_brackets(lines: &mut Vec<Line>) -> Result<bool, ParseError> {
    if !first_word(&lines[0]).starts_with('<') {
        return Ok(false);
    }
    let (mut statements, mut open) = (Vec::<Line>::new(), None);
    for (number, line) in lines.iter() {
        for word in words(line).flat_map(|word| word.split_inclusive(['<', '>', '[', ']', ';'])) {
            let (start, text) = open.get_or_insert_with(|| (*number, String::new()));
            text.extend([word, " "]);
            let closer = match text.as_bytes()[0] {
                b'<' => '>',
                b'[' => ']',
                _ => ';',
            };
            if word.ends_with(closer) {
                let inside =
                    text.trim_start_matches(['<', '[']).trim_end().trim_end_matches(closer);
                match &mut statements[..] {
                    [(_, items)] if closer == ']' => items.to_mut().extend([" | ", inside]),
                    _ => statements.push((*start, inside.to_owned().into())),
                }
                open = None;
            }
        }
    }
    match open {
        // Without a `>` or a `;`, the `<` may well begin a name.
        Some(_) if statements.len() < 2 && !lines.iter().any(|(_, line)| line.ends_with('>')) => {
            Ok(false)
        }
        Some((start, _)) => {
            let message = "in the dialect with items between `<` and `>`, every option ends in `;`; \
                           add it";
            Err(ParseError::new(start, message))
        }
        None => {
            *lines = statements;
            Ok(true)
        }
    }
}

/// Drops a first line that gives the numbers of items and of options.
fn sizes_first(lines: &mut Vec<Line>) -> Result<bool, ParseError> {
    let [(number, first), (_, second), options @ ..] = &lines[..] else { return Ok(false) };
    let sizes: Result<Vec<usize>, _> = words(first).take(4).map(str::parse).collect();
    let Some(sizes) = sizes.ok().filter(|sizes| matches!(sizes.len(), 2 | 3)) else {
        return Ok(false);
    };
    let items = || words(second).filter(|&word| word != "|");
    let Some(unlisted) = items().find(|&item| !words(first).any(|word| word == item)) else {
        return Ok(false);
    };
    if sizes != [items().count(), options.len()] {
        let message = format!(
            "these numbers are not the sizes of the problem below them, which some solvers write \
             here; correct them, or if they are the items, add {}",
            quoted(unlisted)
        );
        return Err(ParseError::new(*number, message));
    }
    lines.remove(0);
    Ok(true)
}

/// `name[1:2]` for `1:2|name`. Without a colon, the brackets could be part of the name.
#[allow(clippy::ptr_arg, reason = "it is a `Rewrite`")]
fn bracket_bounds(lines: &mut Vec<Line>) -> Result<bool, ParseError> {
    let bounded = |word: &str| {
        let (name, bounds) = word.strip_suffix(']')?.rsplit_once('[')?;
        let (least, most) = bounds.split_once(':')?;
        least.parse::<u128>().and(most.parse::<u128>()).ok().map(|_| format!("{bounds}|{name}"))
    };
    let items = &mut lines[0].1;
    let found = words(items).any(|word| bounded(word).is_some());
    if found {
        let rewritten = words(items).map(|word| bounded(word).unwrap_or_else(|| word.to_owned()));
        *items = rewritten.collect::<Vec<_>>().join(" ").into();
    }
    Ok(found)
}
