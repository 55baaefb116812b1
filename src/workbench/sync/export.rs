//! SAP's texts as abapGit's files, without a folder.

use std::collections::BTreeMap;

use super::files::as_file;
use super::lookup::TypeLookup;
use crate::abap::document::InFolder;
use crate::abap::files::{Context, Types, XmlFile, file_mapping, xml_file_name};
use crate::abap::object::Object;
use crate::error::Result;
use crate::workbench::Workbench;
use crate::workbench::tree::Text;

/// By file name. A document that does not fit into its XML file is added to `failures`, with the reason.
pub async fn as_files(
    bench: &Workbench,
    texts: &[Text],
    failures: &mut Vec<String>,
) -> Result<BTreeMap<String, String>> {
    let (language, mut lookup) = (&bench.system.language, TypeLookup::default());
    texts.iter().for_each(|text| lookup.types.learn(&text.document, &text.text));
    let fill = |types: &Types, failures: &mut Vec<String>| {
        let mut xml = BTreeMap::new();
        for Text { document, text, .. } in texts.iter().filter(|text| text.document.in_folder() == InFolder::Xml) {
            let outcome = file_of(&mut xml, &document.object).set(document, Some(text), &Context { language, types });
            failures.extend(outcome.err().map(|error| error.context(document).message));
        }
        xml
    };
    lookup.complete_for(bench, |types| drop(fill(types, &mut Vec::new()))).await?;
    let (mut xml, mut files) = (fill(&lookup.types, failures), BTreeMap::new());
    for Text { document, text, .. } in texts.iter().filter(|text| text.document.in_folder() == InFolder::OwnFile) {
        let file = as_file(document, text);
        for other in file_mapping(document.object.kind).repeated_by(&document.object) {
            let holder = file_of(&mut xml, &other);
            if document.object.kind.is_code() && (!holder.is_empty() || holder.object.holder().is_some()) {
                holder.repeat(document, file.is_some().then_some(text));
            }
        }
        files.extend(file.map(|file| (document.file_name(), file)));
    }
    files.extend(xml.into_iter().filter(|(_, file)| !file.is_empty()).map(|(name, file)| (name, file.to_text())));
    Ok(files)
}

fn file_of<'a>(xml: &'a mut BTreeMap<String, XmlFile>, object: &Object) -> &'a mut XmlFile {
    xml.entry(xml_file_name(object)).or_insert_with(|| XmlFile::empty_for(object))
}
