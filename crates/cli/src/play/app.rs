//! The loop: wait for a message, let the screen act on it, draw.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};
use tilewise::Puzzle;
use tilewise::game::Game;

use super::context::Context;
use super::draw::help::{self, Topic};
use super::draw::{Page, Theme, times, words};
use super::input::Input;
use super::message::Message;
use super::screens::{Editing, Menu, Next, Playing};
use super::terminal::Terminal;
use crate::console::Status;
use crate::console::output::FLAGS;

enum Screen {
    Menu(Menu),
    Playing(Box<Playing>),
    Editing(Box<Editing>),
}

impl Screen {
    fn open(next: Next, context: &mut Context) -> Self {
        match next {
            Next::Menu => Self::Menu(Menu::new(context)),
            Next::Play(slot, game) => Self::Playing(Box::new(Playing::new(slot, *game, context))),
            Next::Edit(editor, name) => {
                Self::Editing(Box::new(Editing::new(*editor, name, context)))
            }
        }
    }
}

pub(super) struct App {
    screen: Screen,
    context: Context,
    theme: Theme,
    /// What was assumed in reading the board, shown until the first key.
    remarks: Option<String>,
    shows_help: bool,
    /// A game of the kind whose times are on show.
    times: Option<Game>,
    /// What a click means in each part of the last frame; later parts lie on top.
    targets: Vec<(Rect, Input)>,
}

impl App {
    pub(super) fn new(first: Next, remarks: &[tilewise::Message], mut context: Context) -> Self {
        let screen = Screen::open(first, &mut context);
        let remarks = remarks.iter().map(|remark| words::sentence(&remark.worded(FLAGS)));
        let remarks = remarks.reduce(|all, next| format!("{all} {next}"));
        Self {
            screen,
            context,
            remarks,
            theme: Theme::detect(),
            shows_help: false,
            times: None,
            targets: Vec::new(),
        }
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
        match self.screen {
            Screen::Menu(_) => None,
            Screen::Playing(mut playing) => {
                playing.leave(&mut self.context);
                Some(playing.game().start().clone())
            }
            Screen::Editing(editing) => Some(editing.puzzle().clone()),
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
        let warning = self.context.store.trouble.as_deref().or(self.remarks.as_deref());
        let mut page = Page::new(buffer, self.theme, warning);
        if page.is_large_enough() {
            match &mut self.screen {
                Screen::Menu(menu) => menu.draw(&mut page, &self.context.profile),
                Screen::Playing(playing) => playing.draw(&mut page, &self.context.profile),
                Screen::Editing(editing) => editing.draw(&mut page),
            }
            if let Some(game) = &self.times {
                times::draw(&mut page, game, &self.context.profile);
            }
            if self.shows_help {
                let topic = match &self.screen {
                    Screen::Menu(_) => Topic::Menu,
                    Screen::Playing(playing) => Topic::Game(playing.game().board()),
                    Screen::Editing(editing) => Topic::Editor(editing.puzzle()),
                };
                help::draw(&mut page, topic, &self.context.profile);
            }
        }
        self.targets = page.into_targets();
    }

    /// Returns an exit status if the game ends.
    fn handle(&mut self, message: Message) -> Option<u8> {
        let next = match message {
            Message::Stop(status) => return Some(status),
            Message::Reply(job, reply) => match &mut self.screen {
                Screen::Playing(playing) => playing.hear(job, *reply, &self.context),
                Screen::Editing(editing) => editing.hear(job, *reply),
                Screen::Menu(_) => None,
            },
            Message::Event(event) => match self.input_of(&event)? {
                Input::Interrupt => return Some(Status::Interrupted as u8),
                Input::Char('q') => return Some(Status::Success as u8),
                input => self.act(input),
            },
        };
        self.screen = Screen::open(next?, &mut self.context);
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

    fn act(&mut self, input: Input) -> Option<Next> {
        let context = &mut self.context;
        (context.store.trouble, self.remarks) = (None, None);
        if std::mem::take(&mut self.shows_help) || self.times.take().is_some() {
            return None;
        }
        match &mut self.screen {
            _ if input == Input::Char('?') => {
                self.shows_help = true;
                None
            }
            Screen::Menu(menu) if input == Input::Char('t') => {
                self.times = menu.game();
                None
            }
            Screen::Playing(playing) if input == Input::Char('t') => {
                self.times = Some(playing.game().clone());
                None
            }
            Screen::Menu(menu) => menu.act(input, context),
            Screen::Playing(playing) => playing.act(input, context),
            Screen::Editing(editing) => editing.act(input, context),
        }
    }
}
