//! Two working copies and a colleague in SAP, in a seeded order. Every line that is written is unique, so its fate is known.

mod actions;

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::change::proxy::Proxy;
use crate::support::seeds;

const STEPS: usize = 40;
const PROGRAMS: [&str; 2] = ["zone", "ztwo"];

type Lines = BTreeSet<String>;

struct Copy {
    name: &'static str,
    vsp: Vsp,
    /// Earlier states of the files, as git would keep them.
    commits: Vec<[String; 2]>,
    /// The lines that SAP had in each program when a command last named it as in conflict.
    shown: [Lines; 2],
}

struct Run {
    sap: Sap,
    proxy: Proxy,
    copies: [Copy; 2],
    /// Only then can vsp tell another branch's edit of a line from an edit of the pulled line.
    has_branches: bool,
    random: Rng,
    /// What was written, and has been neither removed by a person nor overwritten after being shown.
    alive: Lines,
    log: Vec<String>,
    cases: BTreeSet<&'static str>,
}

#[test]
fn no_line_is_lost_unless_a_user_forced_over_a_state_that_was_shown() {
    let cases = ["merged", "markers", "behind", "overwritten", "overwrite refused", "undone", "killed", "draft left"];
    seeds::run("36..44", &cases, |seed| {
        let mut run = Run::start(seed);
        run.all_steps().map(|()| run.cases.clone()).map_err(|failure| format!("{failure}\n{}", run.log.join("\n")))
    });
}

fn lines(text: &str) -> Lines {
    text.lines().filter(|line| line.starts_with("WRITE")).map(str::to_owned).collect()
}

fn path(program: usize) -> String {
    format!("d/{}.prog.abap", PROGRAMS[program])
}

impl Run {
    fn start(seed: u64) -> Self {
        let source =
            |name: &str| (0..12).fold(format!("REPORT {name}.\n"), |text, n| text + &format!("WRITE '{name} {n}'.\n"));
        let sap = crate::grep::serving(
            PROGRAMS.map(|name| (format!("{name}.prog.abap"), source(name))),
            &["--package", "$ZP"],
        );
        let proxy = Proxy::start(&sap);
        // One user may have two folders, and then sees the drafts that the other one left.
        let second = if seed % 4 < 2 { sap.colleague() } else { sap.vsp() };
        let copies = [("anna", sap.vsp()), ("ben", second)].map(|(name, vsp)| {
            let vsp = vsp.at(&proxy.server.url);
            vsp.run(&["pull", "$ZP", "d"]).ok();
            Copy { name, commits: vec![PROGRAMS.map(source)], vsp, shown: Default::default() }
        });
        let has_branches = seed.is_multiple_of(2);
        copies
            .iter()
            .filter(|_| has_branches)
            .for_each(|copy| _ = copy.vsp.write("d/.git/HEAD", "ref: refs/heads/main"));
        let (alive, random) = (lines(&PROGRAMS.map(source).concat()), Rng::with_seed(seed));
        Self { sap, proxy, copies, has_branches, random, alive, log: Vec::new(), cases: BTreeSet::new() }
    }

    fn all_steps(&mut self) -> Result<(), String> {
        for _ in 0..STEPS {
            let (before, copy) = (self.in_sap("active"), self.random.usize(..2));
            let is_undo = self.act(copy)?;
            let now = self.in_sap("active");
            // An undo takes a line out of SAP, and then the file must have it.
            self.require_alive_in("SAP", before.difference(&now).filter(|_| !is_undo))?;
            let files = self.copies.iter().flat_map(|copy| [0, 1].map(|program| read(&copy.vsp, &path(program))));
            let everywhere = &(&now | &self.in_sap("inactive")) | &lines(&files.collect::<String>());
            self.require_alive_in("all places", self.alive.difference(&everywhere))?;
        }
        for copy in [0, 1, 0, 1, 0, 1] {
            self.pull(copy)?;
            self.settle(copy)?;
            self.run(copy, &["push", "d"])?;
        }
        self.require_alive_in("SAP in the end", self.alive.difference(&self.in_sap("active")))?;
        let left: String = self.copies.iter().map(|copy| status(&copy.vsp)).collect();
        if left.is_empty() { Ok(()) } else { Err(format!("pulling and pushing do not come to an end:\n{left}")) }
    }

    fn require_alive_in<'a>(&self, place: &str, gone: impl Iterator<Item = &'a String>) -> Result<(), String> {
        let lost: Vec<_> = gone.filter(|line| self.alive.contains(*line)).collect();
        if lost.is_empty() { Ok(()) } else { Err(format!("lost from {place}: {lost:?}")) }
    }

    fn text_in_sap(&self, program: usize, version: &str) -> String {
        let target = format!("/sap/bc/adt/programs/programs/{}/source/main?version={version}", PROGRAMS[program]);
        self.sap.client.send(&self.sap.request("GET", &target).with_header("accept", "text/plain")).body
    }

    fn in_sap(&self, version: &str) -> Lines {
        &lines(&self.text_in_sap(0, version)) | &lines(&self.text_in_sap(1, version))
    }
}
