//! Runs macros and recalculations, and attends to what they need on the way.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::repeat::Repeats;
use super::steps::Until;
use super::{Job, interrupt, subject};
use crate::cli::console;
use crate::error::{Error, ErrorKind, Result, printable};
use crate::macros::Event;

/// The steps between two looks for Ctrl-C.
const BUDGET: u64 = 64;

/// Counts the generations of one step, and knows when there have been enough.
struct Course {
    done: u64,
    limit: Option<u64>,
    repeats: Option<Repeats>,
    started: Instant,
    progress: Option<ProgressBar>,
}

impl Course {
    fn is_over(&self) -> bool {
        Some(self.done) == self.limit || self.repeats.as_ref().is_some_and(Repeats::is_found)
    }

    /// indicatif draws only on a terminal.
    fn show_progress(&mut self) {
        const PATIENCE: Duration = Duration::from_secs(1);
        if self.progress.is_none() && self.started.elapsed() < PATIENCE {
            return;
        }
        let bar = self.progress.get_or_insert_with(|| {
            let template = match self.limit {
                Some(_) => "generation {pos} of {len}, {eta} to go",
                None => "generation {pos}; Ctrl-C stops",
            };
            let style = indicatif::ProgressStyle::with_template(template).expect("it is valid");
            ProgressBar::new(self.limit.unwrap_or(u64::MAX)).with_style(style)
        });
        bar.set_position(self.done);
    }

    /// Clears the progress line, and leaves it off for a while.
    fn hide_progress(&mut self) {
        (self.progress, self.started) = (None, Instant::now());
    }
}

impl Job<'_> {
    pub(super) fn recalculate(&mut self, until: &Until) -> Result<()> {
        let mut course = self.start_course(until)?;
        while !course.is_over() {
            interrupt::check()?;
            self.session.workbook_mut().recalculate();
            self.after_recalculation(&mut course)?;
        }
        self.end_course(course)
    }

    /// Runs the macro or the keys that the session has started on.
    pub(super) fn drive(&mut self, until: &Until) -> Result<()> {
        let mut course = self.start_course(until)?;
        match self.follow(&mut course) {
            Ok(()) => self.end_course(course),
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                Err(self.session.interrupt().into_iter().fold(error, Error::in_cell))
            }
            Err(error) => Err(error),
        }
    }

    fn follow(&mut self, course: &mut Course) -> Result<()> {
        loop {
            interrupt::check()?;
            let event = self.session.resume(BUDGET)?;
            if !matches!(event, Event::AboutToCalc | Event::Recalculated | Event::BudgetSpent) {
                course.hide_progress();
            }
            self.pass_on_output()?;
            match event {
                Event::Done => return Ok(()),
                Event::AboutToCalc if course.is_over() => {
                    self.session.interrupt();
                    return Ok(());
                }
                Event::AboutToCalc if course.limit.is_some() || self.screen.is_animating() => {
                    self.session.reset_steps();
                }
                Event::Recalculated => self.after_recalculation(course)?,
                Event::NeedsInput => self.ask()?,
                Event::Wait(time) if io::stdout().is_terminal() => interrupt::sleep(time)?,
                Event::Step { cell, text } => {
                    let place = cell.map_or("keys".into(), |cell| cell.to_string());
                    self.screen.move_on();
                    console::note(format_args!("{place:8}{}", printable(&text)));
                }
                Event::AboutToCalc | Event::Wait(_) | Event::BudgetSpent => {}
            }
        }
    }

    /// Puts the macro's question to the person at the terminal, if there is one.
    fn ask(&mut self) -> Result<()> {
        if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
            return Err(self.session.give_up());
        }
        self.screen.move_on();
        let question: Vec<String> = self.session.question().lines().map(printable).collect();
        let menu = self.session.view().bar;
        loop {
            let cursor = if question.len() > 1 { "\n> " } else { " " };
            write!(io::stderr(), "{}{cursor}", question.join("\n"))?;
            let Some(answer) = interrupt::read_line()? else {
                console::note("");
                return Err(self.session.give_up());
            };
            let is_keys = answer.contains(['{', '~']);
            if is_keys || menu.as_ref().is_none_or(|menu| menu.find(&answer).is_some()) {
                self.session.reset_steps();
                self.session.queue_answer(&answer);
                return Ok(());
            }
        }
    }

    fn start_course(&self, until: &Until) -> Result<Course> {
        let workbook = self.session.workbook();
        let range = until.repeat.as_ref().map(|area| subject(workbook, area.as_deref()));
        let repeats = range.transpose()?.map(|range| Repeats::new(&workbook.book, range));
        let (limit, started) = (until.generations, Instant::now());
        Ok(Course { done: 0, limit, repeats, started, progress: None })
    }

    fn after_recalculation(&mut self, course: &mut Course) -> Result<()> {
        let workbook = self.session.workbook();
        course.done += 1;
        if let Some(repeats) = &mut course.repeats {
            repeats.observe(&workbook.book);
        }
        if !self.screen.is_animating() {
            course.show_progress();
        }
        self.recordings.iter_mut().try_for_each(|recording| recording.capture(workbook))?;
        self.screen.next_frame(&workbook.book)
    }

    fn end_course(&mut self, mut course: Course) -> Result<()> {
        course.hide_progress();
        course.repeats.map_or(Ok(()), |repeats| self.screen.write(&format!("{repeats}\n")))
    }
}
