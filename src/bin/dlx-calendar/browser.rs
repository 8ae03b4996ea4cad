//! Showing a page in the user's browser.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Result, anyhow};
use dlx_cli::Destination;

/// A new file that outlives the program, since the browser reads it later.
pub fn temporary_page() -> Result<Destination> {
    let make = || {
        let folder = folder();
        fs::create_dir_all(&folder)?;
        let file =
            tempfile::Builder::new().prefix("dlx-calendar-").suffix(".html").tempfile_in(folder)?;
        io::Result::Ok(file.keep()?.1)
    };
    let path = make()
        .map_err(|error| anyhow!("cannot make a temporary file: {error}; add -o FILE.html"))?;
    Destination::open(Some(&path))
}

/// A browser installed as a snap has a private `/tmp`, and can read only files in the home directory
/// that are not hidden. So the page goes there if the browser may be one. Any snap creates `~/snap`.
fn folder() -> PathBuf {
    let is_named = env::var("BROWSER").is_ok_and(|browser| browser.contains("/snap/"));
    let is_installed =
        ["firefox", "chromium"].iter().any(|name| Path::new("/snap/bin").join(name).exists());
    let home =
        env::home_dir().filter(|home| is_named || is_installed || home.join("snap").is_dir());
    home.map_or_else(env::temp_dir, |home| home.join("dlx-calendar-pages"))
}

/// Starts the first command in `$BROWSER` that can be started, or else what the system opens files
/// with, and does not wait for it. The page's path replaces `%s`, or else is the last argument.
pub fn open_in_browser(page: &Path) -> io::Result<()> {
    let usual = match env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let page = std::path::absolute(page)?;
    let start = |program: &Path, words: &[String]| {
        let with_page = |word: &String| {
            Vec::from_iter(word.split("%s").map(OsString::from)).join(page.as_os_str())
        };
        let mut command = Command::new(program);
        command.args(words.iter().map(with_page));
        command.args(words.iter().all(|word| !word.contains("%s")).then_some(&page));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(drop)
    };
    let starts = |line: PathBuf| {
        let words = shlex::split(&line.to_string_lossy()).unwrap_or_default();
        start(&line, &[]).is_ok()
            || words
                .split_first()
                .is_some_and(|(program, words)| start(program.as_ref(), words).is_ok())
    };
    match env::split_paths(&env::var_os("BROWSER").unwrap_or_default()).any(starts) {
        true => Ok(()),
        false => start(Path::new(usual), &[]),
    }
}
