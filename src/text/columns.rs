//! What each column of a table is for. A reader guesses, and the user has the last word.

use super::Reading;
use super::cells::{Cell, Row};
use super::headings::is_corner;
use super::layout::Layout;
use super::options::Options;
use crate::base::decimal::is_value;
use crate::base::message::{Error, Notice, Result, counted, quoted, refuse};
use crate::base::names;

/// As `--columns` and the page write it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Role(pub &'static str);

impl Role {
    pub const NAME: Self = Self("name");
    pub const IGNORED: Self = Self("ignored");
    /// The user has to say.
    pub const UNCLEAR: Self = Self("?");
}

pub struct Columns(pub Vec<Role>);

impl Columns {
    /// Takes the user's roles, or else the guess. A column that is left out gets a notice.
    pub fn settle(
        layout: &Layout,
        offered: &[Role],
        guess: Result<Vec<Role>>,
        options: &Options,
        reading: &mut Reading,
    ) -> Result<Self> {
        let offered = [&[Role::NAME], offered, &[Role::IGNORED]].concat();
        reading
            .preview
            .iter_mut()
            .for_each(|preview| preview.roles = offered.iter().map(|role| role.0).collect());
        reading.understood.header = Some(layout.header.is_some());
        reading.understood.columns = Some(vec![Role::UNCLEAR.0.into(); layout.width]);
        let given = |name: &String| match name == Role::UNCLEAR.0 {
            true => Ok(Role::UNCLEAR),
            false => names::find("role", offered.iter().copied(), |role| role.0, name.trim()),
        };
        let roles = options.columns.as_ref().map_or(guess, |names| names.iter().map(given).collect())?;
        if roles.len() != layout.width {
            let text = format!(
                "The table has {}, and {} are given.",
                counted(layout.width, "column"),
                counted(roles.len(), "role")
            );
            return Err(Error::new(text).settled_by("--columns"));
        }
        reading.understood.columns = Some(roles.iter().map(|role| role.0.into()).collect());
        let columns = Self(roles);
        if let Some(column) = columns.first(Role::UNCLEAR) {
            let text = format!(
                "It is not clear what {} holds. Say what each column is for.",
                called(layout, column)
            );
            return Err(Error::new(text)
                .at(layout.heading(column).unwrap_or(layout.body[0].cell(column)).place())
                .settled_by("--columns"));
        }
        columns.check_single(Role::NAME)?;
        for column in columns.all(Role::IGNORED) {
            let Some(first) =
                layout.body.iter().map(|row| row.cell(column)).find(|cell| !cell.text.is_empty())
            else {
                continue;
            };
            let text = format!(
                "{}: {} was left out.",
                layout.heading(column).unwrap_or(first).place(),
                called(layout, column)
            );
            reading.guess(Notice::new(text).changed_by("--columns"));
        }
        reading.is_guess |= layout.header.is_none();
        Ok(columns)
    }

    pub fn all(&self, role: Role) -> Vec<usize> {
        (0..self.0.len()).filter(|&column| self.0[column] == role).collect()
    }

    pub fn first(&self, role: Role) -> Option<usize> {
        self.0.iter().position(|&each| each == role)
    }

    pub fn check_single(&self, role: Role) -> Result<()> {
        match self.all(role).len() {
            0 | 1 => Ok(()),
            _ => Err(Error::new(format!("Only one column can be “{}”.", role.0)).settled_by("--columns")),
        }
    }

    /// The first of these roles that a column has. There must be exactly one.
    pub fn needed(&self, roles: &[Role]) -> Result<(usize, Role)> {
        match roles
            .iter()
            .flat_map(|&role| self.all(role).into_iter().map(move |at| (at, role)))
            .collect::<Vec<_>>()[..]
        {
            [only] => Ok(only),
            _ => {
                Err(Error::new(format!("Exactly one column must be “{}”.", roles[0].0))
                    .settled_by("--columns"))
            }
        }
    }

    pub fn check_within(&self, body: &[Row]) -> Result<()> {
        if let Some(extra) = body.iter().find_map(|row| row.filled().find(|cell| cell.column >= self.0.len()))
        {
            refuse!(
                "{}: {} lies beyond the table, which has {}.",
                extra.place(),
                quoted(extra.text),
                counted(self.0.len(), "column")
            );
        }
        Ok(())
    }
}

fn called(layout: &Layout, column: usize) -> String {
    match layout.title(column) {
        "" => format!("column {}", column + 1),
        title => format!("the column {}", quoted(title)),
    }
}

/// Case, spaces and a unit in brackets make no difference: "Run time (s)" is `runtime`.
pub fn column(header: Row, words: &[&str]) -> Option<usize> {
    let word = |cell: &Cell| {
        let text = cell.text.to_lowercase();
        text.chars().take_while(|c| !"([".contains(*c)).filter(|c| c.is_alphanumeric()).collect::<String>()
    };
    words.iter().find_map(|wanted| header.filled().find(|cell| word(cell) == *wanted)).map(|cell| cell.column)
}

/// These roles, and the name: the column headed like names, or else the first, if it holds words.
pub fn with_name(layout: &Layout, found: impl IntoIterator<Item = (usize, Role)>) -> Vec<Role> {
    let mut roles = vec![Role::IGNORED; layout.width];
    found.into_iter().filter(|&(at, _)| at < layout.width).for_each(|(at, role)| roles[at] = role);
    let is_free = |at: &usize| roles.get(*at) == Some(&Role::IGNORED);
    let headed = layout.header.and_then(|header| {
        header.filled().filter(|cell| is_corner(cell.text)).map(|cell| cell.column).find(is_free)
    });
    let first = layout.body[0].filled().next().filter(|cell| !is_value(cell.text)).map(|cell| cell.column);
    if let Some(at) = headed.or(first.filter(is_free)) {
        roles[at] = Role::NAME;
    }
    roles
}

pub fn in_cell<T>(cell: Cell, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(cell.text).map_err(|error| error.at(cell.place()))
}
