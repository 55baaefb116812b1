//! What the people do.

use serde_json::json;

use super::*;
use crate::change::proxy::{Answer, Trigger};
use crate::folders::all_files;
use crate::support::{Mcp, Ran};

impl Run {
    /// Says whether it was an undo.
    pub fn act(&mut self, copy: usize) -> Result<bool, String> {
        let (program, choice) = (self.random.usize(..2), self.random.u8(..24));
        let (file, name) = (path(program), PROGRAMS[program]);
        match choice {
            0..=4 => self.edit_file(copy, program)?,
            5..=7 => self.edit_in_sap(program),
            8..=10 => self.pull(copy)?,
            11 | 12 => drop(self.run(copy, &["push", "d"])?),
            13 => drop(self.run(copy, &["push", &file])?),
            14 => drop(self.run(copy, &["deploy", &file])?),
            15 => drop(self.run(copy, &["write", "PROG", name, "--file", &file])?),
            16 => self.overwrite(copy, program)?,
            17 | 18 => self.return_to_older_files(copy)?,
            19 | 20 => self.interrupt(copy, "PushFolder")?,
            21 => self.kill_pull(copy)?,
            _ if self.random.u8(..4) == 0 => self.interrupt(copy, "UndoChange")?,
            _ => {
                let is_done = self.run(copy, &["undo"])?.code == 0;
                self.cases.extend(is_done.then_some("undone"));
            }
        }
        Ok(choice > 21)
    }

    pub fn run(&mut self, copy: usize, arguments: &[&str]) -> Result<Ran, String> {
        let ran = self.copies[copy].vsp.run(arguments);
        let words = format!("{}{}", ran.stdout, ran.stderr);
        let first_lines: Vec<_> =
            words.lines().filter(|line| !line.starts_with(['+', '-', '@', ' '])).take(2).collect();
        self.log.push(format!("{}: {} -> {} {first_lines:?}", self.copies[copy].name, arguments.join(" "), ran.code));
        for (case, sign) in
            [("merged", "merged "), ("behind", "older SAP state"), ("overwrite refused", "changed again")]
        {
            self.cases.extend(words.contains(sign).then_some(case));
        }
        for program in (0..2).filter(|program| words.contains(&path(*program)[2..])) {
            if ran.code == 6 || arguments[0] == "diff" {
                let versions = ["active", "inactive"].map(|version| self.text_in_sap(program, version));
                self.copies[copy].shown[program] = lines(&versions.join("\n"));
            }
        }
        if [0, 3, 6].contains(&ran.code) { Ok(ran) } else { Err(format!("{ran:#?}")) }
    }

    /// Adds a line, or replaces or removes one. Gives the text, the new line and the old one.
    fn edited(&mut self, text: &str, author: &str, may_remove: bool) -> (String, Option<String>, Option<String>) {
        let mut all: Vec<_> = text.lines().map(str::to_owned).collect();
        let (at, choice) = (self.random.usize(1..all.len()), self.random.u8(..if may_remove { 5 } else { 3 }));
        let new = (choice < 4).then(|| format!("WRITE '{author} {}'.", self.log.len()));
        let old = all.splice(at..at + usize::from(choice > 2), new.clone()).next();
        self.log.push(format!("{author}: {} line {at}: {old:?} -> {new:?}", all[0]));
        (all.join("\n") + "\n", new, old)
    }

    fn note_edit(&mut self, new: Option<String>, old: Option<String>) {
        self.alive.extend(new);
        old.iter().for_each(|line| _ = self.alive.remove(line));
    }

    fn edit_file(&mut self, copy: usize, program: usize) -> Result<(), String> {
        self.settle(copy)?;
        let vsp = self.copies[copy].vsp.clone();
        let (text, new, old) = self.edited(&read(&vsp, &path(program)), self.copies[copy].name, self.has_branches);
        vsp.write(&path(program), text);
        self.note_edit(new, old);
        self.copies[copy].commits.push([0, 1].map(|program| read(&vsp, &path(program))));
        Ok(())
    }

    /// The colleague works on the active text, and leaves a program alone while it has a draft.
    fn edit_in_sap(&mut self, program: usize) {
        let active = self.text_in_sap(program, "active");
        if active == self.text_in_sap(program, "inactive") {
            let (text, new, old) = self.edited(&active, "colleague", true);
            if self.sap.colleague().run_with_input(&["write", "PROG", PROGRAMS[program]], text).code == 0 {
                self.note_edit(new, old);
            }
        }
    }

