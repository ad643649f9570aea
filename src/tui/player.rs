//! Runs a macro a frame at a time: at a pace, paused, or step by step.

use std::time::{Duration, Instant};

use super::FRAME;
use crate::error::Result;
use crate::macros::{Event, Session};
use crate::sheet::Order;
use crate::workbook::Workbook;

/// The delays between recalculations that faster and slower go through, in milliseconds.
const DELAYS: [u64; 8] = [0, 20, 50, 100, 200, 500, 1000, 2000];
/// The steps between two looks at the clock.
const BUDGET: u64 = 16;

/// Where the macro stands.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stand {
    /// It has just been started or answered.
    #[default]
    Fresh,
    Busy,
    Asking,
    BeforeCalc,
    /// {WAIT}
    Waiting(Instant),
}

/// What a paused macro may still do: so many recalculations, and then so many steps.
#[derive(Clone, Copy, Default, PartialEq)]
struct Leave {
    calcs: u32,
    steps: u32,
}

#[derive(Default)]
pub struct Player {
    pub delay: Duration,
    /// The recalculations of this run.
    pub calcs: u64,
    /// What a paused macro does next, if that is known.
    pub next_step: Option<String>,
    stand: Stand,
    last_calc: Option<Instant>,
    pause: Option<Leave>,
}

impl Player {
    pub fn new(delay: Duration) -> Self {
        Self { delay, ..Self::default() }
    }

    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    pub fn is_asking(&self) -> bool {
        self.stand == Stand::Asking
    }

    pub fn is_fresh(&self) -> bool {
        self.stand == Stand::Fresh && self.patience().is_some()
    }

    /// Whether the macro is paused, or between two recalculations.
    pub fn is_resting(&self) -> bool {
        self.is_paused() && !self.is_asking() || self.stand == Stand::BeforeCalc && self.calcs > 0
    }

    /// How long the macro has nothing to do, or `None` if it waits for the user.
    pub fn patience(&self) -> Option<Duration> {
        let due = match (self.stand, self.pause) {
            (Stand::Asking, _) | (_, Some(Leave { calcs: 0, steps: 0 })) => return None,
            (Stand::Waiting(until), _) => Some(until),
            (Stand::BeforeCalc, None) => self.last_calc.map(|last| last + self.delay),
            _ => None,
        };
        Some(due.map_or(Duration::ZERO, |due| due.saturating_duration_since(Instant::now())))
    }

    /// Notes that the macro was given a key.
    pub fn answer(&mut self) {
        if self.is_asking() {
            self.stand = Stand::Fresh;
        }
    }

    /// A pause made while no macro runs holds the next one at its first step.
    pub fn toggle_pause(&mut self, is_running: bool) {
        let steps = u32::from(!is_running || self.is_asking());
        self.pause = self.pause.xor(Some(Leave { calcs: 0, steps }));
        self.next_step = None;
    }

    /// Pauses after one more key or command.
    pub fn step(&mut self) {
        self.pause.get_or_insert_default().steps += 1;
    }

    /// Pauses after one more recalculation.
    pub fn step_to_calc(&mut self) {
        let leave = self.pause.get_or_insert_default();
        *leave = Leave { calcs: leave.calcs + 1, steps: 1 };
    }

    pub fn change_pace(&mut self, faster: bool) {
        let mut delays = DELAYS.into_iter().map(Duration::from_millis);
        let next = match faster {
            true => delays.rfind(|&delay| delay < self.delay),
            false => delays.find(|&delay| delay > self.delay),
        };
        self.delay = next.unwrap_or(self.delay);
    }

    /// Forgets all but the pace.
    pub fn reset(&mut self) {
        *self = Self::new(self.delay);
    }

    /// Runs the macro until it ends, has to wait, or has had a frame's time.
    pub fn play(&mut self, session: &mut Session) -> Result<()> {
        let frame_end = Instant::now() + FRAME;
        session.set_tracing(self.is_paused());
        while session.is_running() && self.patience() == Some(Duration::ZERO) {
            let started = Instant::now();
            self.stand = Stand::Busy;
            match session.resume(BUDGET)? {
                Event::NeedsInput => self.stand = Stand::Asking,
                Event::AboutToCalc => self.stand = Stand::BeforeCalc,
                Event::Wait(time) => self.stand = Stand::Waiting(Instant::now() + time),
                Event::Recalculated => {
                    note_recalculation(session);
                    (self.calcs, self.last_calc) = (self.calcs + 1, Some(started));
                    if let Some(leave) = &mut self.pause {
                        leave.calcs = leave.calcs.saturating_sub(1);
                    }
                    // A frame ends before a recalculation, where the user can edit the board.
                    continue;
                }
                Event::Step { cell, text } => {
                    self.next_step = cell.map(|cell| format!("{cell}: {text}"));
                    if let Some(Leave { calcs: 0, steps }) = &mut self.pause {
                        *steps -= 1;
                    }
                }
                Event::Done | Event::BudgetSpent => {}
            }
            if Instant::now() > frame_end {
                break;
            }
        }
        Ok(())
    }
}

/// Where each recalculation moves the values on, as in Life, it is a change worth saving.
pub fn note_recalculation(session: &mut Session) {
    let Workbook { book, engine } = session.workbook_mut();
    if book.settings.order != Order::Natural || engine.is_circular(book) {
        session.note_edit();
    }
}
