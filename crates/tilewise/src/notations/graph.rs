//! Graphs as people keep them: a list of edges, an adjacency matrix, or graph6.

use std::collections::HashMap;

use super::cells::whole_number;
use super::text;
use crate::base::ErrorKind::{Limit, Missing, Setting, Syntax};
use crate::base::{Error, Result, SharedSort, limits};

/// A remark names so many of a file's vertices.
const MOST_NAMED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Graph {
    /// Vertices count from 0.
    pub(crate) edges: Vec<[u32; 2]>,
    pub(crate) vertices: usize,
    /// What was assumed in reading it.
    pub(crate) remarks: Vec<String>,
}

/// A line's number, and its words.
type Row<'a> = (usize, Vec<&'a str>);

impl Graph {
    /// A graph of as many vertices as its edges reach.
    pub(crate) fn new(edges: Vec<[u32; 2]>) -> Self {
        let vertices = edges.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        Self { edges, vertices, remarks: Vec::new() }
    }

    /// Takes lists that must each be a pair.
    pub(crate) fn from_lists(lists: Vec<Vec<u32>>) -> Result<Self> {
        let pair = |(list, number): (Vec<u32>, usize)| {
            let cause = || format!("edge {number} names {} cells, not two", list.len());
            list[..].try_into().map_err(|_| Error::of(Setting, cause()))
        };
        lists.into_iter().zip(1..).map(pair).collect::<Result<_>>().map(Self::new)
    }

    /// Reads a file's text in any of the three forms.
    pub(crate) fn read(text: &str) -> Result<Self> {
        let text = text::plainly(text);
        if let Some(code) = graph6_code(&text) {
            return graph6(code);
        }
        if text::trim(&text).starts_with([':', '&'])
            || text.contains(">>sparse6")
            || text.contains(">>digraph6")
        {
            return Err(Error::of(
                Syntax,
                "this is sparse6 or digraph6: save the graph as graph6, or as its edges",
            ));
        }
        let has_tuples = text.lines().filter(|line| tuples(line).is_some()).nth(1).is_some();
        // A nested list has a row in each pair of brackets.
        let lines = text.lines().zip(1..).filter(|(line, _)| !is_remark(line));
        let rows = lines.flat_map(|(line, number)| {
            // A spreadsheet's `#REF!` is no comment.
            let is_comment = |&(at, _): &(usize, &str)| !is_sheet_error(&line[at..]);
            let line = line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at]);
            let line = line.split_once(" {").map_or(line, |(edge, _attributes)| edge);
            let edge = tuples(line).filter(|_| has_tuples).map(|edge| vec![edge]);
            let rows = edge.unwrap_or_else(|| line.split([']', ')']).map(words).collect());
            rows.into_iter().map(move |words| (number, words))
        });
        let rows = Vec::from_iter(rows.filter(|(_, words)| !words.is_empty()));
        let is_title = |row: &&Row| {
            row.1.iter().all(|word| number(word).is_none()) && !row.1[0].starts_with(['0', '1'])
        };
        let titles = rows.iter().take_while(is_title).count();
        let graph = matrix(&rows[titles..]).unwrap_or_else(|| edge_list(&rows))?;
        let has_gap = |line: &str| {
            let mut fields =
                line.split([',', ';', '\t']).take(2).map(|field| field.trim().is_empty());
            words(line).len() == 1
                && number(words(line)[0]).is_some()
                && fields.next() == Some(true)
                && fields.next().is_some()
        };
        if let Some(at) = text.lines().position(has_gap) {
            return Err(Error::of(Syntax, "this edge lacks its first vertex").at_line(at + 1));
        }
        if graph.vertices > limits::TEXT_CELLS {
            let cause = format!("the graph is over the limit of {} vertices", limits::TEXT_CELLS);
            return Err(Error::of(Limit, cause));
        }
        Ok(graph)
    }
}

/// The two ends of an edge as networkx writes those of a grid: `(0, 0) (1, 0)`.
fn tuples(line: &str) -> Option<Vec<&str>> {
    let line = line.split(" {").next()?.trim();
    let (from, to) = line.split_at(line.find(") (")? + 1);
    let is_tuple =
        |end: &&str| end.starts_with('(') && end.ends_with(')') && end.matches('(').count() == 1;
    Some(vec![from, to.trim()]).filter(|ends| ends.iter().all(is_tuple))
}

