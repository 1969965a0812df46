//! What each column of a table is for. A column gets a role only on evidence; where that is missing or split,
//! the role is left unclear and the user is asked. The user always has the last word.

use super::Reading;
use super::columns::{Column, Holds};
use super::headings::Meaning;
use super::options::Options;
use super::parts::unit_in;
use super::table::Table;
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
    pub const MACHINE: Self = Self("machine");
    /// A task has a length and a job has a time. The user may write either word for both.
    pub const LENGTH: Self = Self("length");
    pub const TIME: Self = Self("time");
    pub const ARRIVAL: Self = Self("arrival");
    pub const PROCESSORS: Self = Self("processors");

    pub fn is_called(self, name: &str) -> bool {
        self.0.eq_ignore_ascii_case(name.trim())
    }

    fn answers_to(self, name: &str) -> bool {
        let synonyms = [Self::LENGTH, Self::TIME];
        self.is_called(name) || (synonyms.contains(&self) && synonyms.iter().any(|role| role.is_called(name)))
    }

    /// Whether the user gave it to some column.
    pub fn is_given(self, options: &Options) -> bool {
        options.columns.iter().flatten().any(|name| self.is_called(name))
    }
}

/// One thing that a kind of table says of each row, such as a job's size.
pub struct Slot {
    /// The roles that can supply it, each with the headings that stand for it. The first that some column has counts.
    pub ways: &'static [(Role, &'static [Meaning])],
    pub need: Need,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    /// Its default would change the answer, so while no column has it, one that we do not understand is a question.
    Telling,
    Optional,
    /// Any number of columns may have it.
    Many,
}

impl Slot {
    fn has(&self, role: Role) -> bool {
        self.ways.iter().any(|way| way.0 == role)
    }

    fn is_meant_by(&self, meaning: Meaning) -> bool {
        self.ways.iter().any(|way| way.1.contains(&meaning))
    }
}