    pub fn pull(&mut self, copy: usize) -> Result<(), String> {
        self.run(copy, &["pull", "d"]).map(drop)
    }

    /// Keeps both sides of each conflict.
    pub fn settle(&mut self, copy: usize) -> Result<(), String> {
        let vsp = self.copies[copy].vsp.clone();
        let marked: Vec<_> = [0, 1].map(path).into_iter().filter(|file| read(&vsp, file).contains("<<<<<<<")).collect();
        marked.iter().for_each(|file| _ = vsp.write(file, without_markers(&read(&vsp, file))));
        if !marked.is_empty() {
            self.cases.insert("markers");
            self.run(copy, &["resolve", "d"])?;
        }
        Ok(())
    }

    /// The colleague may edit between the showing and the forcing.
    fn overwrite(&mut self, copy: usize, program: usize) -> Result<(), String> {
        let showing = ["push", "diff"][self.random.usize(..2)];
        self.edit_in_sap(program);
        self.run(copy, &[showing, "d"])?;
        if self.random.bool() {
            self.edit_in_sap(program);
        }
        let shown = &self.copies[copy].shown[0] | &self.copies[copy].shown[1];
        let before = &self.in_sap("active") | &self.in_sap("inactive");
        let is_done = self.run(copy, &["push", "d", "--overwrite"])?.code == 0;
        for line in (&before & &shown).difference(&self.in_sap("inactive")).filter(|_| is_done) {
            self.cases.extend(self.alive.remove(line).then_some("overwritten"));
        }
        Ok(())
    }

    /// The user gives up their own newer lines. Those of the others must stay in SAP.
    fn return_to_older_files(&mut self, copy: usize) -> Result<(), String> {
        self.settle(copy)?;
        let Copy { name, vsp, commits, .. } = &self.copies[copy];
        let number = self.random.usize(..commits.len());
        let kept = lines(&commits[number].concat());
        self.alive.retain(|line| !line.contains(name) || kept.contains(line));
        (0..2).for_each(|program| _ = vsp.write(&path(program), &commits[number][program]));
        if self.has_branches {
            vsp.write("d/.git/HEAD", format!("ref: refs/heads/step-{}", self.log.len()));
        }
        self.log.push(format!("{name}: back to commit {number}"));
        Ok(())
    }

    /// One of the call's writes fails, or the process is killed at it.
    fn interrupt(&mut self, copy: usize, tool: &str) -> Result<(), String> {
        let (writes, kills) = (self.random.usize(..9), self.random.bool());
        let answer = if kills && self.random.bool() { Answer::DroppedAfter } else { Answer::Status500 };
        let mut mcp = Mcp::start(&self.copies[copy].vsp, &["mcp", "--mode", "expert"]);
        let input = if tool == "PushFolder" { json!({"folder": "d"}) } else { json!({}) };
        let trigger =
            if self.random.bool() { Trigger::At(("POST activation".into(), 0)) } else { Trigger::AfterWrites(writes) };
        let (call, held) = self.proxy.call_until(&mut mcp, (tool, input), trigger, answer);
        let is_killed = kills && held.is_some();
        let outcome = if is_killed {
            drop(mcp);
            drop(held);
            "killed".into()
        } else {
            drop(held);
            mcp.result(call).text
        };
        self.proxy.end_sessions();
        for program in
            (0..2).filter(|program| outcome.starts_with("SOURCE_DRIFT") && outcome.contains(PROGRAMS[*program]))
        {
            self.copies[copy].shown[program] = lines(&self.text_in_sap(program, "inactive"));
        }
        self.cases.extend(is_killed.then_some("killed"));
        self.cases.extend((self.in_sap("active") != self.in_sap("inactive")).then_some("draft left"));
        self.log.push(format!("{}: {tool} with {answer:?} -> {:?}", self.copies[copy].name, outcome.lines().next()));
        Ok(())
    }

    /// A pull asks SAP nothing between its files and its records, so a kill there is staged by putting those back.
    fn kill_pull(&mut self, copy: usize) -> Result<(), String> {
        let (vsp, keeps_history) = (self.copies[copy].vsp.clone(), self.random.bool());
        let before = all_files(&vsp.path("d"));
        self.pull(copy)?;
        let is_put_back = |name: &str| name.starts_with(".vsp") && !(keeps_history && name.ends_with("history.json"));
        before
            .iter()
            .filter(|(name, _)| is_put_back(name))
            .for_each(|(name, text)| _ = vsp.write(&format!("d/{name}"), text));
        self.log.push(format!("  killed before the ledger; history kept: {keeps_history}"));
        Ok(())
    }
}
