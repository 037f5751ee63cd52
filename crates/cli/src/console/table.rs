//! Rows of figures and of users' text, for a terminal or a spreadsheet.

use ratatui::text::Span;
use tilewise::printable;

/// A longer name gets a line of its own, so that it does not push the columns apart.
const WIDEST_COLUMN: usize = 48;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub(crate) enum Cell {
    /// What we worked out, which a spreadsheet may calculate with.
    Figure(String),
    Text(String),
}

impl Cell {
    /// Empty if it is not known.
    pub(crate) fn figure(value: Option<impl ToString>) -> Self {
        Self::Figure(value.map_or(String::new(), |value| value.to_string()))
    }

    pub(crate) fn text(text: impl AsRef<str>) -> Self {
        Self::Text(printable(text.as_ref()))
    }

    fn as_str(&self) -> &str {
        let (Self::Figure(text) | Self::Text(text)) = self;
        text
    }
}

/// Figures stand to the right, and a column with nothing in it is left out.
pub(crate) fn aligned(headings: &[&str], rows: &[Vec<Cell>]) -> String {
    let width = |text: &str| Span::raw(text).width();
    let mut lines = vec![String::new(); rows.len() + 1];
    let mut indent = 0;
    for (column, heading) in headings.iter().enumerate() {
        let cells = || rows.iter().map(|row| row[column].as_str());
        if cells().all(str::is_empty) {
            continue;
        }
        let texts = || [*heading].into_iter().chain(cells());
        let room = texts().map(width).filter(|&it| it <= WIDEST_COLUMN).max().unwrap_or(0);
        let is_figure = matches!(rows[0][column], Cell::Figure(_));
        indent += room + 2;
        for (line, text) in lines.iter_mut().zip(texts()) {
            match room.checked_sub(width(text)).map(|spare| " ".repeat(spare)) {
                Some(spare) if is_figure => line.extend([&spare, text, "  "]),
                Some(spare) => line.extend([text, &spare, "  "]),
                None => line.extend([text, "\n", &" ".repeat(indent)]),
            }
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

pub(crate) fn csv(headings: &[&str], rows: &[Vec<Cell>]) -> String {
    let field = |cell: &Cell| match cell {
        Cell::Figure(figure) => figure.clone(),
        Cell::Text(text) if text.contains([',', ';', '"']) => {
            format!("\"{}\"", guarded(text).replace('"', "\"\""))
        }
        Cell::Text(text) => guarded(text),
    };
    let lines = rows.iter().map(|row| Vec::from_iter(row.iter().map(field)).join(",") + "\n");
    let text = headings.join(",") + "\n" + &String::from_iter(lines);
    // Without the mark, Excel reads UTF-8 in the system's old encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a date.
fn guarded(text: &str) -> String {
    let is_formula = |part: &str| {
        part.trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    // Where the list separator is a semicolon, a cell begins after each.
    let guard = |(at, part): (usize, &str)| {
        let is_misread = is_formula(part) || at == 0 && (part.starts_with('\'') || is_value(part));
        format!("{}{part}", if is_misread { "'" } else { "" })
    };
    Vec::from_iter(text.split(';').enumerate().map(guard)).join(";")
}

/// As `007`, `1-2`, `1e5`, `Mar 3` and `TRUE` are.
fn is_value(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let is_unit = |word: &str| {
        ["", "e", "t", "z", "a", "p", "am", "pm"].contains(&word)
            || word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word))
    };
    ["true", "false"].contains(&&*text)
        || text.starts_with('#')
        || text.contains(char::is_numeric) && text.split(|c: char| !c.is_alphabetic()).all(is_unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet() {
        for text in ["=1+1", " +A1", "-x", "@SUM(1)", "007", "1-2", "1e5", "Sept 2", "TRUE", "'a"] {
            assert_eq!(guarded(text), format!("'{text}"));
        }
        for text in ["", "ada", "May", "007.txt", "7b", "a-b", "5x5"] {
            assert_eq!(guarded(text), text);
        }
        let row = vec![Cell::text("a;=1,\"b\"\n"), Cell::figure(Some(-1)), Cell::text("Zoë")];
        let expected = "\u{feff}a,b,c\n\"a;'=1,\"\"b\"\"\\n\",-1,Zoë\n";
        assert_eq!(csv(&["a", "b", "c"], &[row]), expected);
    }

    #[test]
    fn columns_line_up_under_wide_characters() {
        let row = |name, length| vec![Cell::text(name), Cell::text(""), Cell::figure(Some(length))];
        let table = aligned(&["Name", "Empty", "N"], &[row("李小明", 7), row("\x1b", 12)]);
        assert_eq!(table, "Name     N\n李小明   7\n\\u{1b}  12\n");
    }
}
