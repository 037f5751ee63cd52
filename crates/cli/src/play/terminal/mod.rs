//! Takes over the terminal, and gives it back however the game ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;
use std::thread;

use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, MouseEventKind,
};
use ratatui::crossterm::execute;
use ratatui::crossterm::style::ResetColor;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};

use super::message::Message;

/// A whole frame goes out in one write, so that it never shows half drawn.
const FRAME_BYTES: usize = 1 << 18;
pub(super) const HUNG_UP: u8 = 129;
const PANICKED: i32 = 101;

pub(super) struct Terminal {
    /// Never dropped, as that would panic once the terminal has gone.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    _restore: Restore,
}

impl Terminal {
    /// From here on, keys, clicks and signals arrive through `sender`.
    pub(super) fn open(sender: Sender<Message>) -> io::Result<Self> {
        forward_signals(sender.clone())?;
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            drop(Restore);
            report(panic);
            // The other threads must not go on drawing.
            std::process::exit(PANICKED);
        }));
        terminal::enable_raw_mode()?;
        let restore = Restore;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let screen = ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(output))?);
        thread::Builder::new().spawn(move || {
            let forward = |event| is_idle(&event) || sender.send(Message::Event(event)).is_ok();
            while event::read().is_ok_and(forward) {}
            let _ = sender.send(Message::Stop(HUNG_UP));
        })?;
        Ok(Self { screen, _restore: restore })
    }

    pub(super) fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.screen.draw(|frame| draw(frame.buffer_mut())).map(drop)
    }
}

/// A pointer that only passes over the window must not cost a frame.
fn is_idle(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse) if !matches!(mouse.kind, MouseEventKind::Down(_)))
}

struct Restore;

impl Drop for Restore {
    /// Failure means that the terminal has gone, and with it anyone to tell.
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), DisableMouseCapture, ResetColor, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let forward = move || {
        signals.forever().try_for_each(|signal| sender.send(Message::Stop(128 + signal as u8)).ok())
    };
    thread::Builder::new().spawn(forward).map(drop)
}

/// Elsewhere Ctrl-C is a key, and a console that closes needs no restoring.
#[cfg(not(unix))]
fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, unix))]
mod tests;
