//! The tests of the public surface. They are one program, since each program takes a while to link.

mod command_line;
mod generator;
mod layers;
mod library;
mod pipes;
mod public_files;
mod reading;
mod reading_cases;
mod reading_dot;
mod reading_graphs;
mod reading_hosts;
mod reading_jobs;
mod reading_laws;
mod reading_limits;
mod reading_mermaid;
mod reading_queues;
mod reading_tables;
mod released;
mod support;
mod worked_examples;
