//! The figures of each set-up, side by side, each with its ratio to the set-up before.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, ensure};

/// One column of a table.
#[derive(Debug, Default)]
pub struct Figures(Vec<Figure>);

#[derive(Debug)]
struct Figure {
    name: String,
    decimals: usize,
    value: f64,
}

impl Figures {
    /// Adds a row.
    pub fn add(&mut self, name: impl Into<String>, decimals: usize, value: f64) {
        self.0.push(Figure { name: name.into(), decimals, value });
    }

    /// Adds rows for the median and the 99th percentile.
    pub fn add_latency(&mut self, name: &str, mut samples: Vec<Duration>) -> Result<()> {
        ensure!(!samples.is_empty(), "too little to measure: raise --seconds");
        samples.sort_unstable();
        for percentile in [50, 99] {
            let sample = samples[(samples.len() * percentile).div_ceil(100) - 1];
            self.add(format!("{name}, p{percentile}, ms"), 2, sample.as_secs_f64() * 1000.0);
        }
        Ok(())
    }

    /// Returns the column with further rows.
    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Returns a row's value.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.iter().find(|figure| figure.name == name).map(|figure| figure.value)
    }
}

/// Writes a table with the last column's rows. A cell without a figure is empty.
pub fn markdown(columns: &[(impl Display, Figures)]) -> String {
    let row = |first: &str, cells: Vec<String>| format!("| {first} | {} |\n", cells.join(" | "));
    let names = columns.iter().map(|(name, _)| name.to_string());
    let ratios = columns.windows(2).map(|pair| format!("{} ÷ {}", pair[1].0, pair[0].0));
    let mut table = row("", names.chain(ratios).collect());
    table += &format!("{}|\n", "|---".repeat(2 * columns.len()));

    for Figure { name, decimals, .. } in columns.last().iter().flat_map(|(_, last)| &last.0) {
        let values: Vec<_> = columns.iter().map(|(_, figures)| figures.get(name)).collect();
        let ratios = values.windows(2).map(|it| Some(it[1]? / it[0]?).filter(|it| it.is_finite()));
        let cell = |value: Option<f64>, decimals| {
            value.map(|value| format!("{value:.decimals$}")).unwrap_or_default()
        };
        let cells = values.iter().map(|&value| cell(value, *decimals));
        table += &row(name, cells.chain(ratios.map(|ratio| cell(ratio, 3))).collect());
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_needs_both_figures() {
        let (mut alone, mut shared) = (Figures::default(), Figures::default());
        alone.add_latency("Chat", (1..=100).map(Duration::from_millis).collect()).unwrap();
        shared.add_latency("Chat", vec![Duration::from_millis(198)]).unwrap();
        shared.add("Rows", 0, 7.2);
        assert_eq!(
            markdown(&[("A", alone), ("B", shared)]),
            "|  | A | B | B ÷ A |\n|---|---|---|---|\n\
             | Chat, p50, ms | 50.00 | 198.00 | 3.960 |\n\
             | Chat, p99, ms | 99.00 | 198.00 | 2.000 |\n\
             | Rows |  | 7 |  |\n"
        );
    }
}
