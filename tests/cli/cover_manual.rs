//! The examples in the pages on `cover` and on clusters print what they show.

use crate::common::{Run, Scratch, program, read};

#[test]
fn every_example_prints_what_the_page_shows() {
    for page in ["docs/cover.md", "docs/cluster.md"].map(read) {
        let (scratch, mut examples) = (Scratch::new(), 0);
        let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
        for example in blocks.flat_map(|block| block.split("$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap();
            match &command.split(' ').collect::<Vec<_>>()[..] {
                ["cat", name] => drop(scratch.file(name, shown)),
                words => {
                    let run = Run::of(program(&words[1..]).current_dir(scratch.path("")));
                    assert_eq!(run.success(), shown, "{command}");
                }
            }
            examples += 1;
        }
        assert_eq!(examples, page.matches("\n$ ").count());
    }
}
