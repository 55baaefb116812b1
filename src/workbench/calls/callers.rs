//! Who calls one procedure, also through an interface or a superclass.

use std::collections::BTreeSet;

use super::hierarchy::{self, Defined};
use super::link::{Link, Links, Other, Relation};
use super::listed_calls::{Answers, Call, Question, Wanted, last_part};
use super::procedure::{Part, Procedure};
use super::sources::{Sources, function_module};
use crate::abap::calls::{Receiver, RoutineKind, Target};
use crate::abap::kind::Kind;
use crate::error::{Error, Result};

pub async fn of(sources: &Sources, procedure: &Procedure) -> Result<Links> {
    let mut links = Links::default();
    let own = |uri, wanted| vec![Question { uri, wanted, through: None }];
    let (mut ancestry, mut answers) = (Vec::new(), Answers::default());
    let (name, questions) = match &procedure.part {
        Part::Events if procedure.program.kind == Kind::Program => {
            (procedure.program.name.as_str(), own(procedure.program.uri(), Wanted::Program))
        }
        Part::Events | Part::Class(_) => return Ok(links),
        Part::Routine { kind: RoutineKind::Module, .. } => {
            return Err(Error::not_supported("screens call a dialog module, and ADT does not show them"));
        }
        Part::Routine { kind: RoutineKind::Macro, .. } => {
            return Err(Error::not_supported("the uses of a macro are not followed"));
        }
        Part::Routine { name, .. } if let Some(module) = function_module(procedure) => {
            (name.as_str(), own(module.uri(), Wanted::Function))
        }
        Part::Routine { kind: RoutineKind::Method, name, .. } => {
            let class = hierarchy::class_of(sources, procedure).await?;
            let name = class.class().alias_target(name).unwrap_or(name).to_owned();
            let questions = about_method(sources, &class, &name, &mut ancestry, &mut links).await?;
            answers.add(sources, &questions, last_part(&name), &class.class().name, &mut links).await?;
            ask_about_aliases(sources, &ancestry, &name, &mut answers, &mut links).await?;
            return add(sources, procedure, &ancestry, answers.into_calls(), links).await;
        }
        Part::Routine { name, .. } => {
            let source = sources.implementation(procedure).await?;
            let uri = source.and_then(|source| Some(source.cursor(source.routine(procedure)?.at).uri()));
            let missing = || Error::not_found(format!("the active version of {} has no {name}", procedure.program));
            (name.as_str(), own(uri.ok_or_else(missing)?, Wanted::Form))
        }
    };
    answers.add(sources, &questions, name, "", &mut links).await?;
    add(sources, procedure, &ancestry, answers.into_calls(), links).await
}

/// A call through an alias may count only for that alias. An interface's alias can have aliases in its turn.
async fn ask_about_aliases(
    sources: &Sources,
    ancestry: &[Defined],
    name: &str,
    answers: &mut Answers,
    links: &mut Links,
) -> Result<()> {
    let Some(own) = ancestry.first() else { return Ok(()) };
    let is_interface = own.class().is_interface;
    let first = if is_interface && !name.contains('~') { format!("{}~{name}", own.class().name) } else { name.into() };
    let (mut waiting, mut asked) = (Vec::from_iter(first.contains('~').then_some(first)), BTreeSet::new());
    while let Some(target) = waiting.pop() {
        let listed = answers.sources.values().flat_map(|source| {
            let with_aliases = source.code.classes.iter().filter(|class| !class.aliases.is_empty());
            with_aliases.filter_map(|class| Defined::named(source, &class.name))
        });
        for holder in listed.chain(ancestry.iter().cloned()).collect::<Vec<_>>() {
            for alias in holder.class().aliases.iter().filter(|alias| alias.target == target) {
                let uri = holder.uri_at(alias.at);
                if !asked.insert(uri.clone()) || !(is_interface || can_refer_to(sources, &holder, ancestry).await) {
                    continue;
                }
                let through = (holder.whole() != own.whole()).then(|| holder.method(&alias.name).to_string());
                let question = Question { uri, wanted: Wanted::Method, through };
                answers.add(sources, &[question], &alias.name, "", links).await?;
                waiting.extend(holder.class().is_interface.then(|| format!("{}~{}", holder.class().name, alias.name)));
            }
        }
    }
    Ok(())
}

/// Whether a reference of this type may hold an object of the first class of `ancestry`, or of a subclass.
async fn can_refer_to(sources: &Sources, reference: &Defined, ancestry: &[Defined]) -> bool {
    let has = |classes: &[Defined], wanted: &Defined| classes.iter().any(|class| class.whole() == wanted.whole());
    if reference.class().is_interface || has(ancestry, reference) {
        return true;
    }
    let (above, _) = hierarchy::ancestry(sources, reference).await;
    ancestry.first().is_some_and(|own| has(&above, own))
}

