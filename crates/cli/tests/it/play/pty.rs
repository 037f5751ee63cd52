//! A process on a pseudo-terminal of its own, and the screen that its output draws.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, open};
use rustix::process::{ioctl_tiocsctty, setsid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    pub child: Child,
    outside: File,
    inside: File,
    modes: LocalModes,
    parser: vt100::Parser,
}

impl Pty {
    /// Starts `command` in a window of 30 lines and 100 columns.
    pub fn spawn(mut command: Command) -> Self {
        let outside = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&outside).and_then(|()| unlockpt(&outside)).unwrap();
        let name = ptsname(&outside, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let inside = File::from(open(name, flags, Mode::empty()).unwrap());
        tcsetwinsize(&inside, window(30, 100)).unwrap();
        let modes = tcgetattr(&inside).unwrap().local_modes;
        let copy = || inside.try_clone().unwrap();
        command.stdin(copy()).stdout(copy()).stderr(copy());
        let own = copy();
        // SAFETY: between fork and exec this makes two system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(move || Ok(setsid().and_then(|_| ioctl_tiocsctty(&own))?)) };
        let child = command.spawn().unwrap();
        Self {
            child,
            outside,
            inside,
            modes,
            parser: vt100::Parser::new(extent(30), extent(100), 0),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.outside.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, lines: u16, columns: u16) -> &mut Self {
        self.parser.set_size(extent(lines), extent(columns));
        tcsetwinsize(&self.inside, window(lines, columns)).unwrap();
        self
    }

    /// Takes in the output until it pauses.
    fn drain(&mut self) {
        let pause = Timespec { tv_sec: 0, tv_nsec: 4_000_000 };
        let mut bytes = [0; 1 << 14];
        while poll(&mut [PollFd::new(&self.outside, PollFlags::IN)], Some(&pause)) == Ok(1) {
            let Ok(length @ 1..) = self.outside.read(&mut bytes) else { break };
            self.parser.process(&bytes[..length]);
        }
    }

    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut find: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.drain();
            if let Some(found) = find(self) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "no {what:?} in\n{}", self.screen().contents());
        }
    }

    /// Waits for `text`, however many spaces or line ends stand between its words.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.words().contains(text).then_some(()));
        self
    }

    pub fn words(&self) -> String {
        let rows: Vec<_> = self.screen().rows(0, u16::MAX).collect();
        rows.iter()
            .flat_map(|row| row.split_whitespace())
            .map(|word| word.to_owned() + " ")
            .collect()
    }

    /// Waits for the end, and checks that the terminal is as it was found.
    #[track_caller]
    pub fn ends_restored(&mut self) -> ExitStatus {
        let status = self.until("exit", |pty| pty.child.try_wait().unwrap());
        self.until("first screen", |pty| {
            let screen = pty.screen();
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            (!screen.alternate_screen() && !screen.hide_cursor() && !has_mouse).then_some(())
        });
        assert_eq!(tcgetattr(&self.outside).unwrap().local_modes, self.modes);
        status
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn extent(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap()
}

fn window(lines: u16, columns: u16) -> Winsize {
    Winsize { ws_row: lines, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }
}
