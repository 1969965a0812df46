//! What the readers of XML share.

use quick_xml::events::Event;
use roxmltree::{Document, Node};

use crate::base::limits;
use crate::base::message::{Error, Result, printable, refuse};

pub fn has_element(text: &str, tag: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains(&format!("<{tag}"))
}

/// Counts the elements as they stream by, since their tree takes many times the file's size.
/// Whatever else is wrong with the text is left to the tree's reader, which names the place.
fn check_size(text: &str) -> Result<()> {
    const DEEPEST: usize = 128;
    let mut reader = quick_xml::Reader::from_str(text);
    let mut tasks = 0;
    let mut edges = 0;
    let mut elements = 0;
    let mut depth = 0_usize;
    while let Some(event) = reader.read_event().ok().filter(|event| *event != Event::Eof) {
        match &event {
            Event::Start(_) if depth == DEEPEST => {
                refuse!("The file’s elements are nested past the limit of 128 levels.")
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if let Event::Start(element) | Event::Empty(element) = &event {
            match element.local_name().as_ref() {
                "node" | "job" | "dax" | "dag" => tasks += 1,
                "edge" | "parent" => edges += 1,
                _ => {}
            }
            elements += 1;
        }
    }
    limits::check_table(tasks, 1)?;
    limits::check_edges(edges)?;
    limits::check_records(elements)
}

pub fn parse<'a>(text: &'a str, root: &str) -> Result<Document<'a>> {
    check_size(text)?;
    let xml = Document::parse(text.trim_start())
        .map_err(|error| Error::new(printable(&format!("This is not valid XML: {error}."))))?;
    if xml.root_element().tag_name().name() != root {
        refuse!("The file’s outermost element must be <{root}>.");
    }
    Ok(xml)
}

pub fn is_one_of(node: &Node, tags: &[&str]) -> bool {
    tags.contains(&node.tag_name().name())
}

pub fn children<'a>(node: Node<'a, 'a>, tags: &'static [&str]) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(|child| is_one_of(child, tags))
}

pub fn at(node: Node, error: Error) -> Error {
    error.at(format!("Line {}", node.document().text_pos_at(node.range().start).row))
}

pub fn needed<'a>(node: Node<'a, 'a>, key: &str) -> Result<&'a str> {
    node.attribute(key)
        .ok_or_else(|| at(node, Error::new(format!("<{}> needs “{key}”.", node.tag_name().name()))))
}