fn is_sheet_error(text: &str) -> bool {
    ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"]
        .iter()
        .any(|error| text.starts_with(error))
}

fn number(word: &str) -> Option<u32> {
    word.parse().ok().and_then(whole_number)
}

fn is_remark(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(['%', '`'])
        || line.starts_with("//")
        || line.to_lowercase().starts_with("sep=")
}

fn words(row: &str) -> Vec<&str> {
    let words = row.split(|c: char| c.is_whitespace() || ",;|[(\"'\x1a".contains(c));
    let words = words.filter(|word| !matches!(*word, "" | "-" | "--" | "<->"));
    let mut words = Vec::from_iter(words);
    if let [only] = words[..]
        && let Some((from, to)) = only.split_once('-')
    {
        words = vec![from, to.trim_start_matches('-')];
    }
    words
}

/// `None` unless the rows are a square of 0s and 1s.
fn matrix(rows: &[Row]) -> Option<Result<Graph>> {
    let bit = |word: &str| {
        word.parse().ok().filter(|&bit| bit == 0.0 || bit == 1.0).map(|bit: f64| bit > 0.0)
    };
    let bits = |(_, words): &Row| -> Option<Vec<bool>> {
        let bits: Option<Vec<bool>> = match words[..] {
            [bare] => bare.split_inclusive(|_| true).map(bit).collect(),
            _ => words.iter().map(|word| bit(word)).collect(),
        };
        bits.filter(|bits| bits.len() == rows.len())
    };
    let bits: Vec<_> = rows.iter().map(bits).collect::<Option<_>>().filter(|_| !rows.is_empty())?;
    let mut graph = Graph { vertices: rows.len(), ..Graph::default() };
    for (row, column) in (0..rows.len()).flat_map(|row| (0..row).map(move |column| (row, column))) {
        if bits[row][column] != bits[column][row] {
            let cause = format!(
                "row {0}, column {1} differs from row {1}, column {0}: a graph's matrix is \
                 symmetric, and one-way effects are buttons",
                row + 1,
                column + 1
            );
            return Some(Err(Error::of(Syntax, cause).at_line(rows[row].0)));
        }
        graph.edges.extend(bits[row][column].then_some([column as u32, row as u32]));
    }
    if (0..rows.len()).any(|at| bits[at][at]) {
        graph.remarks.push(
            "the diagonal is unused, as the rule says if a press changes its own cell".into(),
        );
    }
    Some(Ok(graph))
}

