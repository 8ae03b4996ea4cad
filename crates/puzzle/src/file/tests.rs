use super::*;

const CLEAN: &str = include_str!("../../built-in/weekday.toml");
const TURKISH: &str = include_str!("../../../../tests/puzzles/twins.toml");

fn read(bytes: impl AsRef<[u8]>) -> Result<Puzzle, Error> {
    Source::from_bytes("my.toml", bytes.as_ref())?.puzzle(&Flips::AsWritten)
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// Changes each row of the board.
fn with_rows(file: &str, change: impl Fn(&str) -> String) -> String {
    let [before, board, after] = file.split("\"\"\"").collect::<Vec<_>>()[..] else { panic!() };
    let rows: String = board.lines().skip(1).map(|row| change(row) + "\n").collect();
    format!("{before}\"\"\"\n{rows}\"\"\"{after}")
}

fn respaced(file: &str, separator: &str) -> String {
    with_rows(file, |row| row.split_whitespace().collect::<Vec<_>>().join(separator))
}

#[test]
fn every_way_of_saving_reads_the_same() {
    for clean in [CLEAN, TURKISH] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let variants: [Vec<u8>; _] = [
            windows.clone().into(),
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \t\n").into(),
            clean.replace('\n', "\n\n").into(),
            clean.replace('\n', "\n    ").into(),
            clean.replace(' ', "\u{a0}").into(),
            clean.replace("Mar", "\u{200b}Mar").into(),
            clean.replace('Ş', "S\u{327}").into(),
            clean.replacen('Ş', "S\u{327}", 1).into(),
            clean.replacen('Ş', "S\\u0327", 1).into(),
            clean.replace('"', "“").replace("...", "…").into(),
            clean.replace("\"\"\"", "'''").into(),
            clean.replacen("\"\"\"\n", "\"\"\"", 1).into(),
            clean.trim_end().into(),
            format!("```toml\n{clean}```\n").into(),
            format!("{clean}\x1a").into(),
            respaced(clean, " ").into(),
            respaced(clean, "\t").into(),
            respaced(clean, " \t").into(),
            with_rows(clean, |row| format!("\t{row}")).into(),
            with_rows(clean, str::to_uppercase).into(),
            with_rows(clean, |row| row.replace("  1 ", " 01 ").replace("  9", " 09")).into(),
        ];
        for variant in variants {
            let shown = String::from_utf8_lossy(&variant);
            assert_eq!(
                read(&variant).map_err(|e| e.to_string()),
                Ok(read(clean).unwrap()),
                "{shown}"
            );
        }
    }
}

#[test]
fn english_names_read_in_every_spelling() {
    for (from, to) in [
        ("Jan Feb", "January FEBRUARY"),
        ("Sep", "Sept."),
        ("Tue Wed", "Tues weds"),
        ("Thu", "Thurs"),
        ("Sun Mon Tue Wed\n. . . . Thu Fri Sat", "Su Mo Tu We\n. . . . Th Fr Sa"),
        ("1 2 3 4", "1st 2nd 3RD 4."),
    ] {
        let plain = respaced(CLEAN, " ");
        assert!(plain.contains(from), "{from}");
        assert_eq!(read(plain.replace(from, to)), read(CLEAN), "{to}");
    }
}

#[test]
fn own_labels_override_english() {
    let french = "board = 'March MAR Mon Ma'\npieces.A = '#'\n\
        labels.weekdays = ['Lun', 'Mar', 'Mer', 'Jeu', 'Ven', 'Sam', 'Dim']";
    let puzzle = read(french).unwrap();
    let labels = puzzle.board().labels().iter();
    let labels: Vec<_> = labels.map(|l| format!("{} {:?}", l.name, l.meaning)).collect();
    assert_eq!(labels, ["March Month(3)", "Mar Weekday(2)", "Mon Other", "Ma Other"]);
    assert_eq!(read(puzzle.to_toml()), Ok(puzzle));
}

