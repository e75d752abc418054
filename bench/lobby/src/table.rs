//! Prints a figure for rejoin beside the same for Nchan.

pub fn heading() {
    println!("{:<40}{:>10}{:>10}{:>16}", "", "rejoin", "Nchan", "rejoin / Nchan");
}

pub fn row<T>(name: &str, decimals: usize, both: &[T; 2], figure: impl Fn(&T) -> f64) {
    println!("{}", cells(name, decimals, both.each_ref().map(figure)));
}

/// A row with the ratio.
pub fn compare<T>(name: &str, decimals: usize, both: &[T; 2], figure: impl Fn(&T) -> f64) {
    let figures = both.each_ref().map(figure);
    println!("{}{:>16.2}", cells(name, decimals, figures), figures[0] / figures[1]);
}

fn cells(name: &str, decimals: usize, [ours, theirs]: [f64; 2]) -> String {
    format!("{name:<40}{ours:>10.decimals$}{theirs:>10.decimals$}")
}
