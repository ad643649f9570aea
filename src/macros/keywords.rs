//! The tables of braced keywords and of /X commands.

use super::Session;
use super::flow::Handler;
use super::input::{Question, Wait, Wanted};
use crate::error::{Error, ErrorKind, Result};
use crate::machine::{NOT_DRAWN, unsupported};
use crate::sheet::Order;

type Body = fn(&mut Session, &[&str]) -> Result<()>;

pub struct Keyword {
    pub name: &'static str,
    /// Separated by commas. Brackets mark one that may be left out, and `...` any number more.
    pub parameters: &'static str,
    pub help: &'static str,
    /// `None` for one that is refused.
    pub run: Option<Body>,
}

const fn keyword(
    name: &'static str,
    parameters: &'static str,
    help: &'static str,
    run: Body,
) -> Keyword {
    Keyword { name, parameters, help, run: Some(run) }
}

/// A keyword that only changes what the screen or the speaker does while the macro runs.
const fn cosmetic(name: &'static str, parameters: &'static str) -> Keyword {
    keyword(name, parameters, "Accepted. It has no effect on the worksheet.", |_, _| Ok(()))
}

const fn refused(name: &'static str, parameters: &'static str) -> Keyword {
    Keyword { name, parameters, help: "Refused: zsheet never starts another program.", run: None }
}

#[rustfmt::skip]
pub const KEYWORDS: &[Keyword] = &[
    keyword("IF", "condition", "Skips the rest of the cell unless the condition holds.",
        |s, a| s.skip_unless(a[0])),
    keyword("BRANCH", "location", "Goes on at the location.",
        |s, a| s.branch(s.cell(a[0])?)),
    keyword("DISPATCH", "location", "Goes on at the cell or name that the location holds.",
        Session::dispatch),
    keyword("FOR", "counter,start,stop,step,subroutine", "Calls the subroutine for each count.",
        Session::start_loop),
    keyword("FORBREAK", "", "Leaves the innermost {FOR}.",
        |s, _| s.break_loop()),
    keyword("DEFINE", "location,...", "Stores a call's arguments: as text, unless marked `:value`.",
        Session::define),
    keyword("RETURN", "", "Ends a subroutine, as a blank cell does.",
        |s, _| s.return_from_call()),
    keyword("RESTART", "", "Forgets the callers, so that the macro ends with this subroutine.",
        |s, _| s.restart()),
    keyword("QUIT", "", "Ends the macro.",
        |s, _| s.quit()),
    keyword("ONERROR", "location,[message]", "Branches at the next error, and stores its message.",
        on_error),
    keyword("WAIT", "time", "Waits until a serial time.",
        |s, a| s.wait_until(s.number(a[0])?)),

    keyword("LET", "location,entry", "Stores a formula's value, or else the entry as a label.",
        |s, a| s.store(s.cell(a[0])?, s.value(a[1])?)),
    keyword("PUT", "range,column,row,entry", "As {LET}, at an offset in the range.",
        Session::put),
    keyword("CONTENTS", "target,source,[width],[format]", "Stores a cell as it is shown, as a label.",
        Session::contents),
    keyword("RECALC", "range,[condition],[passes]", "Recalculates the range row by row.",
        |s, a| s.recalc(a, Order::Rowwise)),
    keyword("RECALCCOL", "range,[condition],[passes]", "Recalculates the range column by column.",
        |s, a| s.recalc(a, Order::Columnwise)),
    keyword("BLANK", "range", "Erases the range.",
        |s, a| s.machine.erase(s.range(a[0])?)),

    keyword("?", "", "Hands over the keyboard until Enter, which it swallows.",
        |s, _| s.wait_for(Wait::Pause)),
    keyword("GET", "location", "Waits for one key, and stores it in macro notation.",
        |s, a| s.wait_for(Wait::Key(s.cell(a[0])?))),
    keyword("LOOK", "location", "Stores the first key typed ahead, or an empty label.",
        |s, a| s.look(s.cell(a[0])?)),
    keyword("GETLABEL", "prompt,location", "Asks for a label.",
        |s, a| get(s, a, Wanted::Label)),
    keyword("GETNUMBER", "prompt,location", "Asks for a number. Anything else is stored as ERR.",
        |s, a| get(s, a, Wanted::Number)),
    keyword("MENUBRANCH", "location", "Shows a menu, and goes on at the choice's macro.",
        |s, a| s.show_menu(s.cell(a[0])?, false)),
    keyword("MENUCALL", "location", "Shows a menu, and calls the choice's macro.",
        |s, a| s.show_menu(s.cell(a[0])?, true)),

    keyword("OPEN", "file,mode", "Opens a text file to Read, Write, Modify or Append.",
        Session::open_file),
    keyword("CLOSE", "", "Closes the open file.",
        |s, _| s.close_file()),
    keyword("READ", "count,location", "Reads so many bytes.",
        Session::read),
    keyword("READLN", "location", "Reads a line.",
        Session::read_line),
    keyword("WRITE", "text", "Writes the text.",
        |s, a| s.write(a, "")),
    keyword("WRITELN", "[text]", "Writes the text, a carriage return and a line feed.",
        |s, a| s.write(a, "\r\n")),
    keyword("GETPOS", "location", "Stores the position in the file, counted from 0.",
        Session::get_position),
    keyword("SETPOS", "position", "Goes to a position in the file.",
        Session::set_position),
    keyword("FILESIZE", "location", "Stores the file's size in bytes.",
        Session::file_size),

    keyword("INDICATE", "[text]", "Shows the text in place of the mode's name.",
        indicate),
    cosmetic("BEEP", "[tone]"),
    cosmetic("PANELOFF", "[clear]"),
    cosmetic("PANELON", ""),
    cosmetic("WINDOWSOFF", ""),
    cosmetic("WINDOWSON", ""),
    cosmetic("BORDERSOFF", ""),
    cosmetic("BORDERSON", ""),
    cosmetic("FRAMEOFF", ""),
    cosmetic("FRAMEON", ""),
    cosmetic("BREAKOFF", ""),
    cosmetic("BREAKON", ""),
    cosmetic("GRAPHOFF", ""),
    keyword("GRAPHON", "[name],[nodisplay]", "Warns that no graph is drawn.",
        |s, _| { s.machine.warn(NOT_DRAWN); Ok(()) }),
    refused("SYSTEM", "command"),
    refused("APP1", ""),
    refused("APP2", ""),
    refused("APP3", ""),
    refused("APP4", ""),
];

