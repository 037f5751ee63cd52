//! The loop: wait for a message, let the screen act on it, draw.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};
use tilewise::Puzzle;
use tilewise::game::Profile;

use super::draw::{Page, Theme, help};
use super::input::Input;
use super::screens::{Editing, Menu, Playing};
use super::store::Store;
use super::terminal::Terminal;
use super::thinker::{Finding, Thinker};
use crate::console::Status;

pub(super) enum Message {
    Event(Event),
    /// What the job with this number found.
    Found(u64, Finding),
    /// Leave with this exit status.
    Stop(u8),
}

/// What all screens share.
pub(super) struct Context {
    pub(super) store: Store,
    pub(super) profile: Profile,
    pub(super) thinker: Thinker,
}

impl Context {
    pub(super) fn new(thinker: Thinker) -> Self {
        let mut store = Store::open();
        Self { profile: store.profile(), store, thinker }
    }

    /// Changes the profile on disk, or failing that in memory.
    pub(super) fn update_profile(&mut self, mut change: impl FnMut(&mut Profile)) {
        match self.store.update(&mut change) {
            Some(profile) => self.profile = profile,
            None => change(&mut self.profile),
        }
    }
}

pub(super) enum Screen {
    Menu(Menu),
    Playing(Box<Playing>),
    Editing(Box<Editing>),
}

pub(super) struct App {
    screen: Screen,
    context: Context,
    theme: Theme,
    shows_help: bool,
    /// What a click means in each part of the last frame; later parts lie on top.
    targets: Vec<(Rect, Input)>,
}

impl App {
    pub(super) fn new(screen: Screen, context: Context) -> Self {
        Self { screen, context, theme: Theme::detect(), shows_help: false, targets: Vec::new() }
    }

    pub(super) fn run(
        &mut self,
        terminal: &mut Terminal,
        messages: &Receiver<Message>,
    ) -> io::Result<u8> {
        loop {
            // Saving comes first, so that whatever has been seen survives a kill.
            let alarm = self.settle();
            terminal.draw(|buffer| self.draw(buffer))?;
            let mut message = match alarm {
                Some(delay) => messages.recv_timeout(delay).ok(),
                None => Some(messages.recv().map_err(io::Error::other)?),
            };
            while let Some(current) = message {
                // A click refers to what is on the screen, so the frame after it cannot be skipped.
                let is_click = matches!(current, Message::Event(Event::Mouse(_)));
                if let Some(status) = self.handle(current) {
                    return Ok(status);
                }
                message = if is_click { None } else { messages.try_recv().ok() };
            }
        }
    }

    /// Saves, and returns the board that was last on the screen.
    pub(super) fn close(mut self) -> Option<Puzzle> {
        self.leave();
        match self.screen {
            Screen::Menu(_) => None,
            Screen::Playing(playing) => Some(playing.game().start().clone()),
            Screen::Editing(editing) => Some(editing.puzzle().clone()),
        }
    }

    fn leave(&mut self) {
        if let Screen::Playing(playing) = &mut self.screen {
            playing.leave(&mut self.context);
        }
    }

    /// Brings the screen up to date, and says when it next changes by itself.
    fn settle(&mut self) -> Option<Duration> {
        match &mut self.screen {
            Screen::Playing(playing) => playing.settle(&mut self.context),
            _ => None,
        }
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let mut page = Page::new(buffer, self.theme, self.context.store.trouble.as_deref());
        if page.is_large_enough() {
            match &mut self.screen {
                Screen::Menu(menu) => menu.draw(&mut page, &self.context.profile),
                Screen::Playing(playing) => playing.draw(&mut page, &self.context.profile),
                Screen::Editing(editing) => editing.draw(&mut page),
            }
            if self.shows_help {
                help::draw(&mut page, &self.screen, &self.context.profile);
            }
        }
        self.targets = page.into_targets();
    }

    /// Returns an exit status if the game ends.
    fn handle(&mut self, message: Message) -> Option<u8> {
        let next = match message {
            Message::Stop(status) => return Some(status),
            Message::Found(job, finding) => match &mut self.screen {
                Screen::Playing(playing) => playing.hear(job, finding, &mut self.context),
                Screen::Editing(editing) => editing.hear(job, finding),
                Screen::Menu(_) => None,
            },
            Message::Event(event) => match self.input_of(&event)? {
                Input::Interrupt => return Some(Status::Interrupted as u8),
                Input::Char('q') => return Some(Status::Success as u8),
                input => self.act(input),
            },
        };
        self.screen = next?;
        None
    }

    fn input_of(&self, event: &Event) -> Option<Input> {
        let mouse = match *event {
            Event::Key(key) => return Input::of_key(key),
            Event::Mouse(mouse) => mouse,
            _ => return None,
        };
        let MouseEventKind::Down(button) = mouse.kind else { return None };
        let point = Position::new(mouse.column, mouse.row);
        match (self.targets.iter().rfind(|(area, _)| area.contains(point))?.1, button) {
            (Input::Cell(place), MouseButton::Right) => Some(Input::OtherCell(place)),
            (input, MouseButton::Left) => Some(input),
            _ => None,
        }
    }

    fn act(&mut self, input: Input) -> Option<Screen> {
        let context = &mut self.context;
        context.store.trouble = None;
        if std::mem::take(&mut self.shows_help) {
            return None;
        }
        match &mut self.screen {
            _ if input == Input::Char('?') => {
                self.shows_help = true;
                None
            }
            Screen::Menu(menu) => menu.act(input, context),
            Screen::Playing(playing) => playing.act(input, context),
            Screen::Editing(editing) => editing.act(input, context),
        }
    }
}
