//! The metrics of several runs in one table.

use crate::lab::metric::{Audience, Metric, shown_to};

/// Each column is a metric that some run has, and is given by the first of those. A run may lack some.
pub struct MetricTable {
    pub columns: Vec<Metric>,
    pub rows: Vec<Vec<Option<Metric>>>,
}

impl MetricTable {
    pub fn new(runs: impl Iterator<Item = Vec<Metric>>) -> Self {
        let runs: Vec<_> = runs.map(|metrics| shown_to(Audience::Everyone, metrics)).collect();
        let mut columns: Vec<Metric> = Vec::new();
        for metric in runs.iter().flatten() {
            if columns.iter().all(|column| column.key != metric.key) {
                columns.push(metric.clone());
            }
        }
        let row = |own: &Vec<Metric>| {
            columns.iter().map(|column| own.iter().find(|metric| metric.key == column.key).cloned()).collect()
        };
        Self { rows: runs.iter().map(row).collect(), columns }
    }

    /// Only the first column has room for its margin.
    pub fn texts(&self, row: usize) -> impl Iterator<Item = String> {
        self.rows[row].iter().enumerate().map(|(column, cell)| match cell {
            Some(metric) if column == 0 => metric.with_margin(),
            Some(metric) => metric.text.clone(),
            None => "–".into(),
        })
    }
}
