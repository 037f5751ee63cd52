//! Facts about whole puzzles, and bar charts, in text.

use super::canvas::{Block, Canvas, Ink, Line};
use super::words::{self, counted, grouped, referral};
use super::{Text, flip::counts, flip::fits_grid, flip::title};
use crate::base::printable;
use crate::{flip, slide};

const DISTANCE: &str = "Distance to the goal:";
const LONGEST_BAR: u64 = 40;
const MOST_QUIET_PATTERNS: usize = 16;
/// A longer number is given as a power of ten.
const MOST_DIGITS: usize = 30;

impl Text<'_> {
    /// A bar chart of labelled counts, after an empty line.
    #[doc(hidden)]
    pub fn bars(&self, counts: &[(String, u64)]) -> String {
        let mut canvas = Canvas::new(self);
        canvas.picture([chart(counts)]);
        canvas.finish()
    }

    /// How many boards a slide puzzle has, and how far they lie from the goal.
    pub fn slide_analysis(&self, puzzle: &slide::Puzzle, analysis: &slide::Analysis) -> String {
        let mut canvas = Canvas::headed(self, words::rules(&puzzle.clone().into()));
        canvas.fact("Solvable boards:", &boards(analysis));
        if puzzle.goal_tiles().contains(&slide::Puzzle::ANY) {
            canvas.say("Tiles that the goal leaves free count as alike.");
        }
        match (analysis.depths(), analysis.shortfall()) {
            (Some(counts), _) => depths(&mut canvas, counts, "move"),
            (None, Some(why)) => {
                canvas.paragraph(Ink::Doubt, "Unfinished:", &why.message().worded(self.wording))
            }
            (None, None) if !puzzle.is_ordinary() => canvas.say(&format!(
                "The boards at each distance are counted for up to {} arrangements.",
                grouped(&slide::Analysis::MOST_ARRANGEMENTS.to_string())
            )),
            (None, None) => canvas.say(&format!(
                "The boards at each distance are counted for up to {} cells.",
                slide::Analysis::MOST_CELLS_WITH_DEPTHS
            )),
        }
        canvas.finish()
    }

    /// Which share of a flip puzzle's boards can be solved, and in how many ways and presses.
    pub fn flip_analysis(&self, analysis: &flip::Analysis) -> String {
        let mut canvas = Canvas::headed(self, words::analysed_rules(analysis));
        if let Some(nullity) = analysis.nullity() {
            canvas.fact("Nullity:", &nullity.to_string());
        }
        if let Some(odds) = analysis.odds() {
            let all = analysis.solvable_boards().map(|all| grouped(&all.to_string()));
            let all = all.map_or(String::new(), |all| format!(", which makes {all}"));
            canvas.fact("Solvable boards:", &(share(odds) + &all));
        }
        if let Some(counts) = analysis.depths() {
            depths(&mut canvas, counts, "press");
        } else if let Some(worst) = analysis.worst_case() {
            canvas.fact(DISTANCE, &format!("at most {}", counted(worst, "press")));
        }
        self.quiet_patterns(&mut canvas, analysis);
        if let Some(why) = analysis.shortfall() {
            canvas.paragraph(Ink::Doubt, "Unfinished:", &why.message().worded(self.wording));
        }
        canvas.finish()
    }

    fn quiet_patterns(&self, canvas: &mut Canvas, analysis: &flip::Analysis) {
        const LEAD: &str = "Quiet patterns:";
        let patterns = match analysis.quiet_patterns() {
            Some([]) => return canvas.fact(LEAD, "none."),
            Some(patterns) if fits_grid(self.width, patterns[0].size(), 1) => patterns,
            Some(_) => {
                return canvas.fact(LEAD, &referral("too large to draw", &["json"], self.wording));
            }
            None if analysis.shortfall().is_some() => return,
            None => return canvas.fact(LEAD, "too large to list."),
        };
        canvas.fact(LEAD, "these presses, and every sum of them, change nothing.");
        let draw = |(pattern, number): (&flip::Grid, usize)| {
            let outline = analysis.outline.as_deref();
            let is_hole =
                |row, column| outline.is_some_and(|it| !it.covers(pattern.size(), (row, column)));
            counts(pattern, outline, is_hole)
                .titled(title(pattern.size(), &format!("Pattern {number}")))
        };
        canvas.picture(patterns.iter().zip(1..=MOST_QUIET_PATTERNS).map(draw));
        if patterns.len() > MOST_QUIET_PATTERNS {
            canvas.refer(&format!("There are {} in all", patterns.len()), &["json"]);
        }
    }
}

pub(in crate::output) fn boards(analysis: &slide::Analysis) -> String {
    match (analysis.boards(), analysis.boards_log10()) {
        (Some(digits), _) if digits.len() <= MOST_DIGITS => grouped(digits),
        (_, log) if log.is_nan() => "not known".to_owned(),
        (_, log) => format!("about {:.2} x 10^{}", 10_f64.powf(log.fract()), log.trunc()),
    }
}

/// One board in the product of these prime powers.
pub(in crate::output) fn share(odds: &[(u16, u64)]) -> String {
    let odds = || odds.iter().filter(|&&(_, power)| power > 0);
    let product = odds().try_fold(1_u64, |product, &(prime, power)| {
        product.checked_mul(u64::from(prime).checked_pow(power.try_into().ok()?)?)
    });
    match product {
        Some(1) => "all".to_owned(),
        Some(product) => format!("1 in {}", grouped(&product.to_string())),
        None => {
            let powers: Vec<_> = odds().map(|(prime, power)| format!("{prime}^{power}")).collect();
            format!("1 in {}", powers.join(" x "))
        }
    }
}

fn depths(canvas: &mut Canvas, counts: &[u64], noun: &str) {
    let all: f64 = counts.iter().map(|&count| count as f64).sum();
    let sum: f64 =
        counts.iter().zip(0..).map(|(&count, depth)| count as f64 * f64::from(depth)).sum();
    let worst = counted(counts.len().saturating_sub(1) as u64, noun);
    let mean = sum / all;
    canvas.fact(DISTANCE, &format!("at most {worst}, {mean:.2} on average"));
    let rows: Vec<_> =
        counts.iter().zip(0..).map(|(&count, depth)| (format!("{depth}"), count)).collect();
    canvas.picture([chart(&rows).titled(Line::of(Ink::Faint, "Boards at each distance"))]);
}

fn chart(counts: &[(String, u64)]) -> Block {
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let label_width = counts.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0) + 2;
    let count_width = grouped(&most.to_string()).len();
    let line = |(label, count): &(String, u64)| {
        let mut line = Line::of(Ink::Faint, format!("{:>label_width$}", printable(label)));
        line.push(Ink::Plain, format!("  {:>count_width$}  ", grouped(&count.to_string())));
        let length = *count as f64 / most.max(1) as f64 * LONGEST_BAR.min(most) as f64;
        line.push(Ink::Action, "█".repeat(length.round() as usize));
        line
    };
    Block(counts.iter().map(line).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_too_small_for_a_number_is_given_in_powers() {
        assert_eq!(share(&[(2, 0)]), "all");
        assert_eq!(share(&[(2, 10), (3, 1)]), "1 in 3,072");
        assert_eq!(share(&[(2, 64), (3, 0), (5, 2)]), "1 in 2^64 x 5^2");
    }
}
