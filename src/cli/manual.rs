//! Shell completions and man pages, made from the definitions of the flags.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::Command;

#[derive(clap::Args)]
pub struct CompletionArguments {
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct ManArguments {
    /// Write a page for every command into this folder, such as ~/.local/share/man/man1
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn completions(arguments: CompletionArguments, mut command: Command) -> anyhow::Result<()> {
    // Writing straight to a closed pipe would panic.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "qiju", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

pub fn man(arguments: ManArguments, command: Command) -> anyhow::Result<()> {
    let Some(folder) = arguments.out else {
        return Ok(clap_mangen::Man::new(command).render(&mut std::io::stdout())?);
    };
    let written = std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(command, &folder));
    written.with_context(|| folder.display().to_string())
}
