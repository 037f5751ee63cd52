//! The colours, and what becomes of them on a terminal that has fewer.

use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rgb(u8, u8, u8);

impl Rgb {
    /// Goes `percent` of the way to `other`.
    pub(super) fn mix(self, other: Self, percent: u16) -> Self {
        let mix =
            |a: u8, b: u8| ((u16::from(a) * (100 - percent) + u16::from(b) * percent) / 100) as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// The same hue, dark enough for white text and for a bright one to stand out beside it.
    pub(super) fn deepened(self) -> Self {
        let grey = u16::from(self.0.min(self.1).min(self.2)) * 42 / 100;
        let deepen = |channel: u8| ((u16::from(channel) - grey) * 68 / 100) as u8;
        Self(deepen(self.0), deepen(self.1), deepen(self.2))
    }

    /// The colour in which text on this one reads best.
    pub(super) fn contrast(self) -> Self {
        let light = 3 * u32::from(self.0) + 6 * u32::from(self.1) + u32::from(self.2);
        if light > 1350 { NIGHT } else { WHITE }
    }

    /// The nearest of xterm's colour cube and grey ramp.
    fn indexed(self) -> u8 {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let nearest = |value: u8| {
            (0..6).min_by_key(|&n| LEVELS[usize::from(n)].abs_diff(value)).unwrap_or(0_u8)
        };
        let channels = [self.0, self.1, self.2];
        let [r, g, b] = channels.map(nearest);
        let mean = channels.into_iter().map(u16::from).sum::<u16>() / 3;
        let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
        let error = |shown: [u8; 3]| -> u32 {
            shown.into_iter().zip(channels).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let is_grey = error([8 + 10 * grey; 3]) < error([r, g, b].map(|n| LEVELS[usize::from(n)]));
        if is_grey { 232 + grey } else { 16 + 36 * r + 6 * g + b }
    }
}

pub(super) const NIGHT: Rgb = Rgb(18, 20, 28);
pub(super) const TRAY: Rgb = Rgb(31, 35, 48);
pub(super) const UNLIT: Rgb = Rgb(58, 65, 88);
pub(super) const WHITE: Rgb = Rgb(244, 246, 252);
pub(super) const AMBER: Rgb = Rgb(255, 203, 92);
pub(super) const MINT: Rgb = Rgb(96, 230, 170);
const GREY: Rgb = Rgb(139, 148, 174);
const SILVER: Rgb = Rgb(205, 211, 228);
pub(super) const CORAL: Rgb = Rgb(255, 133, 120);
const SKY: Rgb = Rgb(112, 190, 255);

/// The colour of `step` out of `steps`, along a band from warm to cool.
pub(super) fn hue(step: usize, steps: usize) -> Rgb {
    const BAND: [Rgb; 5] = [Rgb(255, 138, 128), AMBER, Rgb(110, 220, 190), SKY, Rgb(190, 160, 255)];
    let along = if steps <= BAND.len() { step * 100 } else { step * 400 / (steps - 1) };
    BAND[along / 100].mix(BAND[(along / 100 + 1).min(4)], (along % 100) as u16)
}

/// The colour of a flip cell: dark, then amber, then the other hues.
pub(super) fn light(state: u8, states: u16) -> Rgb {
    const FEW: [Rgb; 6] =
        [UNLIT, AMBER, SKY, Rgb(255, 138, 168), Rgb(110, 220, 190), Rgb(190, 160, 255)];
    match state {
        _ if usize::from(states) <= FEW.len() => FEW[usize::from(state)],
        0 => UNLIT,
        _ => hue(usize::from(state) - 1, usize::from(states) - 1),
    }
}

/// The role of a piece of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum Ink {
    Plain,
    Faint,
    Strong,
    Accent,
    Good,
    Bad,
    /// On a bar, as the chosen line of a list is.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::play) enum Theme {
    TrueColour,
    Indexed,
    NoColour,
}

impl Theme {
    pub(in crate::play) fn detect() -> Self {
        let setting = |name| std::env::var(name).unwrap_or_default();
        // The first two have sixteen colours at most, too few to tell the tiles apart.
        if setting("TERM") == "linux"
            || setting("TERM").starts_with("vt")
            || !setting("NO_COLOR").is_empty()
        {
            Self::NoColour
        } else if cfg!(windows) || matches!(setting("COLORTERM").as_str(), "truecolor" | "24bit") {
            Self::TrueColour
        } else {
            Self::Indexed
        }
    }

    pub(super) fn colour(self, rgb: Rgb) -> Color {
        match self {
            Self::TrueColour => Color::Rgb(rgb.0, rgb.1, rgb.2),
            Self::Indexed => Color::Indexed(rgb.indexed()),
            Self::NoColour => Color::Reset,
        }
    }

    pub(super) fn style(self, ink: Ink) -> Style {
        let (colour, weight) = match ink {
            Ink::Plain => (SILVER, Modifier::empty()),
            Ink::Faint => (GREY, Modifier::empty()),
            Ink::Strong | Ink::Chosen => (WHITE, Modifier::BOLD),
            Ink::Accent => (AMBER, Modifier::BOLD),
            Ink::Good => (MINT, Modifier::BOLD),
            Ink::Bad => (CORAL, Modifier::empty()),
        };
        let style = Style::new().fg(self.colour(colour)).add_modifier(weight);
        match (ink, self) {
            (Ink::Chosen, Self::NoColour) => style.add_modifier(Modifier::REVERSED),
            (Ink::Chosen, _) => style.bg(self.colour(UNLIT)),
            _ => style,
        }
    }
}
