//! Pegasus's DAX: jobs with run times, the files that they use, and who is whose parent.

use roxmltree::Node;

use super::workflow::{Flows, Units, Workflow, note_missing};
use crate::base::message::{Error, Result, printable, refuse};
use crate::base::number::Number;
use crate::labs::graph::document::Document;
use crate::machines::document::Work;
use crate::text::Reading;
use crate::text::options::Options;

pub fn is_dax(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<adag")
}

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.tag_name().name() == tag)
}

fn at(node: Node, error: Error) -> Error {
    error.at(format!("Line {}", node.document().text_pos_at(node.range().start).row))
}

fn needed<'a>(node: Node<'a, 'a>, key: &str) -> Result<&'a str> {
    node.attribute(key)
        .ok_or_else(|| at(node, Error::new(format!("<{}> needs “{key}”.", node.tag_name().name()))))
}

/// Counts those that are missing, and takes them for 0.
fn number(node: Node, key: &str, missing: &mut usize) -> Result<Number> {
    *missing += usize::from(!node.has_attribute(key));
    node.attribute(key)
        .map_or(Ok(Number::ZERO), |text| Number::parse(text)?.not_negative())
        .map_err(|error| at(node, error.at(key)))
}

pub fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    let xml = roxmltree::Document::parse(text.trim_start())
        .map_err(|error| Error::new(printable(&format!("This is not valid XML: {error}."))))?;
    let root = xml.root_element();
    if root.tag_name().name() != "adag" {
        refuse!("A DAX file’s outermost element is <adag>.");
    }
    let (mut workflow, mut flows, mut untimed, mut unsized_files) =
        (Workflow::default(), Flows::default(), 0, 0);
    for job in children(root, "job") {
        let task = workflow
            .add(needed(job, "id")?, Work::Length(number(job, "runtime", &mut untimed)?))
            .map_err(|error| at(job, error))?;
        for uses in children(job, "uses") {
            // Version 3 calls the file its name.
            let (file, link) = (
                uses.attribute("name").map_or_else(|| needed(uses, "file"), Ok)?,
                needed(uses, "link")?.to_lowercase(),
            );
            flows.readers.extend(link.starts_with("in").then_some((file, task)));
            if link.contains("out") {
                flows
                    .writers
                    .entry(file)
                    .or_default()
                    .push((task, number(uses, "size", &mut unsized_files)?.to_float()));
            }
        }
    }
    let task = |node| workflow.find(needed(node, "ref")?).map_err(|error| at(node, error));
    for child in children(root, "child") {
        for parent in children(child, "parent") {
            flows.declared.push((task(parent)?, task(child)?));
        }
    }
    flows.add_to(&mut workflow)?;
    let document = workflow.finish(Units::SecondsAndBytes, options, reading)?;
    note_missing(reading, untimed, "job", "a time of 0");
    note_missing(reading, unsized_files, "output", "a size of 0");
    Ok(document)
}
