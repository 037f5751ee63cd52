//! Precedence: a request's key, then a flag, then a preset's key, then what the notation implies.

use super::keys::{Kind, Preset, Request};
use crate::base::ErrorKind::{Setting, Shape};
use crate::base::{Error, Message, Remedy, Result, Size};
use crate::flip::Layout;
use crate::notations::cells::Cell;
use crate::notations::graph::Graph;
use crate::notations::reading::{Board, Goal, Hints, Rules, Wiring};
use crate::notations::stated::Stated;
use crate::notations::{Moves, MovesAs, Notation, tiles};
use crate::puzzle::Family;
use crate::slide::Metric;

/// Who gave a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Request,
    Flags,
    Preset,
    Notation,
}

/// The strongest value of each setting for one board.
pub(super) struct Settings<'a> {
    pub(super) preset: Option<&'a Preset>,
    /// The family that is named, or else that the request's own keys are for. Flags imply none,
    /// as a batch may hold both.
    pub(super) family: Option<Family>,
    pub(super) board: Option<&'a Board>,
    /// The sizes that the board may have, the usual one first; none if any will do.
    pub(super) sizes: &'a [Size],
    pub(super) size_layer: Layer,
    /// The board is a request's own, not a text that the flags describe.
    pub(super) is_own_board: bool,
    /// Strongest first, as a flag's goal may be for the other family.
    pub(super) goals: [(Layer, Option<&'a Goal>); 4],
    pub(super) wiring: Option<&'a Wiring>,
    pub(super) wrap: bool,
    pub(super) layout: Layout,
    pub(super) graph: Option<&'a Graph>,
    pub(super) states: Option<u16>,
    pub(super) first_state: u32,
    pub(super) metric: Metric,
    pub(super) lit: Option<char>,
    pub(super) blank: Option<Cell>,
    pub(super) from: Option<Notation>,
    pub(super) solution: Option<&'a Moves>,
    pub(super) moves_as: Option<MovesAs>,
}

/// Merges the four layers. A notation is not known until it has been read with the other three.
pub(super) fn merge<'a>(own: &'a Request, flags: &'a Request, implied: &'a Rules) -> Settings<'a> {
    let (preset, named) = match own.puzzle.as_ref().or(flags.puzzle.as_ref()) {
        Some(Kind::Preset(preset, _)) => (Some(&**preset), Some(preset.family)),
        Some(Kind::Family(family)) => (None, Some(*family)),
        None => (None, None),
    };
    let usual = preset.map_or(const { &Request::EMPTY }, |preset| &preset.request);
    let (requests, rules) =
        ([own, flags, usual], [&own.rules, &flags.rules, &usual.rules, implied]);
    let (sizes, size_layer) = match (&own.size, &flags.size) {
        (Some(size), _) => (std::slice::from_ref(size), Layer::Request),
        (_, Some(size)) => (std::slice::from_ref(size), Layer::Flags),
        _ => (preset.map_or(&[][..], |preset| &preset.sizes), Layer::Preset),
    };
    let layers = [Layer::Request, Layer::Flags, Layer::Preset, Layer::Notation];
    let mut goals = std::array::from_fn(|at| (layers[at], rules[at].goal.as_ref()));
    // A goal that someone wrote beside the board is no mere default.
    if matches!(implied.goal, Some(Goal::Board(_))) {
        goals.swap(2, 3);
    }
    let is_implied = |&family: &Family| own.keys_for(family).next().is_some();
    Settings {
        preset,
        family: named.or_else(|| [Family::Flip, Family::Slide].into_iter().find(is_implied)),
        board: requests.iter().find_map(|request| request.board.as_ref()),
        sizes,
        size_layer,
        is_own_board: own.board.is_some(),
        goals,
        wiring: rules.iter().find_map(|rules| rules.wiring.as_ref()),
        wrap: rules.iter().find_map(|rules| rules.wrap).unwrap_or(false),
        layout: rules.iter().find_map(|rules| rules.layout).unwrap_or_default(),
        graph: rules.iter().find_map(|rules| rules.graph.as_deref()),
        states: rules.iter().find_map(|rules| rules.states),
        first_state: requests.iter().find_map(|request| request.first_state).unwrap_or(0),
        metric: rules.iter().find_map(|rules| rules.metric).unwrap_or_default(),
        lit: requests.iter().find_map(|request| request.lit),
        blank: requests.iter().find_map(|request| request.blank),
        from: requests.iter().find_map(|request| request.from),
        solution: requests.iter().find_map(|request| request.solution.as_ref()),
        moves_as: requests.iter().find_map(|request| request.moves_as),
    }
}

