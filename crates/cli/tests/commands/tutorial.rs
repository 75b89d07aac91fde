//! The tutorial, followed as a reader would.

use crate::desk::Desk;

const PAGE: &str = include_str!("../../../../docs/your-own-card.md");

/// A block whose fence names a file is saved as that file. In a `console` block each command is run, and must print
/// the lines below it.
#[test]
fn each_command_of_the_tutorial_prints_what_it_says() {
    let (desk, mut commands) = (Desk::new(), 0);
    for block in PAGE.replace('\r', "").split("```").skip(1).step_by(2) {
        let (fence, text) = block.split_once('\n').unwrap();
        if let Some((_, file)) = fence.split_once(' ') {
            desk.write(file, text);
            continue;
        }
        for exchange in text.split("$ rulebound ").skip(1) {
            let (line, expected) = exchange.split_once('\n').unwrap();
            let run = desk.run(line, if expected.contains("did you mean") { 2 } else { 0 });
            let printed = [run.stdout, run.stderr].concat().split_whitespace().collect::<Vec<_>>().join(" ");
            for wanted in expected.lines().filter(|&line| line != "...") {
                assert!(
                    printed.contains(&wanted.split_whitespace().collect::<Vec<_>>().join(" ")),
                    "`{line}` lacks `{wanted}`: {printed:.2000}"
                );
            }
            commands += 1;
        }
    }
    assert!(commands >= 5, "{commands}");
}
