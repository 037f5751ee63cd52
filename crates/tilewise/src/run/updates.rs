//! Tells a listener of each shorter solution and each higher lower bound.

use std::sync::Mutex;

use crate::run::parallel::lock;

/// Passes on what a search finds, so that the lengths heard only fall and the bounds only rise.
/// `S` is a family's solution. The default has no listener, and costs nothing.
pub(crate) struct Updates<'a, S> {
    listener: Option<&'a (dyn Fn(S) + Sync)>,
    /// The length and the lower bound that the listener heard last.
    heard: Mutex<(u64, u64)>,
}

impl<S> Default for Updates<'_, S> {
    fn default() -> Self {
        Self::to(None)
    }
}

impl<'a, S> Updates<'a, S> {
    pub(crate) fn to(listener: Option<&'a (dyn Fn(S) + Sync)>) -> Self {
        Self { listener, heard: Mutex::new((u64::MAX, 0)) }
    }

    pub(crate) fn has_listener(&self) -> bool {
        self.listener.is_some()
    }

    /// Offers the search's best solution, of `length`, with a proved `lower_bound`. Any thread may
    /// call this, as often as it likes.
    ///
    /// `replayed` is called only if there is a listener and this is news. It makes the solution
    /// with the bound that it is given, or returns `None` if the solution fails its replay.
    pub(crate) fn offer(
        &self,
        length: u64,
        lower_bound: u64,
        replayed: impl FnOnce(u64) -> Option<S>,
    ) {
        let Some(listener) = self.listener else { return };
        let mut heard = lock(&self.heard);
        let news = (length, lower_bound.max(heard.1));
        if (news.1..=heard.0).contains(&length)
            && news != *heard
            && let Some(solution) = replayed(news.1)
        {
            *heard = news;
            listener(solution);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_news_that_passes_its_replay_is_heard() {
        let heard = Mutex::new(Vec::new());
        let listener = |pair| lock(&heard).push(pair);
        let updates = Updates::to(Some(&listener));
        for (length, bound) in [(9, 2), (9, 2), (10, 3), (8, 1), (8, 4), (3, 0), (7, 9), (6, 4)] {
            updates.offer(length, bound, |bound| (length != 6).then_some((length, bound)));
        }
        assert_eq!(*lock(&heard), [(9, 2), (8, 2), (8, 4)]);
        Updates::<()>::default().offer(1, 0, |_| panic!("nobody listens"));
    }
}
