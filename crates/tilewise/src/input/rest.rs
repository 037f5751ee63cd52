//! Applies the goal and the wiring to a board that has been read.

use super::choose::{Whole, choose};
use super::merge::{Layer, Settings, unused};
use super::{flip, slide};
use crate::base::ErrorKind::{Setting, Syntax};
use crate::base::{Error, Message, Remedy, Result, Size};
use crate::flip::{Builder, Shape};
use crate::notations::reading::{Board, Content, Goal, Hints, Reading, Readings, Wiring};
use crate::notations::stream::{Piece, only_piece};
use crate::notations::{offer, text};
use crate::puzzle::Family;

/// Gives `read` the readings of a goal.
pub(super) fn with_goal<T>(
    goal: &Board,
    hints: &Hints,
    read: impl FnOnce(Readings<'_>) -> Result<T>,
) -> Result<T> {
    let hints = Hints { from: None, ..hints.clone() };
    let result = match offer::of_board(goal, &hints) {
        Ok(readings) => read(readings),
        Err(text) => only_piece(text.as_bytes(), &hints).and_then(|(_, piece)| match piece {
            Piece::Text(block) => read(offer::of_block(&block, &hints)),
            Piece::Image(grid) => read(vec![Ok(grid.into())]),
            _ => Err(Error::of(Syntax, "a request is not a board")),
        }),
    };
    result.map_err(|error| text::inside("the goal", error))
}

/// Applies the settings to a board that has been read.
pub(super) struct Rest<'s> {
    pub(super) settings: &'s Settings<'s>,
    pub(super) buttons: Option<Vec<Vec<u32>>>,
    /// Whether a goal is a whole board of the other family.
    pub(super) is_for_other: fn(&Settings, &Board, Family) -> bool,
    pub(super) remarks: &'s mut Vec<Message>,
}

impl Rest<'_> {
    /// The strongest goal that is for `family`, as `named` or `board` reads it. In a batch that may
    /// be mixed, a flag's goal is passed over if it is a whole board of the other family.
    fn goal<T: PartialEq + Default>(
        &mut self,
        (family, size): (Family, Size),
        named: impl Fn(&Goal) -> Option<T>,
        board: impl Fn(Content<'_>) -> Result<T>,
    ) -> Result<T> {
        let settings = self.settings;
        for (layer, goal) in settings.goals {
            let goal = match goal {
                Some(Goal::Board(goal)) => {
                    // The board settles whether a goal's `11` is one cell or two.
                    let sizes = Vec::from_iter((settings.states > Some(10)).then_some(size));
                    let hints = Hints { sizes, tiles: Vec::new(), ..settings.hints() };
                    let check = |reading: Reading<'_>| {
                        Ok(Whole { board: board(reading.content)?, size, notes: reading.notes })
                    };
                    match with_goal(goal, &hints, |readings| choose(readings, &[], check)) {
                        Ok(whole) => Some(whole.board),
                        Err(_)
                            if layer == Layer::Flags
                                && (self.is_for_other)(settings, goal, family) =>
                        {
                            self.remarks.push(unused(
                                "goal",
                                &format!("it is no {family} board"),
                                "for boards of its own kind",
                            ));
                            None
                        }
                        Err(error) => return Err(error),
                    }
                }
                goal => goal.and_then(&named),
            };
            let Some(goal) = goal else { continue };
            if matches!(settings.goals[2], (Layer::Notation, _)) && layer != Layer::Notation {
                self.remarks
                    .push(Message::new("the goal beside the board is unused, as another is given"));
            }
            return Ok(goal);
        }
        Ok(T::default())
    }

    pub(super) fn slide_goal(&mut self, size: Size) -> Result<crate::slide::Goal> {
        let named =
            |goal: &Goal| if let Goal::Slide(goal) = goal { Some(goal.clone()) } else { None };
        let blank = self.settings.blank;
        self.goal((Family::Slide, size), named, |content| slide::goal(content, size, blank))
    }

    /// Refuses to judge a board of a game that is wired anew, until all its buttons are given.
    pub(super) fn check_wired(&self) -> Result<()> {
        let (Some(preset), names @ [first, ..]) =
            (self.settings.preset, self.settings.button_names())
        else {
            return Ok(());
        };
        let buttons = match self.settings.wiring {
            Some(Wiring::Rule(_)) => return Ok(()),
            Some(Wiring::Buttons(buttons)) => &self.buttons.as_ref().unwrap_or(buttons)[..],
            None => &[],
        };
        let (name, all, last) = (&preset.name, names.len(), names[names.len() - 1]);
        let known = buttons.iter().filter(|cells| !cells.is_empty()).count();
        let cause = match (known, buttons.len()) {
            counts if counts == (all, all) => return Ok(()),
            (0, _) => format!("{name} is wired anew for each board"),
            (_, given) if given > all => format!("{name} has {all} buttons, not {given}"),
            _ => format!("{name} has {all} buttons, not {known}"),
        };
        let purpose = format!("with the cells that each of {first} to {last} changes");
        Err(Error::of(Setting, cause).with_remedy(Remedy::give("buttons").purpose(purpose)))
    }

    pub(super) fn wire(
        &mut self,
        builder: Builder,
        size: Size,
        (mut holes, shape): (Vec<u32>, Option<Shape>),
        marks: &[char],
    ) -> Result<Builder> {
        let settings = self.settings;
        let shape = match (settings.graph, shape) {
            (Some(_), Some(_)) => {
                return Err(Error::of(Setting, "give a layout or edges, not both"));
            }
            (Some(graph), None) => {
                self.remarks.extend(graph.remarks.iter().map(Message::new));
                Some(Shape::Graph(graph.edges.clone()))
            }
            (None, shape) => shape.map(|shape| shape.checked(size)).transpose()?,
        };
        holes.extend(flip::outside(shape.as_ref(), size));
        holes.sort_unstable();
        let named =
            |goal: &Goal| if let Goal::Flip(goal) = goal { Some(goal.clone()) } else { None };
        let board = |content: Content<'_>| {
            flip::goal(content, settings, size, (&holes, shape.as_ref()), marks)
        };
        let goal = self.goal((Family::Flip, size), named, board)?;
        let builder =
            builder.states(settings.states.unwrap_or(2)).holes(holes).shape(shape).goal(goal);
        let buttons = match settings.wiring {
            Some(Wiring::Buttons(buttons)) => {
                self.buttons.take().unwrap_or_else(|| buttons.clone())
            }
            Some(Wiring::Rule(rule)) => return Ok(builder.rule(*rule).wrap(settings.wrap)),
            None if settings.button_names().is_empty() => return Ok(builder.wrap(settings.wrap)),
            None => vec![Vec::new(); settings.button_names().len()],
        };
        if settings.wrap {
            self.remarks.push(unused("wrap", "edges mean nothing to buttons", "with a rule"));
        }
        flip::check_buttons(&buttons, settings.states)?;
        Ok(builder.buttons(buttons))
    }
}
