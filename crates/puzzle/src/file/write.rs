//! Writing a puzzle as a file.

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use crate::{Board, Choose, Grid, Group, Piece, Pool, Wrap};

impl Pool {
    /// The pool as a file, which reads back as an equal pool.
    pub fn to_toml(&self) -> String {
        let Self { name, credit, board, pieces, groups } = self;
        let flip = pieces.iter().filter(|piece| piece.flip).count() * 2 >= pieces.len();

        let mut lines =
            vec![format!("format = {}", super::FORMAT), format!("name = {}", quoted(name))];
        lines.extend(credit.as_ref().map(|credit| format!("credit = {}", quoted(credit))));
        if board.grid() != Grid::default() {
            lines.push(format!("grid = {}", quoted(board.grid().name())));
        }
        lines.extend((flip == board.grid().is_solid()).then(|| format!("flip = {flip}")));
        let rules = board.rules();
        let wrap = Wrap::NAMES.into_iter().find(|known| known.1 == rules.wrap && known.1.is_any());
        lines.extend(wrap.map(|(name, _)| format!("wrap = {}", quoted(name))));
        let pattern = rules.pattern.as_ref();
        lines.extend(pattern.map(|pattern| format!("colours = {}", quoted(pattern))));
        let fit = |(own, cells)| format!("{} = {}", quoted(own), quoted(cells));
        let fits = Vec::from_iter(rules.fits.0.iter().map(fit));
        lines.extend((!fits.is_empty()).then(|| format!("fits = {{ {} }}", fits.join(", "))));
        lines.extend(
            board.optional.as_ref().map(|(word, _)| format!("optional = {}", quoted(word))),
        );
        lines.extend(board.open.map(|open| format!("open = {open}")));
        lines.push(format!("\nboard = {}", drawing(board)));

        let mut heading = Some("\n[labels]".to_owned());
        for group in Group::DATED {
            if board.own_names(group).next().is_some() {
                lines.extend(heading.take());
                lines.push(format!("{} = {}", group.key(), list(board.own_names(group))));
            }
        }
        lines.push("\n[pieces]".to_owned());
        lines.extend(pieces.iter().map(|piece| piece_line(piece, flip)));
        for Choose { count, from } in groups {
            let from = list(from.iter().map(|&piece| self.piece(piece).name.as_str()));
            lines.push(format!("\n[[choose]]\ncount = {count}\nfrom = {from}"));
        }
        lines.join("\n") + "\n"
    }
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    format!("[{}]", names.map(quoted).collect::<Vec<_>>().join(", "))
}

fn piece_line(piece: &Piece, usual_flip: bool) -> String {
    let key = TomlKeyBuilder::new(&piece.name).as_default().to_toml_key();
    let shape = quoted(&piece.shape);
    let flip = (piece.flip != usual_flip).then(|| format!(", flip = {}", piece.flip));
    let copies = match piece.copies {
        _ if piece.is_unlimited => Some(", copies = \"any\"".to_owned()),
        most if piece.has_range() => Some(format!(", copies = [{}, {most}]", piece.required)),
        1 => None,
        copies => Some(format!(", copies = {copies}")),
    };
    let colours = piece.shape.pattern().map(|pattern| format!(", colours = {}", quoted(pattern)));
    let switches = [(piece.rotate, "rotate"), (piece.is_interchangeable, "interchangeable")];
    let off = switches.into_iter().filter(|it| !it.0).map(|it| format!(", {} = false", it.1));
    match colours.into_iter().chain(flip).chain(off).chain(copies).collect::<String>() {
        settings if settings.is_empty() => format!("{key} = {shape}"),
        settings => format!("{key} = {{ shape = {shape}{settings} }}"),
    }
}

pub(super) fn quoted(text: impl ToString) -> String {
    TomlStringBuilder::new(&text.to_string()).as_basic().to_toml_value()
}

/// The value of `board`.
fn drawing(board: &Board) -> String {
    let text = |lines: &Vec<String>| {
        TomlStringBuilder::new(&(lines.join("\n") + "\n")).as_ml_basic().to_toml_value()
    };
    let layers = board.layer_drawings().iter().map(text).collect::<Vec<_>>().join(", ");
    if board.grid().is_solid() { format!("[{layers}]") } else { layers }
}
