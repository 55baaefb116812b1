//! Running one test method.

use crate::abap::methods;
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::abap::spelling::split_method;
use crate::adt::source::Version;
use crate::adt::unit::{TestClass, TestName};
use crate::error::{Code, Error, Result};
use crate::workbench::{Workbench, program_sources};

/// SAP wants the test class too, which the sources tell unless `wanted` is `LTC_A=>METHOD`.
pub async fn find(bench: &Workbench, object: &Object, wanted: &str) -> Result<TestName> {
    if let (class, Some(method)) = split_method(wanted.trim()) {
        return Ok(TestName { class: class.parse()?, method: method.parse()? });
    }
    let method: ObjectName = wanted.parse()?;
    let sources = program_sources::read(bench, &object.main(), Version::Active).await?;
    let tests: Vec<_> = sources.texts.iter().flat_map(|(_, text)| methods::for_testing(text)).collect();
    let spell = |tests: &[&(String, String)]| {
        let names: Vec<_> = tests.iter().take(40).map(|(class, method)| format!("{class}=>{method}")).collect();
        names.join(", ") + if tests.len() > 40 { ", …" } else { "" }
    };
    match tests.iter().filter(|(_, name)| name == method.as_str()).collect::<Vec<_>>()[..] {
        [(class, _)] => Ok(TestName { class: class.parse()?, method }),
        [] if let Some(gap) = sources.gaps.first() => Err(Error::sap(gap).context(object)),
        [] if tests.is_empty() => Err(Error::not_found(format!("{object} declares no test method"))
            .hint("Only active tests run. Name an inherited one with its class, as in LTC_A=>METHOD.")),
        [] => Err(Error::not_found(format!("{object} has no test method {method}"))
            .hint(format!("It has: {}.", spell(&tests.iter().collect::<Vec<_>>())))),
        ref several => {
            Err(Error::new(Code::InvalidInput, format!("test method {method} can mean: {}", spell(several)))
                .hint("Name one of these."))
        }
    }
}

/// Drops the results of other tests, which a system may run all the same, and says how many there were.
pub fn keep_only(test: &TestName, classes: &mut Vec<TestClass>) -> usize {
    let count = |classes: &[TestClass]| classes.iter().map(|class| class.test_methods.len()).sum::<usize>();
    let before = count(classes);
    classes.retain(|class| class.name.eq_ignore_ascii_case(test.class.as_str()));
    for class in classes.iter_mut() {
        class.test_methods.retain(|method| method.name.eq_ignore_ascii_case(test.method.as_str()));
        class.judge();
    }
    before - count(classes)
}
