//! Graphviz's DOT, with a `Weight` or a `size` on nodes and edges.

use graphviz_rust::dot_structures::{Attribute, EdgeTy, Graph, GraphAttributes, Id, Stmt, Vertex};

use super::workflow::{Units, Workflow, note_missing};
use crate::base::message::{Error, Result, printable, quoted, refuse};
use crate::base::number::Number;
use crate::labs::graph::document::Document;
use crate::labs::graph::problem::Problem;
use crate::labs::graph::ranks::Means;
use crate::machines::document::Work;
use crate::text::Reading;
use crate::text::options::Options;

pub fn is_dot(text: &str) -> bool {
    let opening = text.lines().take(40).map(|line| line.trim_start().to_lowercase()).any(|line| {
        let word = line.split([' ', '\t', '{', '"']).next().unwrap_or("");
        ["digraph", "strict"].contains(&word) || (word == "graph" && line.contains('{'))
    });
    opening && text.contains('{')
}

#[derive(Default)]
struct Reader {
    workflow: Workflow,
    /// By task: whether it was given a number.
    is_weighed: Vec<bool>,
    bare_edges: usize,
    /// Settled by the first attribute that gives a number.
    key: Option<&'static str>,
}

fn text_of(id: &Id) -> String {
    match id {
        Id::Escaped(text) => text[1..text.len() - 1].replace("\\\"", "\"").replace("\\\\", "\\"),
        Id::Html(text) | Id::Plain(text) | Id::Anonymous(text) => text.clone(),
    }
}

impl Reader {
    fn number(&mut self, attributes: &[Attribute]) -> Result<Option<Number>> {
        let given = |key: &str| {
            attributes
                .iter()
                .rfind(|each| text_of(&each.0).eq_ignore_ascii_case(key))
                .map(|each| text_of(&each.1))
        };
        let Some((key, text)) = ["Weight", "size"].into_iter().find_map(|key| Some((key, given(key)?)))
        else {
            return Ok(None);
        };
        if *self.key.get_or_insert(key) != key {
            refuse!(
                "The file gives both “Weight”, a time, and “size”, in flop or bytes. Use one of them throughout."
            );
        }
        Some(Number::parse(&text)?)
            .filter(|&number| number != Number::whole(-1))
            .map(Number::not_negative)
            .transpose()
    }

    fn task(&mut self, id: &Id, own: Option<Number>, usual: Option<Number>) -> Result<usize> {
        let name = text_of(id);
        let task = self
            .workflow
            .find(&name)
            .or_else(|_| self.workflow.add(&name, Work::Length(usual.unwrap_or(Number::ZERO))))?;
        self.is_weighed.resize(self.workflow.tasks.len(), usual.is_some());
        if let Some(own) = own {
            (self.workflow.tasks[task].work, self.is_weighed[task]) = (Work::Length(own), true);
        }
        Ok(task)
    }

    /// `usual` holds the defaults for nodes and for edges. Returns the tasks that were named.
    fn statements(&mut self, statements: &[Stmt], mut usual: [Option<Number>; 2]) -> Result<Vec<usize>> {
        let mut named = Vec::new();
        for statement in statements {
            match statement {
                Stmt::Node(node) => {
                    let own = self
                        .number(&node.attributes)
                        .map_err(|error| error.at(format!("Node {}", quoted(&text_of(&node.id.0)))))?;
                    named.push(self.task(&node.id.0, own, usual[0])?);
                }
                Stmt::Edge(edge) => named.extend(match &edge.ty {
                    EdgeTy::Pair(from, to) => self.chain([from, to].into_iter(), &edge.attributes, usual)?,
                    EdgeTy::Chain(stops) => self.chain(stops.iter(), &edge.attributes, usual)?,
                }),
                Stmt::Subgraph(part) => named.extend(self.statements(&part.stmts, usual)?),
                Stmt::GAttribute(GraphAttributes::Node(attributes)) => {
                    usual[0] = self.number(attributes)?.or(usual[0])
                }
                Stmt::GAttribute(GraphAttributes::Edge(attributes)) => {
                    usual[1] = self.number(attributes)?.or(usual[1])
                }
                Stmt::GAttribute(GraphAttributes::Graph(_)) | Stmt::Attribute(_) => {}
            }
        }
        Ok(named)
    }

    fn chain<'a>(
        &mut self,
        stops: impl Iterator<Item = &'a Vertex>,
        attributes: &[Attribute],
        usual: [Option<Number>; 2],
    ) -> Result<Vec<usize>> {
        let stops = stops.map(|stop| match stop {
            Vertex::N(node) => Ok(vec![self.task(&node.0, None, usual[0])?]),
            Vertex::S(part) => self.statements(&part.stmts, usual),
        });
        let stops: Vec<Vec<usize>> = stops.collect::<Result<_>>()?;
        for pair in stops.windows(2) {
            for (from, to) in pair[0].iter().flat_map(|&from| pair[1].iter().map(move |&to| (from, to))) {
                let data = self.number(attributes).map_err(|error| {
                    let [from, to] = [from, to].map(|task| quoted(&self.workflow.tasks[task].name));
                    error.at(format!("The edge from {from} to {to}"))
                })?;
                self.bare_edges += usize::from(data.or(usual[1]).is_none());
                self.workflow.join(from, to, data.or(usual[1]).unwrap_or(Number::ZERO))?;
            }
        }
        Ok(stops.concat())
    }
}

/// The parser's message begins " --> line:column".
fn placed(message: &str) -> Error {
    let place = message.lines().next().and_then(|line| line.split_once("--> ")?.1.split_once(':'));
    let cause = "this is not DOT as Schedlab reads it. Write keywords in lower case, put quotes around names such as “é” and numbers such as 1e3, and “subgraph” before inner braces.";
    Error::new(place.map_or(cause.into(), |(line, column)| format!("Line {line}, column {column}: {cause}")))
}

pub fn read(text: &str, options: &Options, reading: &mut Reading) -> Result<Document> {
    let Graph::DiGraph { stmts, .. } = graphviz_rust::parse(text).map_err(|message| placed(&message))? else {
        refuse!("This graph’s edges have no direction. Write “digraph”, and “->” for each edge.");
    };
    let mut reader = Reader::default();
    reader.statements(&stmts, [None; 2])?;
    let units = if reader.key == Some("size") { Units::FlopAndBytes } else { Units::AsTheyStand };
    let document = reader.workflow.finish(units, options, reading)?;
    note_missing(reading, reader.is_weighed.iter().filter(|&&is| !is).count(), "task", "a time of 0");
    note_missing(reading, reader.bare_edges, "edge", "data of 0");
    Ok(document)
}

/// What [`write`] leaves out.
pub const LOSSES: &str =
    "DOT holds each task’s mean run time and each edge’s time over one hop, and no machines.";

pub fn write(problem: &std::sync::Arc<Problem>, title: Option<&str>) -> String {
    let (means, scale) = (Means::new(problem), problem.table.scale);
    let id = |text: &str| format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""));
    let nodes = (0..problem.tasks())
        .map(|task| format!("  {} [Weight={}];\n", id(problem.name(task)), means.float(means.time[task])));
    let edges = problem.document.edges.iter().zip(&problem.one_hop).map(|(edge, &time)| {
        format!(
            "  {} -> {} [Weight={}];\n",
            id(problem.name(edge.from)),
            id(problem.name(edge.to)),
            scale.float(time)
        )
    });
    format!("digraph {} {{\n{}}}\n", id(title.unwrap_or("tasks")), nodes.chain(edges).collect::<String>())
}