/// The remark that a setting was given in vain.
pub(super) fn unused(key: &'static str, why: &str, when: &str) -> Message {
    Message::new(format!("{key} is unused, as {why}"))
        .with_remedy(Remedy::give(key).purpose(format!("only {when}")))
}

/// The remarks on flags that are for the other family, or that a request's own keys overrule.
pub(super) fn unused_flags(own: &Request, flags: &Request, family: Family) -> Vec<Message> {
    fn differ<T: PartialEq>(own: &Option<T>, flag: &Option<T>) -> bool {
        own.is_some() && flag.is_some() && own != flag
    }
    if flags.rules.is_none()
        && matches!(
            flags,
            Request { puzzle: None, size: None, lit: None, blank: None, first_state: None, .. }
        )
    {
        return Vec::new();
    }
    let other = if family == Family::Flip { Family::Slide } else { Family::Flip };
    let for_other = |key| {
        let (why, when) = match key {
            "goal" => {
                (format!("it is a {other} board's"), format!("what a {family} board can reach"))
            }
            _ => (format!("this is a {family} board"), format!("for {other} boards")),
        };
        unused(key, &why, &when)
    };
    let mut remarks: Vec<_> = flags.keys_for(other).map(for_other).collect();
    let (ours, theirs) = (&own.rules, &flags.rules);
    let is_preset = matches!(flags.puzzle, Some(Kind::Preset(..)));
    let overruled = [
        (
            "puzzle",
            is_preset
                && differ(
                    &own.puzzle.as_ref().map(Kind::name),
                    &flags.puzzle.as_ref().map(Kind::name),
                ),
        ),
        ("size", differ(&own.size, &flags.size)),
        ("goal", differ(&ours.goal, &theirs.goal)),
        (flags.wiring_key(), differ(&ours.wiring, &theirs.wiring)),
        ("layout", differ(&ours.layout, &theirs.layout)),
        ("edges", differ(&ours.graph, &theirs.graph)),
        ("wrap", differ(&ours.wrap, &theirs.wrap)),
        ("states", differ(&ours.states, &theirs.states)),
        ("metric", differ(&ours.metric, &theirs.metric)),
        ("lit", differ(&own.lit, &flags.lit)),
        ("blank", differ(&own.blank, &flags.blank)),
        ("first_state", differ(&own.first_state, &flags.first_state)),
    ];
    for (key, _) in overruled.into_iter().filter(|&(_, differs)| differs) {
        if !flags.keys_for(other).any(|told| told == key) {
            remarks.push(unused(key, "the request has its own", "for requests that have none"));
        }
    }
    remarks
}

impl Request {
    fn wiring_key(&self) -> &'static str {
        if matches!(self.rules.wiring, Some(Wiring::Buttons(_))) { "buttons" } else { "rule" }
    }

    /// The keys here that only `family` has.
    fn keys_for(&self, family: Family) -> impl Iterator<Item = &'static str> {
        let (rules, is_flip) = (&self.rules, family == Family::Flip);
        let keys = [
            (self.wiring_key(), is_flip && rules.wiring.is_some()),
            ("layout", is_flip && rules.layout.is_some_and(|layout| layout != Layout::Square)),
            ("edges", is_flip && rules.graph.is_some()),
            ("wrap", is_flip && rules.wrap == Some(true)),
            ("states", is_flip && rules.states.is_some()),
            ("lit", is_flip && self.lit.is_some()),
            ("first_state", is_flip && self.first_state.is_some()),
            ("metric", !is_flip && rules.metric.is_some()),
            ("blank", !is_flip && self.blank.is_some()),
            (
                "goal",
                matches!(
                    (&rules.goal, is_flip),
                    (Some(Goal::Flip(_)), true) | (Some(Goal::Slide(_)), false)
                ),
            ),
        ];
        keys.into_iter().filter(|&(_, is_given)| is_given).map(|(key, _)| key)
    }

    /// Refuses keys that are not for `family`.
    pub(super) fn check_keys(&self, family: Family) -> Result<()> {
        let other = if family == Family::Flip { Family::Slide } else { Family::Flip };
        let Some(key) = self.keys_for(other).next() else { return Ok(()) };
        let key = if key == "goal" { "this goal" } else { key };
        Err(Error::of(Setting, format!("only a {other} puzzle takes {key}, not a {family} one")))
    }
}

