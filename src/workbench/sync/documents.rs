//! The documents that a folder's XML files hold.

use std::collections::BTreeMap;

use super::checkout::{self, Checkout, File, Xml};
use super::layout::Layout;
use super::lookup::TypeLookup;
use crate::abap::document::InFolder;
use crate::abap::files::Context;
use crate::abap::kind::{Content, Create};
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::workbench::Workbench;

/// Nobody's settings belong in the package of everyone's local objects.
pub const LOCAL_OBJECTS: &str = "$TMP";

/// Adds them to the checkout's files, and names what those files hold beside them.
pub async fn add_from_xml(
    bench: &Workbench,
    checkout: &mut Checkout,
    layout: &Layout,
    lookup: &mut TypeLookup,
) -> Result<()> {
    let language = &bench.system.language;
    let Checkout { xml, files, skipped, .. } = checkout;
    files.values().for_each(|file| lookup.types.learn(&file.document, &file.text));
    for Xml { content, folder, .. } in xml.values_mut() {
        if content.object.kind.is_package() {
            content.object = Object::package(layout.package(folder));
        }
        let source = files.get_mut(&content.object.main().file_name());
        content.settle_kind(source.as_ref().map_or("", |file| &file.text));
        source.into_iter().for_each(|file| file.document.object.kind = content.object.kind);
        lookup.types.learn_kind(&content.object);
    }
    let is_table = |xml: &&Xml| xml.content.object.kind.spec().content == Content::Dictionary;
    for Xml { content, .. } in xml.values().filter(|xml| xml.content.object.kind.is_dictionary_type() && !is_table(xml))
    {
        let texts = content.texts(&Context { language, types: &lookup.types });
        texts.iter().for_each(|(document, text)| lookup.types.learn(document, text));
    }
    let read_tables =
        |types: &_| xml.values().filter(is_table).for_each(|xml| drop(xml.content.texts(&Context { language, types })));
    lookup.complete_for(bench, read_tables).await?;

    for Xml { path, folder, content, .. } in xml.values() {
        let object = &content.object;
        if object.is_generated() || object.name.as_str() == LOCAL_OBJECTS {
            continue;
        }
        if lacks_source(object, files) {
            skipped.file(path, "their sources are missing");
            continue;
        }
        if let Some(fault) = content.wrong_value() {
            return Err(Error::invalid(format!("{path}: {fault}")).hint("Correct it."));
        }
        let mut texts = content.texts(&Context { language, types: &lookup.types });
        texts.retain(|(document, _)| !lacks_source(&document.object, files));
        let is_held_here = object.main().in_folder() == InFolder::Xml;
        if is_held_here && texts.iter().all(|(document, _)| document.object != *object) {
            // Several kinds of enhancement share one file name.
            if object.kind.spec().create != Create::NotSupported {
                return Err(Error::invalid(format!("{path} does not hold the definition of {object}"))
                    .hint("Check the names of its elements, or move the file away and pull."));
            }
            skipped.other_kind(path, object.kind.spec().suffix.0, object.name.as_str());
            continue;
        }
        content.left_out().iter().for_each(|what| skipped.part_of_file(path, what));
        for (document, text) in texts {
            checkout::insert(
                files,
                File { path: path.clone(), folder: folder.clone(), document, text, is_in_xml: true },
            )?;
        }
    }
    Ok(())
}

/// Whether the object, or its owner, has a source of which the folder has no file.
fn lacks_source(object: &Object, files: &BTreeMap<String, File>) -> bool {
    let main = object.owner_or_self().main();
    main.in_folder() == InFolder::OwnFile && !files.contains_key(&main.file_name())
}
