//! `rulebound completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Answer, Context};
use crate::Failure;

/// Print a script with which a shell completes commands and options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulebound completions bash > ~/.local/share/bash-completion/completions/rulebound
  rulebound completions fish > ~/.config/fish/completions/rulebound.fish")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Result<Answer, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut crate::Arguments::command(), "rulebound", &mut script);
    let script = String::from_utf8_lossy(&script);
    if context.json { context.output.json(&script) } else { context.output.text(script) }?;
    Ok(Answer::Yes)
}
