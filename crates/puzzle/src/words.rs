//! Comparing the words that people type, and putting words into messages.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// Removes the differences that nobody can see: line ends become LF, unusual spaces plain ones,
/// invisible marks go, and accents are composed.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(['\r', '\x0b', '\x0c']) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for character in text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\t' => plain.push('\t'),
            // The ideographic space is two columns wide, which matters to a drawing.
            '\u{3000}' => plain.push_str("  "),
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            space if space.is_whitespace() => plain.push(' '),
            other => plain.push(other),
        }
    }
    Cow::Owned(plain.nfc().collect())
}

/// The words of a text, with `separator` in place of the white space between them.
pub(super) fn joined(text: &str, separator: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(separator)
}

/// The form in which words are compared when letter case is not to matter.
pub(super) fn fold_case(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // Going through upper case unites ß with SS, and Turkish dotless ı with I.
    word.to_uppercase().to_lowercase().replace("i\u{307}", "i").nfc().collect()
}

/// The position of this name, or else of the only one that differs from it in letter case alone.
pub(super) fn find_name<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    word: &str,
) -> Option<usize> {
    let word = tidy(word);
    names.clone().position(|name| name == word).or_else(|| {
        let folded = fold_case(&word);
        let mut alike = names.enumerate().filter(|(_, name)| fold_case(name) == folded);
        alike.next().filter(|_| alike.next().is_none()).map(|(at, _)| at)
    })
}

/// Splits a list at white space and commas, except for commas inside a name that is `known`.
pub(super) fn split_list(list: &str, known: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut names = Vec::new();
    for mut rest in list.split_whitespace() {
        while !rest.is_empty() {
            let commas = rest.match_indices(',').map(|(at, _)| at);
            let ends = commas.chain([rest.len()]).take(super::limits::MAX_NAME_CHARS + 1);
            let longest = ends.filter(|&end| known(&rest[..end])).last();
            let end = longest.or_else(|| rest.find(',')).unwrap_or(rest.len());
            names.extend(Some(&rest[..end]).filter(|name| !name.is_empty()));
            rest = rest.get(end + 1..).unwrap_or("");
        }
    }
    names
}

/// The known word closest to `word`, with how many keystrokes apart they are.
pub(super) fn closest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<(usize, &'a str)> {
    let word: String = fold_case(word).chars().take(super::limits::MAX_NAME_CHARS).collect();
    let distances = known.into_iter().map(|k| (strsim::osa_distance(&word, &fold_case(k)), k));
    distances.min_by_key(|&(distance, _)| distance)
}

/// The known word of which `word` looks like a misspelling.
pub(super) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips = word.chars().count() / 3;
    closest(word, known).filter(|&(distance, _)| distance <= slips).map(|(_, name)| name)
}

/// `a, b and c`; a long list is cut short.
pub fn listed(words: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 14;
    let mut words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    if words.len() > SHOWN + 1 {
        let hidden = words.split_off(SHOWN).len();
        words.push(format!("{hidden} more"));
    }
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} and {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Replaces control characters other than line ends by U+FFFD, so that a terminal cannot act on them.
pub(super) fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_inside_a_known_name_does_not_split_it() {
        let known = |name: &str| ["a", "a,b", ","].contains(&name);
        assert_eq!(split_list("a,b,a, c,d ,", known), ["a,b", "a", "c", "d", ","]);
    }

    #[test]
    fn letter_case_is_ignored_only_where_that_is_unambiguous() {
        let names = || ["ab", "AB", "Salı", "Eki"].into_iter();
        assert_eq!(find_name(names(), "AB"), Some(1));
        assert_eq!(find_name(names(), "Ab"), None);
        assert_eq!(find_name(names(), "SALI"), Some(2));
        assert_eq!(find_name(names(), "EKİ"), Some(3));
    }
}