impl Settings<'_> {
    pub(super) fn has_goal_board(&self) -> bool {
        self.goals.iter().any(|(_, goal)| matches!(goal, Some(Goal::Board(_))))
    }

    /// The marks of the preset's states.
    pub(super) fn marks(&self) -> &[char] {
        self.preset.and_then(|preset| preset.marks.as_deref()).unwrap_or_default()
    }

    /// The buttons of a preset that leaves their wiring open.
    pub(super) fn button_names(&self) -> &[char] {
        self.preset.map_or(&[], |preset| &preset.button_names)
    }

    pub(super) fn hints(&self) -> Hints {
        let Self { from, family, states, first_state, layout, .. } = *self;
        // Uneven rows of several states may look like anything.
        let family = family.or((layout != Layout::Square).then_some(Family::Flip));
        let marks = self.marks().iter().copied().chain(self.lit).collect();
        let tiles = match self.goals.iter().find_map(|&(_, goal)| goal) {
            Some(Goal::Board(goal)) if family != Some(Family::Flip) => tiles::hinted_by(goal),
            _ => Vec::new(),
        };
        Hints {
            tiles,
            from,
            family,
            states,
            first_state,
            layout,
            sizes: self.sizes.to_vec(),
            marks,
        }
    }

    /// Refuses a board whose own shape is not among the sizes. A flag's size is for flat lists and
    /// text, and gives way to the rows of a request.
    pub(super) fn check_size(&self, size: Size, remarks: &mut Vec<Message>) -> Result<()> {
        let is_net = self.layout == Layout::Cube
            && self.sizes.contains(&Size::new(size.rows / 3, size.columns / 4));
        if self.sizes.is_empty() || self.sizes.contains(&size) || is_net {
            return Ok(());
        }
        if self.is_own_board && self.size_layer == Layer::Flags {
            remarks.push(unused(
                "size",
                &format!("the request's rows are {size}"),
                "for flat lists",
            ));
            return Ok(());
        }
        let sizes = crate::notations::text::joined(self.sizes, " or ");
        Err(match self.preset.filter(|_| self.size_layer == Layer::Preset) {
            Some(preset) => {
                Error::of(Shape, format!("the board is {size}, but {} is {sizes}", preset.name))
                    .with_remedy(Remedy::give("size").value(size).purpose("if that is meant"))
            }
            None => Error::of(
                Shape,
                format!("the board is {size}, but the size is given as {sizes}, rows first"),
            ),
        })
    }

    /// The remarks on what the words round a board of this `size` say in vain. `goal` was beside it.
    pub(super) fn unheeded(
        &self,
        stated: &Stated,
        goal: &Option<String>,
        size: Size,
    ) -> Vec<Message> {
        let is_given = |key: &str| match key {
            "goal" => goal.is_some() || self.goals[..2].iter().any(|(_, goal)| goal.is_some()),
            "states" => self.states.is_some(),
            "wrap" => self.wrap,
            "layout" => self.layout != Layout::Square,
            "metric" => self.metric != Metric::default(),
            _ => self.wiring.is_some(),
        };
        let unread =
            stated.settings.iter().filter(|(key, _)| !is_given(key)).map(|(key, words)| {
                Message::new(format!("{words} is not read as a setting"))
                    .with_remedy(Remedy::give(key).purpose("if it is one"))
            });
        let other = stated.size.filter(|&other| other != size && other != size.transposed());
        let other = other.map(|other| format!("the title says {other}, but the board is {size}"));
        unread.chain(other.map(Message::new)).collect()
    }

    /// The shape of a flat list of `cells`, if sizes are given.
    pub(super) fn shape(&self, cells: usize) -> Option<Size> {
        let fitting = self.sizes.iter().find(|size| size.cells() == cells);
        fitting.or(self.sizes.first().filter(|_| self.sizes.len() == 1)).copied()
    }
}
