//! What the readers of XML share.

use roxmltree::{Document, Node};

use crate::base::message::{Error, Result, printable, refuse};

pub fn has_element(text: &str, tag: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains(&format!("<{tag}"))
}

pub fn parse<'a>(text: &'a str, root: &str) -> Result<Document<'a>> {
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