impl Keyword {
    pub fn named(name: &str) -> Option<&'static Self> {
        KEYWORDS.iter().find(|keyword| keyword.name.eq_ignore_ascii_case(name))
    }

    pub fn usage(&self) -> String {
        format!("{{{}}}", [self.name, self.parameters].join(" ").trim_end())
    }

    pub fn accepts(&self, count: usize) -> bool {
        let parameters = || self.parameters.split_terminator(',');
        let least = parameters().filter(|name| !name.starts_with(['[', '.'])).count();
        count >= least && (count <= parameters().count() || self.parameters.ends_with("..."))
    }

    pub fn call(&self, session: &mut Session, arguments: &[&str]) -> Result<()> {
        let Some(run) = self.run else {
            return Err(unsupported(format!(
                "{{{}}} is refused: zsheet never starts another program",
                self.name
            )));
        };
        if !self.accepts(arguments.len()) {
            let message =
                format!("wrong number of arguments: write {}\n{}", self.usage(), self.help);
            return Err(Error::new(ErrorKind::Syntax, message));
        }
        run(session, arguments)
    }
}

fn get(session: &mut Session, arguments: &[&str], wanted: Wanted) -> Result<()> {
    let (prompt, target) = (session.prompt(arguments[0]), session.cell(arguments[1])?);
    session.ask(Question { prompt, target, wanted, is_strict: false })
}

fn on_error(session: &mut Session, arguments: &[&str]) -> Result<()> {
    let message = arguments.get(1).map(|location| session.cell(location)).transpose()?;
    session.run.handler = Some(Handler { branch: session.cell(arguments[0])?, message });
    Ok(())
}

fn indicate(session: &mut Session, arguments: &[&str]) -> Result<()> {
    session.indicator = arguments.first().map(|text| session.prompt(text));
    Ok(())
}

/// A command of Release 1A. It reads its own arguments, each of which ends in `~`.
pub struct SlashX {
    pub usage: &'static str,
    pub help: &'static str,
    pub run: fn(&mut Session) -> Result<()>,
}

#[rustfmt::skip]
pub const SLASH_X: &[SlashX] = &[
    SlashX { usage: "/XGlocation~", help: "As {BRANCH}.",
        run: |s| s.read_cell().and_then(|cell| s.branch(cell)) },
    SlashX { usage: "/XCsubroutine~", help: "Calls a subroutine.",
        run: |s| s.read_cell().and_then(|cell| s.call(cell, &[])) },
    SlashX { usage: "/XR", help: "As {RETURN}.", run: Session::return_from_call },
    SlashX { usage: "/XQ", help: "As {QUIT}.", run: Session::quit },
    SlashX { usage: "/XIcondition~", help: "As {IF}.",
        run: |s| s.read_argument().and_then(|condition| s.skip_unless(&condition)) },
    SlashX { usage: "/XMlocation~", help: "As {MENUBRANCH}.",
        run: |s| s.read_cell().and_then(|cell| s.show_menu(cell, false)) },
    SlashX { usage: "/XLprompt~location~", help: "Asks for a label: with no location, for the current cell. {ESC} ends the macro.",
        run: |s| ask(s, Wanted::Label) },
    SlashX { usage: "/XNprompt~location~", help: "As /XL, for a number. Anything else is an error.",
        run: |s| ask(s, Wanted::Number) },
];

impl SlashX {
    pub fn lettered(letter: char) -> Result<&'static Self> {
        let is_it = |command: &&Self| command.usage[2..].starts_with(letter.to_ascii_uppercase());
        SLASH_X.iter().find(is_it).ok_or_else(|| {
            let known =
                SLASH_X.iter().map(|command| format!("\n  {:20} {}", command.usage, command.help));
            unsupported(format!(
                "there is no command /X{letter}, only{}",
                known.collect::<String>()
            ))
        })
    }
}

fn ask(session: &mut Session, wanted: Wanted) -> Result<()> {
    let (prompt, target) = (session.read_argument()?, session.read_cell()?);
    session.ask(Question { prompt, target, wanted, is_strict: true })
}