/// The method itself, then each that it redefines or implements.
async fn about_method(
    sources: &Sources,
    class: &Defined,
    name: &str,
    ancestry: &mut Vec<Defined>,
    links: &mut Links,
) -> Result<Vec<Question>> {
    let question = |uri, through| Question { uri, wanted: Wanted::Method, through };
    let (all, ended) = hierarchy::ancestry(sources, class).await;
    *ancestry = all;
    let declared = class.class().declaration_of(name);
    let mut questions = Vec::from_iter(declared.map(|at| question(class.uri_at(at), None)));
    if declared.is_none()
        && let Some((source, method)) = hierarchy::implemented(sources, class, name).await?
    {
        questions.extend(source.routine(&method).map(|routine| question(source.cursor(routine.at).uri(), None)));
    }
    if name == "CONSTRUCTOR" {
        questions.push(Question { uri: class.uri(), wanted: Wanted::Instance, through: None });
        return Ok(questions);
    }
    let is_redefinition = class.class().redefinitions.iter().any(|redefined| redefined == name);
    for above in ancestry.iter().skip(1).filter(|_| is_redefinition) {
        let declared = above.class().declaration_of(name);
        questions.extend(declared.map(|at| question(above.uri_at(at), Some(above.method(name).to_string()))));
    }
    if let Some((interface, own_name)) = name.split_once('~') {
        let found = hierarchy::class_named(sources, &class.source, interface, &[Kind::Interface]).await;
        if let Some(interface) = links.unless_failed(found)? {
            let through = Some(interface.method(own_name).to_string());
            questions
                .extend(interface.class().declaration_of(own_name).map(|at| question(interface.uri_at(at), through)));
        }
    } else if is_redefinition {
        links.unless_failed(ended)?;
    }
    Ok(questions)
}

/// `ancestry` is that of the called method's class.
async fn add(
    sources: &Sources,
    called: &Procedure,
    ancestry: &[Defined],
    calls: Vec<Call>,
    mut links: Links,
) -> Result<Links> {
    let judged = sources.all(calls.iter().map(|call| reach(sources, called, ancestry, call)).collect()).await;
    for (call, reach) in calls.into_iter().zip(judged) {
        let routine = call.source.code.routine_around(call.line);
        let caller = Procedure::of(&call.source.program, routine);
        let through = match reach {
            Reach::Never => continue,
            Reach::Directly => None,
            Reach::AsListed => call.through,
        };
        let is_test = call.is_test || call.source.is_test(caller.class());
        let relation = call.site.filter(|site| matches!(site.target, Target::Handler(_))).map(|_| Relation::Handler);
        links.add(Link {
            through,
            relation,
            is_test,
            ..Link::new(Other::Known(caller), &call.source.document, call.line)
        });
    }
    links.all.sort_by_key(|link| link.is_test);
    Ok(links)
}

enum Reach {
    Never,
    Directly,
    AsListed,
}

/// A class's call of its own method or its superclass's cannot reach that of an unrelated class.
async fn reach(sources: &Sources, called: &Procedure, ancestry: &[Defined], call: &Call) -> Reach {
    let (Some(site), Some(own), Some(routine)) =
        (&call.site, ancestry.first(), call.source.code.routine_around(call.line))
    else {
        return Reach::AsListed;
    };
    let receiver = site.receiver().filter(|it| matches!(it, Receiver::Implicit | Receiver::Me | Receiver::Super));
    let Some(receiver) = receiver.filter(|_| !own.class().is_interface && routine.kind == RoutineKind::Method) else {
        return Reach::AsListed;
    };
    let decided = async {
        let mut class = Some(hierarchy::class_named(sources, &call.source, &routine.class, &[Kind::Class]).await?);
        if let Some(calling) = class.as_ref().filter(|_| *receiver == Receiver::Super) {
            class = hierarchy::superclass(sources, calling).await?;
        }
        let Some(class) = class else { return Ok(Reach::AsListed) };
        let Some(found) = hierarchy::method_in(sources, &class, &site.name).await? else { return Ok(Reach::AsListed) };
        let is_above = ancestry.iter().skip(1).any(|above| above.whole() == class.whole());
        Ok::<_, Error>(if (&found.program, found.class()) == (&called.program, called.class()) {
            Reach::Directly
        } else if *receiver != Receiver::Super && is_above {
            Reach::AsListed
        } else {
            Reach::Never
        })
    };
    decided.await.unwrap_or(Reach::AsListed)
}
