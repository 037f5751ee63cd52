//! The flags that limit the work.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use tilewise::Effort;

#[derive(Args, Default)]
#[command(next_help_heading = "Effort")]
pub(crate) struct EffortFlags {
    /// Seconds for each board; 0 gives the first solution found [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Go on until the shortest is proved; with --time-limit too, an unproved answer exits 3
    #[arg(long)]
    optimal: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Effort")]
pub(crate) struct MachineFlags {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Cap on tables and search, such as 512M or 8G [default: a quarter of the machine's, at most 2G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
}

impl EffortFlags {
    pub(crate) fn effort(&self) -> Effort {
        let effort = self.machine.effort().with_optimal(self.optimal);
        match self.time_limit {
            Some(limit) => effort.with_time_limit(limit),
            None => effort,
        }
    }
}

impl MachineFlags {
    pub(crate) fn effort(&self) -> Effort {
        let mut effort = Effort::default();
        if let Some(threads) = self.threads {
            effort = effort.with_threads(threads.get());
        }
        if let Some(bytes) = self.memory {
            effort = effort.with_memory(bytes);
        }
        effort
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds from 0 up, such as 10 or 0.5")
}

/// Reads `512M`, `1.5G`, `8GiB` or plain bytes. Every unit is a power of 1024.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit {
        "" | "B" => Some(0),
        _ => ["K", "M", "G", "T"].iter().zip(1..).find_map(|(prefix, power)| {
            matches!(unit.strip_prefix(prefix)?, "" | "B" | "IB").then_some(power)
        }),
    };
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number >= 0.0 => Ok((number * 1024_f64.powi(power)) as u64),
        _ => Err("give a size such as 512M or 8G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_usual_units() {
        for (text, expected) in
            [("512M", 512 << 20), ("1.5g", 3 << 29), ("8 GiB", 8 << 30), ("2KB", 2048), ("77", 77)]
        {
            assert_eq!(bytes(text), Ok(expected));
        }
        for bad in ["", "G", "-1G", "5X", "5GG", "inf", "1e9"] {
            assert!(bytes(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn times_are_finite_and_not_negative() {
        assert_eq!(seconds("0.5"), Ok(Duration::from_millis(500)));
        for bad in ["-1", "nan", "inf", "1e99", "soon"] {
            assert!(seconds(bad).is_err(), "{bad}");
        }
    }
}
