//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::formats::options::Options;

/// Run and explain multiprocessor scheduling algorithms
#[derive(Parser)]
#[command(name = "schedlab", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the algorithms and generators, with their parameters
    List {
        /// Print the algorithms as JSON
        #[arg(long)]
        json: bool,
    },
    /// Schedule a problem
    Run(RunArguments),
    /// Print a file of any format as a problem file
    Convert {
        #[command(flatten)]
        input: Input,
        /// Print a task graph as DOT instead
        #[arg(long)]
        dot: bool,
    },
    /// Print a random problem
    Generate {
        /// An id from `schedlab list`
        generator: String,
        #[command(flatten)]
        choices: Choices,
    },
}

#[derive(Args)]
pub struct RunArguments {
    /// An id from `schedlab list` (default: the one that the file names)
    #[arg(short, long, value_name = "ID")]
    pub algorithm: Option<String>,
    #[command(flatten)]
    pub choices: Choices,
    /// Print the result as JSON
    #[arg(long, conflicts_with = "explain")]
    pub json: bool,
    /// Say why each step was made
    #[arg(long)]
    pub explain: bool,
    /// Also draw the Gantt chart into this file
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Choices {
    /// Set a parameter; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
    /// The seed for whatever is drawn at random (default: the file's, or else 1)
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Input {
    /// A problem file, a table (CSV, TSV, spaced text, xlsx, ods) or a list of numbers, or a job log (SWF); any may be gzipped
    pub file: PathBuf,
    #[command(flatten)]
    pub options: Options,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().into(), value.into()))
        .ok_or("write it as NAME=VALUE")
}