fn edge_list(mut rows: &[Row]) -> Result<Graph> {
    let is_numeric =
        |rows: &[Row]| rows.iter().all(|row| row.1.iter().take(2).all(|it| number(it).is_some()));
    let highest = |rows: &[Row]| {
        rows.iter().flat_map(|row| row.1.iter().take(2).filter_map(|it| number(it))).max()
    };
    let (mut remarks, mut stated) = (Vec::new(), 0);
    if let [(_, first), rest @ ..] = rows {
        let is_head =
            ["source", "from", "node1"].iter().any(|head| first[0].eq_ignore_ascii_case(head));
        let counts = first.iter().map(|word| number(word)).collect::<Option<Vec<_>>>();
        match counts.as_deref() {
            // A contest's file begins with the numbers of vertices and of edges.
            Some(&[vertices, edges])
                if edges as usize == rest.len()
                    && is_numeric(rest)
                    && highest(rest).is_some_and(|last| last <= vertices) =>
            {
                remarks.push(format!(
                    "the first line is read as {vertices} vertices and {edges} edges; if it is an edge, \
                     move it further down"
                ));
                (rows, stated) = (rest, vertices as usize);
            }
            None if !rest.is_empty()
                && (is_head || is_numeric(rest) && first.iter().all(|it| number(it).is_none())) =>
            {
                remarks.push("the first line is read as a header".into());
                rows = rest;
            }
            _ => {}
        }
    }
    let first = rows.first().ok_or_else(|| Error::of(Missing, "the graph has no vertices"))?;
    let has_weight = |words: &[&str]| words.len() == 3 && words[2].parse::<f64>().is_ok();
    let is_weighted = rows.iter().all(|(_, words)| has_weight(words));
    if let Some((line, words)) = rows.iter().find(|(_, words)| words.len() > 2 && !is_weighted) {
        let cause = format!(
            "an edge is two vertices, and a matrix a square of 0s and 1s, but this line has {} items",
            words.len()
        );
        return Err(Error::of(Syntax, cause).at_line(*line));
    } else if is_weighted && highest(rows) <= Some(1) && is_numeric(rows) {
        let cause = format!("a matrix must be square, but this has {} rows of 3", rows.len());
        return Err(Error::of(Syntax, cause));
    } else if is_weighted {
        remarks.push(format!(
            "the third column, from line {} on, is read as weights and unused",
            first.0
        ));
    }

    let ends = || rows.iter().flat_map(|(_, words)| words.iter().take(2).copied());
    let mut places = HashMap::new();
    if is_numeric(rows) {
        let first = u32::from(ends().all(|word| number(word) > Some(0)));
        remarks.push(format!("the graph's vertex {first} is cell 1 here, and so on up"));
        places.extend(ends().map(|word| (word, number(word).unwrap_or(first) - first)));
    } else {
        if 2 * ends().filter_map(number).count() > ends().count() {
            let stray = rows.iter().find(|&row| !is_numeric(std::slice::from_ref(row)));
            let cause = "a vertex here is no whole number, as the others are";
            return Err(Error::of(Syntax, cause).at_line(stray.unwrap_or(first).0));
        }
        let mut names = Vec::from_iter(ends());
        names.shared_sort_by_key(|name| (name.len(), *name));
        names.dedup();
        let more = if names.len() > MOST_NAMED { ", and so on" } else { "" };
        let listed =
            text::joined(names.iter().take(MOST_NAMED).map(|name| text::excerpt(name, 20)), ", ");
        remarks.push(format!("the cells are the vertices {listed}{more}, in that order"));
        places.extend(names.into_iter().zip(0..));
    }
    let pairs = rows.iter().filter(|(_, words)| words.len() > 1);
    if pairs.clone().next().is_none() && !is_numeric(rows) {
        return Err(Error::of(Syntax, "no line has the two vertices of an edge"));
    }
    let edges = pairs.map(|(_, words)| [places[words[0]], places[words[1]]]).collect();
    let vertices = places.values().max().map_or(0, |&last| last as usize + 1).max(stated);
    Ok(Graph { edges, vertices, remarks })
}

/// The text without its header, if its first line is all in graph6's alphabet.
fn graph6_code(text: &str) -> Option<&str> {
    let code = text::trim(text);
    let code = code.strip_prefix(">>graph6<<").unwrap_or(code);
    let is_code = |line: &str| line.trim_end().bytes().all(|byte| (63..=126).contains(&byte));
    (!code.is_empty() && code.lines().all(is_code)).then_some(code)
}

/// B. D. McKay's format: the number of vertices, and the upper triangle by columns, in sixes of bits.
fn graph6(code: &str) -> Result<Graph> {
    if code.contains('\n') {
        return Err(Error::of(Syntax, "there are several graphs: give one").at_line(2));
    }
    let sextets = Vec::from_iter(code.bytes().map(|byte| usize::from(byte - 63)));
    let (vertices, bits) = match sextets[..] {
        [63, a @ ..63, b, c, ref bits @ ..] => (a << 12 | b << 6 | c, bits),
        [small @ ..63, ref bits @ ..] => (small, bits),
        _ => (0, &[][..]),
    };
    let pairs = vertices as u64 * (vertices as u64).saturating_sub(1) / 2;
    if vertices == 0 || bits.len() as u64 != pairs.div_ceil(6) {
        return Err(Error::of(
            Syntax,
            "this is no list of edges, and as graph6 it has the wrong length",
        ));
    }
    let pairs = (0..vertices as u32).flat_map(|to| (0..to).map(move |from| [from, to]));
    let edges = pairs.enumerate().filter(|(at, _)| bits[at / 6] >> (5 - at % 6) & 1 == 1);
    Ok(Graph { edges: edges.map(|(_, edge)| edge).collect(), vertices, remarks: Vec::new() })
}