fn shape(grid: &str, drawing: &str) -> Result<String, Error> {
    let board = "_ _ _ _\\n".repeat(4);
    let puzzle =
        read(format!("grid = '{grid}'\nboard = \"{board}\"\npieces.A = \"\"\"{drawing}\"\"\""))?;
    Ok(puzzle.pieces()[0].shape.to_string())
}

#[test]
fn a_shape_reads_however_it_is_drawn() {
    for drawing in [
        "###/#..",
        "XXX/x",
        "***/*",
        "### / #",
        "###/ #..",
        "# # #/# . .",
        "# # #/#",
        "/###/#/",
        "...../.###./.#...",
        "\n    ###\n\n    #\n",
        "###/\n#..",
        "###\n       #..",
    ] {
        assert_eq!(shape("square", drawing), Ok("###/#..".to_owned()), "{drawing}");
    }
    assert_eq!(shape("hex", "\n # #\n#\n"), Ok("##/#.".to_owned()));
    assert_eq!(shape("square", "#.#"), Ok("#.#".to_owned()));
}

#[test]
fn a_solid_shape_reads_however_it_is_drawn() {
    for drawing in
        ["##/#.|.#/..", "##/# | .#", "## / #. | .# / ..", "\n  ##\n  #.\n  |\n  .#\n", "##/# |\n.#"]
    {
        let file = format!("grid = 'cube'\nbox = [2, 2, 2]\npieces.A = '''{drawing}'''");
        assert_eq!(read(file).unwrap().pieces()[0].shape.to_string(), "##/#. | .#/..", "{drawing}");
    }
}

