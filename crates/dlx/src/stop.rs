//! The way every search learns that it should give up.

/// A search was told to give up. It says nothing about whether there is a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Meters a search's work, and now and then asks the caller whether to give up.
///
/// A unit of work is roughly one search node, or 50 ns. Deadlines, signals and cancel flags all
/// live behind the question, so the searches know of none of them.
pub struct Stop<'a> {
    work_left: usize,
    should_stop: Option<&'a mut dyn FnMut() -> bool>,
}

impl<'a> Stop<'a> {
    /// The work between two questions: well under a millisecond.
    pub const INTERVAL: usize = 4096;

    /// Gives up once `should_stop` returns true.
    pub fn when(should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { work_left: Self::INTERVAL, should_stop: Some(should_stop) }
    }

    /// Gives up after this much work.
    pub fn after(work: usize) -> Self {
        Self { work_left: work, should_stop: None }
    }

    /// Lets the search run to its end.
    pub fn never() -> Self {
        Self::after(usize::MAX)
    }

    /// Records work done.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        match self.work_left.checked_sub(work) {
            Some(left) => {
                self.work_left = left;
                Ok(())
            }
            None => self.ask(),
        }
    }

    /// Asks now, for a caller that has been waiting or has metered its own work.
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.spend(Self::INTERVAL + 1)
    }

    /// Runs `work`, but abandons it once `is_pointless` returns true, and then returns `None`.
    pub fn unless<T>(
        &mut self,
        mut is_pointless: impl FnMut() -> bool,
        work: impl FnOnce(&mut Stop) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let mut outer = Ok(());
        let outcome = work(&mut Stop::when(&mut || {
            outer = self.poll();
            outer.is_err() || is_pointless()
        }));
        outer.map(|()| outcome.ok())
    }

    /// Runs `work`, but abandons it after about `budget` units, and then returns `None`.
    pub fn within<T>(
        &mut self,
        budget: usize,
        work: impl FnOnce(&mut Stop) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let mut spent = 0;
        let is_over_budget = || {
            spent += Self::INTERVAL;
            spent >= budget
        };
        self.unless(is_over_budget, work)
    }

    #[cold]
    fn ask(&mut self) -> Result<(), Stopped> {
        let go_on = self.should_stop.as_mut().is_some_and(|should_stop| !should_stop());
        self.work_left = if go_on { Self::INTERVAL } else { 0 };
        if go_on { Ok(()) } else { Err(Stopped) }
    }
}