/// A kind of table.
pub struct Form(pub &'static [Slot]);

impl Form {
    fn offered(&self) -> Vec<Role> {
        let mut roles = vec![Role::NAME];
        roles.extend(self.0.iter().flat_map(|slot| slot.ways).map(|way| way.0));
        roles.push(Role::IGNORED);
        (0..roles.len()).filter(|&at| !roles[..at].contains(&roles[at])).map(|at| roles[at]).collect()
    }

    /// Whether it has every role that the user gave.
    pub fn takes(&self, options: &Options) -> bool {
        let offered = self.offered();
        let is_offered =
            |name: &String| Role::UNCLEAR.is_called(name) || offered.iter().any(|role| role.answers_to(name));
        options.columns.iter().flatten().all(is_offered)
    }

    /// The roles that the headings give.
    pub fn by_headings(&self, table: &Table) -> Vec<Role> {
        let mut roles = only_names(table);
        let mut is_any_open = false;
        for slot in self.0 {
            let mut ways = slot.ways.iter().map(|&(role, meanings)| (role, table.meaning_any(meanings)));
            match ways.find(|(_, columns)| !columns.is_empty()) {
                Some((role, columns)) if columns.len() == 1 => roles[columns[0]] = role,
                Some((_, rivals)) => rivals.into_iter().for_each(|at| roles[at] = Role::UNCLEAR),
                None => is_any_open |= matches!(slot.need, Need::Required | Need::Telling),
            }
        }
        let is_in_doubt = |column: &Column| match column.heading.hint {
            Some(hint) if self.0.iter().any(|slot| slot.is_meant_by(hint)) => true,
            _ => {
                is_any_open
                    && matches!(column.meaning(), Meaning::Unknown | Meaning::Blank | Meaning::Machine)
            }
        };
        for (at, column) in table.others() {
            if roles[at] == Role::IGNORED
                && column.has_numbers()
                && !table.is_index(at)
                && is_in_doubt(column)
            {
                roles[at] = Role::UNCLEAR;
            }
        }
        roles
    }

    /// Takes the user's roles, or else the guess. Every column is then read, or is named in a notice.
    pub fn settle(
        &self,
        table: &Table,
        guess: Result<Vec<Role>>,
        options: &Options,
        reading: &mut Reading,
    ) -> Result<Roles> {
        let offered = self.offered();
        if let Some(preview) = &mut reading.preview {
            preview.roles = offered.iter().map(|role| role.0).collect();
        }
        reading.understood.header = Some(table.header().is_some());
        reading.understood.columns = Some(vec![Role::UNCLEAR.0.into(); table.width]);
        let given =
            |name: &String| match offered.iter().chain([&Role::UNCLEAR]).find(|role| role.answers_to(name)) {
                Some(&role) => Ok(role),
                None => names::find("role", offered.iter().copied(), |role| role.0, name.trim()),
            };
        let roles = Roles(options.columns.as_ref().map_or(guess, |names| names.iter().map(given).collect())?);
        if roles.0.len() != table.width {
            let columns = counted(table.width, "column");
            return Err(question(format!(
                "The table has {columns}, and {} are given.",
                counted(roles.0.len(), "role")
            )));
        }
        reading.understood.columns = Some(roles.0.iter().map(|role| role.0.into()).collect());
        self.check(table, &roles)?;
        if options.columns.is_none() {
            ask_about_units(table, &roles, reading)?;
        }
        for at in roles.all(Role::IGNORED) {
            if table.columns[at].holds != Holds::Nothing || !table.title(at).is_empty() {
                let text = format!("{}: {} was left out.", table.place_of(at), table.called(at));
                reading.guess(Notice::new(text).changed_by("--columns"));
            }
        }
        if options.columns.is_none() {
            self.tell_of_weak_evidence(table, &roles, options, reading);
        }
        reading.is_guess |= table.header().is_none();
        Ok(roles)
    }

    fn check(&self, table: &Table, roles: &Roles) -> Result<()> {
        let unclear = roles.all(Role::UNCLEAR);
        if let [first, rest @ ..] = &unclear[..] {
            let others = match rest {
                [] => String::new(),
                _ => format!(", nor {}", listed(rest.iter().map(|&at| table.called(at)), "or")),
            };
            let text = format!("It is not clear what {} holds{others}. {ASK}", table.called(*first));
            return Err(question(text).at(table.place_of(*first)));
        }
        if roles.all(Role::NAME).len() > 1 {
            return Err(question("Only one column can be “name”.".into()));
        }
        for slot in self.0.iter().filter(|slot| slot.need != Need::Many) {
            let role = slot.ways[0].0.0;
            match roles.0.iter().filter(|&&role| slot.has(role)).count() {
                0 if slot.need == Need::Required => {
                    return Err(question(format!("It is not clear which column is “{role}”. {ASK}")));
                }
                0 | 1 => {}
                _ => return Err(question(format!("Only one column can be “{role}”."))),
            }
        }
        Ok(())
    }

    /// Names the roles that rest on a symbol, on a heading that could mean other things, or on a column's place.
    fn tell_of_weak_evidence(&self, table: &Table, roles: &Roles, options: &Options, reading: &mut Reading) {
        let is_weak = |&(at, column): &(usize, &Column)| match roles.0[at] {
            // Machines are told of together, and names without a heading are plain to see.
            Role::IGNORED | Role::MACHINE => false,
            Role::NAME => {
                options.labels.is_none()
                    && column.meaning() == Meaning::Unknown
                    && column.holds == Holds::Numbers
            }
            role => {
                let ways = self.0.iter().flat_map(|slot| slot.ways);
                let usual = ways.filter(|way| way.0 == role).map(|way| way.1).next().unwrap_or_default();
                let is_plain_list = role == Role::LENGTH && column.meaning() == Meaning::Blank;
                !is_plain_list && (column.heading.symbol.is_some() || !usual.contains(&column.meaning()))
            }
        };
        let weak = table.columns.iter().enumerate().filter(is_weak);
        let taken: Vec<_> =
            weak.map(|(at, _)| format!("{} for “{}”", table.called(at), roles.0[at].0)).collect();
        if !taken.is_empty() {
            let text = format!("Took {}.", listed(taken.into_iter(), "and"));
            reading.guess(Notice::new(text).changed_by("--columns"));
        }
    }
}

/// To leave out a column that gives each row its own unit would make 2 hours less than 30 minutes.
fn ask_about_units(table: &Table, roles: &Roles, reading: &mut Reading) -> Result<()> {
    for at in roles.all(Role::IGNORED) {
        let cells = || table.rows().map(|row| row.cell(at)).filter(|cell| !cell.text.is_empty());
        let Some(first) = cells().next() else { continue };
        if cells().all(|cell| unit_in(cell.text).is_some())
            && let Some(other) = cells().find(|cell| unit_in(cell.text) != unit_in(first.text))
        {
            if let Some(columns) = &mut reading.understood.columns {
                columns[at] = Role::UNCLEAR.0.into();
            }
            let text = format!(
                "{} is another unit than {} above it. Write all times in one unit, or say that {} is to be ignored.",
                quoted(other.text),
                quoted(first.text),
                table.called(at)
            );
            return Err(question(text).at(other.place()));
        }
    }
    Ok(())
}

pub const ASK: &str = "Say what each column is for.";

pub fn question(text: String) -> Error {
    Error::new(text).settled_by("--columns")
}

/// "a, b and c". Of a long list, the first few and a count of the rest.
pub fn listed(items: impl ExactSizeIterator<Item = String>, conjunction: &str) -> String {
    const MOST: usize = 12;
    let more = items.len().saturating_sub(MOST);
    let mut items: Vec<_> = items.take(MOST).chain((more > 0).then(|| format!("{more} more"))).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// The start of every guess: no column is read but that of the names.
pub fn only_names(table: &Table) -> Vec<Role> {
    (0..table.width).map(|at| if Some(at) == table.names { Role::NAME } else { Role::IGNORED }).collect()
}

/// For a table without headings, whose columns of numbers have these roles in order. Numbers that count the rows
/// may be their names as well, so they are a question, unless the user has named the format.
pub fn by_position(table: &Table, order: &[Role], options: &Options) -> Vec<Role> {
    let mut roles = only_names(table);
    let numbers = number_columns(table);
    let may_be_names =
        table.names.is_none() && numbers.first().is_some_and(|&at| table.columns[at].counts(3));
    let is_in_doubt = options.format.is_none() && (may_be_names || table.has_unparted_header);
    for (at, &role) in numbers.into_iter().zip(order) {
        roles[at] = if is_in_doubt { Role::UNCLEAR } else { role };
    }
    roles
}

pub fn number_columns(table: &Table) -> Vec<usize> {
    let is_number = |&(at, column): &(usize, &Column)| column.has_numbers() && !table.is_index(at);
    table.others().filter(is_number).map(|(at, _)| at).collect()
}

/// Each column's role, once they are settled.
pub struct Roles(pub Vec<Role>);

impl Roles {
    pub fn all(&self, role: Role) -> Vec<usize> {
        (0..self.0.len()).filter(|&column| self.0[column] == role).collect()
    }

    pub fn first(&self, role: Role) -> Option<usize> {
        self.0.iter().position(|&each| each == role)
    }

    /// The column that supplies a slot, and in which role.
    pub fn of(&self, slot: &Slot) -> Option<(usize, Role)> {
        self.0.iter().copied().enumerate().find(|&(_, role)| slot.has(role))
    }

    /// For a slot that is required, which settling has already checked.
    pub fn required(&self, slot: &Slot) -> Result<(usize, Role)> {
        self.of(slot).ok_or_else(|| question(ASK.into()))
    }

    pub fn check_within(&self, table: &Table) -> Result<()> {
        let width = self.0.len();
        let beyond = table.rows().find(|row| row.width() > width);
        if let Some(extra) = beyond.and_then(|row| row.filled().find(|cell| cell.column >= width)) {
            let columns = counted(width, "column");
            refuse!("{}: {} lies beyond the table, which has {columns}.", extra.place(), quoted(extra.text));
        }
        Ok(())
    }
}