#[test]
fn included_pieces_follow_the_rule_for_flipping() {
    let names = |file: &str, flips| {
        let source = Source::from_bytes("my.toml", file.as_bytes()).unwrap();
        let puzzle = source.puzzle(&flips).unwrap();
        puzzle.pieces().iter().map(|piece| piece.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    let file = "box = [9, 9]\ninclude = ['tetrominoes']\npieces.dot = '#'";
    assert_eq!(names(file, Flips::AsWritten), "I L O S T dot");
    assert_eq!(names(file, Flips::None), "I L J O S Z T dot");
    assert_eq!(names(file, Flips::Only(vec!["L".into()])), "I L O S T dot");
    let two = "box = [9, 9]\nflip = false\ninclude = ['trominoes', 'tetrominoes']";
    assert_eq!(names(two, Flips::All), "I3 L3 I4 L4 J4 O4 S4 Z4 T4");
}

#[test]
fn spaces_that_could_be_gaps_in_a_shape_are_refused() {
    for drawing in [" ##/##", "###/ #", "# #/###", "## #", "\n  ###\n   #\n", "### /  #", "#/  #"] {
        let error = shape("square", drawing).expect_err(drawing).to_string();
        assert!(error.contains("write `.`"), "{drawing}: {error}");
    }
}

#[test]
fn an_error_shows_the_line_the_fault_and_the_fix() {
    let indented = CLEAN.replace("  .   .   .   . Thu", "                Thu");
    let wanted = "\
`Thu` is drawn further right, but it is counted as cell 1 of its row
  --> my.toml:11:17
   |
10 |  29  30  31 Sun Mon Tue Wed
11 |                 Thu Fri Sat
   |                 ^^^
help: write `.` for each missing cell before it, or remove the extra spaces";
    assert_eq!(read(&indented).unwrap_err().to_string(), wanted);
    let from_notepad =
        utf16(&format!("\u{feff}{}", indented.replace('\n', "\r\n")), u16::to_le_bytes);
    assert_eq!(read(from_notepad).unwrap_err().to_string(), wanted);
}

#[test]
fn each_fault_is_named_where_it_is() {
    // `;` ends a line.
    for (file, line, words) in [
        ("", 0, "has no `board`"),
        ("board = 'a b'", 0, "has no `pieces`"),
        ("board = 'a b';[pieces]", 2, "no pieces"),
        ("board = ' . ';pieces.A = '#'", 1, "board is empty"),
        ("board = ['a b'];pieces.A = '#'", 1, "takes text"),
        ("board = 'a ...';pieces.A = '#'", 1, "one cell or several"),
        ("board = \"a \\u001b[2J\";pieces.A = '#'", 1, "control character"),
        ("format = 2;colour = 'red'", 1, "upgrade"),
        ("format = 0", 1, "no format 0"),
        ("format = '1'", 1, "without quotes"),
        ("name = 'x';bord = 'a b'", 2, "did you mean `board`"),
        ("board = 'a b';[Pieces];A = '#'", 2, "did you mean `pieces`"),
        ("board = 'a b';A = '#'", 2, "move it under [pieces]"),
        ("grid = 'prism'", 1, "\"triangle\" and \"cube\""),
        ("flip = 'no'", 1, "true or false"),
        ("flip = False", 1, "small letters"),
        ("board = \"\"\";a b;[pieces];A = '#'", 4, "missing"),
        ("board = 'a b';[pieces];A = ##", 3, "quotes"),
        ("board = 'a b';[pieces];Ş = '#'", 3, "name in quotes"),
        ("board = 'a b';[pieces];A = '#';A = '#'", 4, "copies = 2"),
        ("board = 'a b';[pieces];A = '#';' A' = '#'", 4, "two pieces"),
        ("board = 'a b';[pieces];A = '#';flip = false", 4, "move `flip` above"),
        ("[pieces];A = '#';board = 'a b'", 3, "move `board` above"),
        ("board = 'a b';[pieces];'big L' = '#'", 3, "not one word"),
        ("board = 'a b';[pieces];A = '..'", 3, "`A` has an empty shape"),
        ("board = 'a b';[pieces];A = '#o'", 3, "`o` in its shape"),
        ("board = 'a b';[pieces];A = '#//#'", 3, "empty row"),
        ("board = 'a b c d';[pieces];A = '#';B = '##/#'", 4, "`B` fits nowhere"),
        ("board = 'a b';[pieces];A = { flip = true }", 3, "`A` has no `shape`"),
        ("board = 'a b';[pieces];A = { shape = '#', copy = 2 }", 3, "did you mean `copies`"),
        ("board = 'a b';[pieces];A = { shape = '#', grid = 'hex' }", 3, "move `grid`"),
        ("board = 'a b';[pieces];A = { shape = '#', copies = -1 }", 3, "whole number"),
        (
            "board = 'a b';[pieces];A = { shape = '#', copies = 99999999999 }",
            3,
            "over 65,536 copies",
        ),
        (
            "board = 'a b c';pieces = { A = '##', B = '##' }",
            0,
            "cover 4 cells, but the board has only 3",
        ),
        ("board = 'a b';[labels];months = ['a'];[pieces];A = '#'", 3, "1 name, not 12"),
        ("board = 'a b';[labels];month = [];[pieces];A = '#'", 3, "did you mean `months`"),
        ("board = 'a b';pieces.A = '#';[[choose]];count = 1;from = ['A']", 3, "remove [[choose]]"),
        ("box = '6x10';pieces.A = '#'", 1, "box = [6, 10]"),
        ("box = [2, 0];pieces.A = '#'", 1, "no cell"),
        ("box = [2, 2, 2];pieces.A = '#'", 1, "has 2 sides, not 3"),
        ("box = [9999999999, 9999999999];pieces.A = '#'", 1, "too large"),
        ("board = 'a';box = [1, 1];pieces.A = '#'", 2, "both `box` and `board`"),
        ("box = [1, 2];pieces.A = '#|#'", 2, "layers need grid"),
        ("grid = 'cube';box = [1, 2];pieces.A = '#||#'", 3, "empty layer"),
        ("grid = 'cube';box = [2, 2, 2];pieces.A = '''## | #;#. | .'''", 3, "side by side"),
        ("grid = 'cube';box = [2, 2, 2];pieces.A = '##/## | ##/ #'", 3, "spaces in piece"),
        ("grid = 'cube';board = 'a | b';pieces.A = '#'", 2, "list them from the bottom"),
        ("grid = 'cube';board = ['a', '', 'b'];pieces.A = '#'", 2, "layer of the board is blank"),
        ("box = [6, 10];include = ['pentominos', 'pentominoes']", 2, "in common"),
        ("box = [6, 10];include = ['pentaminoes']", 2, "did you mean `pentominoes`"),
        ("box = [6, 10];include = ['decominoes']", 2, "up to size 8"),
        ("box = [6, 10];include = ['hexiamonds']", 2, "grid = \"triangle\""),
        ("board = 'a b c d e';include = ['pentominoes']", 2, "`F` fits nowhere"),
        ("box = [8, 8];include = ['pentominoes'];pieces.P = '##/##'", 3, "other is included"),
        ("box = [1, 2];include = []", 0, "has no `pieces`"),
        ("box = [1, 2];copies = 'many';pieces.A = '#'", 2, "copies = \"any\""),
        ("box = [1, 2];copies = [1];pieces.A = '#'", 2, "copies = [0, 2]"),
        ("box = [1, 2];copies = [2, 1];pieces.A = '#'", 2, "backwards"),
        ("box = [1, 2];[pieces];A = '#';copies = 2", 4, "move `copies` above"),
        ("board = 'a _ _';copies = [0, 2];pieces.A = '#'", 0, "at most 2 cells, but 3 must"),
        ("box = [1, 2];optional = true;pieces.A = '#'", 2, "a word of the board"),
        ("box = [1, 2];optional = '?';pieces.A = '#'", 2, "drawn as `?`"),
        ("board = 'a b';optional = '_';pieces.A = '#'", 2, "drawn as `_`"),
        ("box = [1, 2];open = 1;pieces.A = '#'", 2, "0 labelled cells"),
        ("board = 'a b c';open = 1;pieces.A = '#'", 0, "write `open = 2`"),
        ("board = 'a b c';open = 2;pieces.A = '##'", 0, "cover 2 cells and `open` is 2"),
    ] {
        let error = read(file.replace(';', "\n")).expect_err(file).to_string();
        assert!(error.contains(words), "{file}\n{error}");
        assert!(line == 0 || error.contains(&format!("my.toml:{line}:")), "{file}\n{error}");
    }
}

#[test]
fn a_label_in_two_groups_is_refused() {
    let with_week =
        |week: &str| TURKISH.replace("[pieces]", &format!("weekdays = {week}\n[pieces]"));
    let spanish = with_week("['Lun', 'Mar', 'Mié', 'Jue', 'Vie', 'Sáb', 'Dom']");
    let error = read(spanish).unwrap_err().to_string();
    assert!(error.contains("`Mar` is both the month March and the weekday Tuesday"), "{error}");
    let numbers = with_week("['1', '2', '3', '4', '5', '6', '7']");
    assert!(read(numbers).unwrap_err().to_string().contains("both the day 1 and the weekday"));
}

#[test]
fn an_old_code_page_is_refused_only_where_a_letter_matters() {
    assert!(read(b"# caf\xe9\nboard = 'a b'\npieces.A = '#'").is_ok());
    let error = read(b"board = 'F\xe9v b'\npieces.A = '#'").unwrap_err().to_string();
    assert!(error.contains("save the file as UTF-8"), "{error}");
    assert!(read(b"PK\x03\x04\0\0\xff").unwrap_err().to_string().contains("not readable text"));
}

#[test]
fn the_limits_hold_exactly() {
    let rectangle = |rows, columns| ("_ ".repeat(columns) + "\n").repeat(rows);
    let file = |board: &str, pieces: usize| {
        let pieces: String = (0..pieces).map(|n| format!("P{n} = '#'\n")).collect();
        read(format!("board = '''\n{board}'''\n[pieces]\n{pieces}")).map_err(|e| e.to_string())
    };
    assert_eq!(file(&rectangle(16, 16), 256).unwrap().flaw(), None);
    assert_eq!(file(&rectangle(32, 32), 1024).unwrap().open_area(), 0);
    assert_eq!(file(&rectangle(1, 65_536), 1).unwrap().board().area(), 65_536);
    assert!(file(&rectangle(1, 65_537), 1).unwrap_err().contains("65,536"));
    assert!(file(&rectangle(16, 16), 8193).unwrap_err().contains("8193 pieces"));
    let crowd = read("box = [64, 64]\ninclude = 'octominoes'\ncopies = 'any'").err().unwrap();
    assert!(crowd.to_string().contains("4,000,000 placements"), "{crowd}");
    assert!(file(&"a".repeat(64), 1).is_ok());
    assert!(file(&"a".repeat(65), 1).unwrap_err().contains("64 characters"));
    assert!(file(&" ".repeat(1 << 20), 1).unwrap_err().contains("1 MiB"));
}

fn pool(text: &str) -> Result<Pool, Error> {
    Source::from_bytes("pool.toml", text.as_bytes())?.pool(&Flips::AsWritten)
}

#[test]
fn a_pool_may_offer_more_than_a_puzzle_holds() {
    let hexominoes = pool(include_str!("../../../../data/pools/pool-hexominoes.toml")).unwrap();
    assert_eq!((hexominoes.pieces.len(), hexominoes.choices()), (47, 35 * 792));
    assert_eq!(pool(&hexominoes.to_toml()), Ok(hexominoes));

    let file = include_str!("../../../../data/pools/pool-rectangle.toml");
    let rectangle = pool(file).unwrap();
    let chosen = [&rectangle.groups[0].from[..7], &rectangle.fixed()].concat();
    let puzzle = rectangle.puzzle(&chosen).unwrap();
    assert_eq!((puzzle.pieces()[0].name.as_str(), puzzle.open_area()), ("O", 2));

    for (from, to, words) in [
        ("count = 7", "count = 13", "cannot choose 13 of 12"),
        ("count = 7", "count = 8", "cover 46 cells, but the board has only 43"),
        ("count = 7", "", "no `count`"),
        ("\"I\", ", "\"F\", ", "`F` is offered twice"),
        ("\"I\", ", "\"Q\", ", "no piece `Q`"),
    ] {
        let error = pool(&file.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_pool_has_a_limit_on_its_choices() {
    let pieces: String = (0..100).map(|n| format!("P{n} = '#'\n")).collect();
    let names: Vec<String> = (0..100).map(|n| format!("P{n}")).collect();
    let file = |count| {
        format!(
            "board = 'a b c d e'\n[pieces]\n{pieces}[[choose]]\ncount = {count}\nfrom = {names:?}"
        )
    };
    assert_eq!(pool(&file(4)).unwrap().choices(), 3_921_225);
    for count in [5, 50] {
        assert!(pool(&file(count)).unwrap_err().to_string().contains("the limit is 5,000,000"));
    }
}

#[test]
fn a_written_puzzle_reads_back_equal() {
    let awkward = r#"name = 'a "b" \ c'
        board = '''
        =1+1 <b> a,"b" """ \n
        .    .   _     _   _  . .'''
        pieces = { "a.b" = '#', "Ş" = { shape = '##', flip = false, copies = 2 } }"#;
    let hex = include_str!("../../../../tests/puzzles/polyhex-hexagon.toml");
    let built_in = crate::BUILT_IN.map(|(_, file)| file);
    let solid = "grid = 'cube'\noptional = '?'\nopen = 1\ncopies = 'any'\nflip = true\n\
        board = ['a b . .', '.', \"? _\\n. ?\\n.\"]\n\
        pieces = { A = '#|.|#', B = { shape = '#', copies = [1, 2] } }";
    let every_key = include_str!("../../../../tests/fixtures/puzzle-format-1-solid.toml");
    for file in built_in.into_iter().chain([TURKISH, hex, awkward, solid, every_key]) {
        let puzzle = read(file).unwrap();
        assert_eq!(read(puzzle.to_toml()), Ok(puzzle));
    }
}
