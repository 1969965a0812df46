//! Writes the parts of a problem file, with a task a line so that it reads and diffs as a table.

use serde_json::Value;

use crate::base::decimal;
use crate::base::number::Number;
use crate::base::parameter::ParameterValues;

pub fn with_rows<T>(entries: &[String], key: &str, rows: &[T], write: impl Fn(&T) -> String) -> String {
    let mut file = format!("{{\n  {},\n  {}", entries.join(",\n  "), entry(key, "["));
    // Sized from a sample: growing by doubling would, in wasm, hold on to twice the memory for good.
    file.reserve(rows.iter().step_by(64).map(|row| write(row).len() + 6).sum::<usize>() * rows.len().min(66));
    for (index, row) in rows.iter().enumerate() {
        file.push_str(if index == 0 { "\n    " } else { ",\n    " });
        file.push_str(&write(row));
    }
    file + "\n  ]\n}\n"
}

pub fn values(key: &str, values: &ParameterValues) -> Option<String> {
    let value = |text: &str| decimal::typed(text).map_or_else(|_| string(text), number);
    let entries: Vec<_> = values.iter().map(|(name, text)| entry(name, value(text))).collect();
    (!entries.is_empty()).then(|| entry(key, object(&entries)))
}

pub fn write_matrix(rows: &[Vec<Number>]) -> String {
    let row = |row: &Vec<Number>| {
        format!("\n    [{}]", row.iter().copied().map(number).collect::<Vec<_>>().join(", "))
    };
    format!("[{}\n  ]", rows.iter().map(row).collect::<Vec<_>>().join(","))
}

pub fn object(entries: &[String]) -> String {
    format!("{{{}}}", entries.join(", "))
}

pub fn entry(key: &str, value: impl AsRef<str>) -> String {
    format!("{}: {}", string(key), value.as_ref())
}

pub fn string(text: &str) -> String {
    Value::from(text).to_string()
}

pub fn number(number: Number) -> String {
    if number.is_decimal() { number.to_string() } else { format!("\"{number}\"") }
}
