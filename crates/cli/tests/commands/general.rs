use std::process::{Command, Stdio};

use crate::desk::{BINARY, Desk};

#[test]
fn every_help_has_an_example() {
    let desk = Desk::new();
    let tasks = ["sim gauntlet", "sim ab", "sim merge", "deck check", "completions"];
    for command in ["", "serve", "play", "sim", "replay", "judge", "cards", "deck"].into_iter().chain(tasks) {
        let help = desk.run(&format!("{command} --help"), 0).stdout;
        assert!(help.contains(&format!("Examples:\n  rulebound {command}")), "{help}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_an_option_with_the_printed_script() {
    let script = Desk::new().run("completions bash", 0).stdout;
    let typed = "COMP_WORDS=(rulebound sim --corp-b); COMP_CWORD=2; _rulebound rulebound --corp-b sim";
    let bash = Command::new("bash").args(["-c", &format!("{script}\n{typed}; echo ${{COMPREPLY[@]}}")]).output();
    assert_eq!(String::from_utf8(bash.unwrap().stdout).unwrap(), "--corp-bot\n");
}

#[test]
fn unknown_words_are_bad_input() {
    let desk = Desk::new();
    desk.refuses("shuffle", "shuffle");
    desk.refuses("cards --colour", "--colour");
}

#[test]
fn a_closed_pipe_leaves_the_exit_status_alone() {
    let desk = Desk::new();
    let cases = [
        ("cards", 0),
        ("completions zsh", 0),
        ("--help", 0),
        ("sim --games 1", 0),
        ("play", 0),
        ("deck check short.txt", 1),
        ("replay none", 2),
    ];
    desk.write("short.txt", "NBN: Reality Plus\n3 Hedge Fund\n");
    for (line, status) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        command.current_dir(desk.path(".")).args(line.split(' ')).stdin(Stdio::null());
        let ended = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}
